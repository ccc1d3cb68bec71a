"""Word cards: more members for the classes that fill roles, and for classes of triggers."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from patternsmith.index.arrays import (
    Flags,
    Floats,
    Ints,
    best_first,
    distinct_rows,
    numbered,
    random_for,
)
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.examples import draw, frame_examples, phrase_examples
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Asking, Forecasting
from patternsmith.learning.guided.questions.question import Question
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.logistic import predict
from patternsmith.learning.meanings import similarity_to
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import ORG
from patternsmith.patterns.pattern import ANYTHING
from patternsmith.patterns.wording import in_words
from patternsmith.project.cards import MAX_USES, MAX_WORDS, WordCard, WordUses
from patternsmith.project.topics import WordTopic

# These can head a phrase, but mean nothing on their own.
_QUANTIFIERS = "all another both many more most one other several some these this those"
NOT_NOUNS = {"", *_QUANTIFIERS.split()}
WORD_SLOT = "word"
MEMBERS_NAMED = 5


def word_questions(forecaster: Forecaster) -> Iterator[Question]:
    model, counts = forecaster.model, count_words(forecaster.model)
    for role, (predicate, name) in enumerate(model.roles.names):
        hints = model.state.predicates[predicate][name]
        if class_name := next((hint for hint in hints if hint in model.state.classes), None):
            yield _fillers_question(forecaster, counts, role, class_name)
    for approved, _ in model.approved:
        is_class = approved.pattern.trigger in model.state.classes
        if is_class and approved.mapping and approved.tier != "secondary":
            yield _triggers_question(forecaster, approved)


def _open_words(forecaster: Forecaster, class_name: str, ranked: Iterator[int]) -> Iterator[int]:
    model = forecaster.model
    members = model.roles.lexicon.members(class_name).words
    for number in ranked:
        word = model.corpus.index.vocabulary[number]
        if (
            word not in NOT_NOUNS
            and word not in members
            and model.state.is_open(WordTopic(word=word, class_name=class_name))
        ):
            yield number


class WordCounts(NamedTuple):
    """The uses of common nouns that could change a row: in relevant sentences, near a trigger."""

    places: Ints
    """By use, its place among the sampled phrases."""
    word_of: Ints
    """By use, its place among `words`."""
    words: Ints
    documents: Ints
    """By word."""


def count_words(model: RoleModel) -> WordCounts:
    index, places = model.corpus.index, np.flatnonzero(model.in_region)
    documents = index.phrase_document[model.sample.phrases[places]]
    places = places[_could_state_an_event(model)[documents]]
    places = places[index.is_among(index.name_class[model.sample.phrases[places]], ["", ORG])]
    phrases = model.sample.phrases[places]
    words, word_of = numbered(index.head[phrases])
    firsts, _ = distinct_rows(word_of, index.phrase_document[phrases])
    return WordCounts(places, word_of, words, np.bincount(word_of[firsts]))


def _could_state_an_event(model: RoleModel) -> Flags:
    """By document: whether it has a stating pattern's trigger, whatever fills the slots."""
    index = model.corpus.index
    stating = (a.pattern.trigger for a, _ in model.approved if a.states_event)
    frames = index.frames_on(index.numbers(model.roles.lexicon.members(*stating).words))
    return np.bincount(index.frame_document[frames], minlength=index.size) > 0


def word_features(forecaster: Forecaster, counts: WordCounts, role: int) -> dict[str, Floats]:
    """The features of `Fitted.word_precision`, by word."""
    model, (places, word_of, words, _) = forecaster.model, counts
    uses = np.bincount(word_of)
    similarity = similarity_to(model.corpus, model.roles.hints[role].words)[words]
    claimed = np.bincount(word_of, forecaster.claimed[role, places])
    eventful = np.bincount(word_of, forecaster.eventful[places])
    return {
        "claimed for the role": np.log((claimed + 0.02) / (uses + 2) + 0.01),
        "like the members": similarity.clip(0.2, 0.85),
        "in eventful sentences": (eventful + 0.5) / (uses + 1),
        "frequent": np.log(uses),
    }


def _fillers_question(
    forecaster: Forecaster, counts: WordCounts, role: int, class_name: str
) -> Question:
    model, (places, word_of, words, documents) = forecaster.model, counts
    features, uses = word_features(forecaster, counts, role), np.bincount(word_of)
    similarity, phrases = features["like the members"], model.sample.phrases[places]
    precision = predict(features, model.fitted.word_precision)
    precision = np.maximum(precision, np.interp(similarity, *Asking.word_precision_by_likeness))
    admitted = np.interp(precision, *Forecasting.worth_by_precision) * (documents >= 2)
    admitted *= precision >= Asking.least_word_precision
    # A required role is filled by patterns alone. Outside the slots that name the class, a word
    # can only make their fillers surer.
    alone = np.isin(phrases, _in_slots_for(model, class_name)) if model.roles.required[role] else 1
    worth = np.where(forecaster.unclaimed[role, places] == 1, alone, Asking.confirming_worth)
    unclaimed = np.bincount(word_of, worth) / uses
    new = admitted * precision * unclaimed * documents**2 / (documents + 2) * model.sample.scale
    gains = 100 * new / forecaster.role_mass[role] / len(model.roles)
    ranked = (int(words[place]) for place in best_first(gains))
    chosen = list(islice(_open_words(forecaster, class_name, ranked), MAX_WORDS))
    gain = float(gains[np.searchsorted(words, chosen)].sum())
    gain *= Asking.after_a_refused_word ** len(model.state.refused_words.get(class_name, ()))
    return Question(
        Asking.word_worth * gain,
        partial(_fillers_card, forecaster, role, class_name, chosen, phrases),
    )


def _in_slots_for(model: RoleModel, class_name: str) -> Ints:
    """The phrases that approved patterns would match if the class held every word."""
    index, phrases = model.corpus.index, [np.zeros(0, int)]
    for pattern in (approved.pattern for approved, _ in model.approved):
        for slot in (slot for slot, value in pattern.slots.items() if value == class_name):
            hits = model.corpus.hits(pattern.with_slots({slot: ANYTHING}), model.roles.lexicon)
            phrases.append(index.fill_phrase[index.fills_in(hits, slot)])
    return np.concatenate(phrases)


def _fillers_card(
    forecaster: Forecaster, role: int, class_name: str, words: list[int], phrases: Ints
) -> WordCard:
    corpus, state = forecaster.model.corpus, forecaster.model.state
    entries = []
    for number, word in zip(words, corpus.index.texts(words), strict=True):
        uses = phrases[corpus.index.head[phrases] == number]
        random = random_for(state.settings.random_seed, word)
        shown = draw(uses, corpus.index.phrase_document[uses], MAX_USES, random)
        entries.append(
            WordUses(
                word=word,
                examples=phrase_examples(
                    corpus, shown, WORD_SLOT, forecaster.model.roles.hints[role]
                ),
            )
        )
    members = state.classes[class_name][:MEMBERS_NAMED]
    return WordCard(class_name=class_name, words=entries, led_by=members)


def _triggers_question(forecaster: Forecaster, approved: ApprovedPattern) -> Question:
    model, index, pattern = forecaster.model, forecaster.model.corpus.index, approved.pattern
    assert approved.mapping
    similarity = forecaster.analogy.similarity[approved.mapping.predicate]
    # A new member would make rows as the others do.
    if approved.states_event:
        similarity = similarity * forecaster.kinship.states[:, int(bool(pattern.noun))]
    similar = best_first(similarity * (similarity >= Asking.least_trigger_similarity))
    rejected = {other.trigger for other in model.state.rejected.values()}
    for other, _ in model.approved:
        rejected.update(model.state.refused_words.get(other.pattern.trigger, ()))
    found = (
        (word, hits)
        for word in (index.vocabulary[n] for n in _open_words(forecaster, pattern.trigger, similar))
        if word not in rejected
        and index.frame_counts[index.number(word)] >= 2
        and len(
            (hits := model.corpus.hits(pattern.with_trigger(word), model.roles.lexicon)).stories
        )
        >= 2
    )
    tried = dict(islice(found, Asking.triggers_tried))
    gains = {word: _trigger_gain(forecaster, approved, word, hits) for word, hits in tried.items()}
    chosen = sorted(filter(gains.get, gains), key=lambda word: -gains[word])[:MAX_WORDS]
    card = partial(_triggers_card, forecaster, approved, {word: tried[word] for word in chosen})
    return Question(sum(gains[word] for word in chosen), card)


def _trigger_gain(
    forecaster: Forecaster, approved: ApprovedPattern, word: str, hits: Hits
) -> float:
    assert approved.mapping
    roles = forecaster.model.roles.names
    slots, _, forecast = forecaster.of_slots(hits, word)
    return sum(
        float(forecast.gain[slots.index(slot), roles.index((predicate, role))])
        for slot, predicate, role, _ in approved.assignments
        if slot in slots and (predicate, role) in roles
    )


def _triggers_card(
    forecaster: Forecaster, approved: ApprovedPattern, found: dict[str, Hits]
) -> WordCard:
    corpus, state = forecaster.model.corpus, forecaster.model.state
    assert approved.mapping
    entries = []
    for word, hits in found.items():
        stories = corpus.index.story[corpus.index.frame_document[hits.frames]]
        shown = draw(hits.frames, stories, MAX_USES, random_for(state.settings.random_seed, word))
        examples = frame_examples(corpus, hits, shown, approved.mapping.slots)
        entries.append(WordUses(word=word, examples=examples))
    return WordCard(
        class_name=approved.pattern.trigger,
        words=entries,
        mapping=approved.mapping,
        led_by=[in_words(approved.pattern, state.classes)],
    )
