"""Word cards: more members for the classes that fill roles, and for classes of triggers."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np
from scipy.special import bdtrc, expit

from patternsmith.index.arrays import Ints, best_first, distinct_rows, numbered, random_for
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.examples import draw, frame_examples, phrase_examples
from patternsmith.learning.guided.outlook import Outlook
from patternsmith.learning.guided.question import Question
from patternsmith.learning.meanings import similarity_to
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import ORG
from patternsmith.patterns.wording import in_words
from patternsmith.project.cards import MAX_USES, MAX_WORDS, WordCard, WordUses
from patternsmith.project.topics import WordTopic

# Log-odds of a word's precision for a role, from: a constant, the log share of its uses that
# patterns claim, its similarity to the members, how eventful its sentences are, its log frequency.
PRECISION_WEIGHTS = np.array([0.7, 1.05, 3.0, 0.2, -0.27])
# The worth of admitting a word where patterns already extract it.
CONFIRMING = 0.15
LEAST_TRIGGER_SIMILARITY = 0.35
TRIGGERS_TRIED = 8
# These can head a phrase, but mean nothing on their own.
NOT_NOUNS = {
    "",
    "all",
    "another",
    "both",
    "many",
    "more",
    "most",
    "one",
    "other",
    "several",
    "some",
    "these",
    "this",
    "those",
}
LEAST_WORD_PRECISION = 0.1
# What a word promises by its likeness to the members alone, where no pattern reaches it yet.
PRECISION_BY_SIMILARITY = ([0.45, 0.55, 0.85], [0.0, 0.12, 0.35])
WORD_SLOT = "word"
MEMBERS_NAMED = 5


def word_questions(outlook: Outlook) -> Iterator[Question]:
    model = outlook.model
    for role, (predicate, name) in enumerate(model.roles):
        hints = model.state.predicates[predicate][name]
        if class_name := next((hint for hint in hints if hint in model.state.classes), None):
            yield _fillers_question(outlook, role, class_name)
    for approved, _ in model.approved:
        is_class = approved.pattern.trigger in model.state.classes
        if is_class and approved.mapping and approved.tier != "secondary":
            yield _triggers_question(outlook, approved)


def _open_words(outlook: Outlook, class_name: str, ranked: Iterator[int]) -> Iterator[int]:
    model = outlook.model
    members = model.lexicon.members(class_name).words
    for number in ranked:
        word = model.corpus.index.vocabulary[number]
        if (
            word not in NOT_NOUNS
            and word not in members
            and model.state.is_open(WordTopic(word=word, class_name=class_name))
        ):
            yield number


def _fillers_question(outlook: Outlook, role: int, class_name: str) -> Question:
    """Members count in relevant sentences only, so that is where their uses are drawn from."""
    model, index = outlook.model, outlook.model.corpus.index
    places = np.flatnonzero(model.in_region)
    places = places[
        np.isin(index.name_class[model.focus.phrases[places]], [NOTHING, index.number(ORG)])
    ]
    phrases = model.focus.phrases[places]
    words, word_of = numbered(index.head[phrases])
    uses = np.bincount(word_of)
    firsts, _ = distinct_rows(word_of, index.phrase_document[phrases])
    documents = np.bincount(word_of[firsts])
    similarity = similarity_to(model.corpus, model.fit.hints[role].words)[words]
    signs = (
        np.ones(len(words)),
        np.log((np.bincount(word_of, outlook.claimed[role, places]) + 0.02) / (uses + 2) + 0.01),
        similarity.clip(0.2, 0.8),
        (np.bincount(word_of, outlook.eventful[places]) + 0.5) / (uses + 1),
        np.log(uses),
    )
    precision = expit(np.column_stack(signs) @ PRECISION_WEIGHTS)
    precision = np.maximum(precision, np.interp(similarity, *PRECISION_BY_SIMILARITY))
    admitted = bdtrc(1, np.clip(documents, 2, MAX_USES), precision) * (documents >= 2)
    admitted *= precision >= LEAST_WORD_PRECISION
    unclaimed = (
        np.bincount(word_of, np.where(outlook.unclaimed[role, places] == 1, 1, CONFIRMING)) / uses
    )
    new = admitted * precision * unclaimed * documents**2 / (documents + 2) * model.focus.scale
    gains = 100 * new / outlook.role_mass[role] / len(model.roles)
    ranked = (int(words[place]) for place in best_first(gains))
    chosen = list(islice(_open_words(outlook, class_name, ranked), MAX_WORDS))
    gain = float(gains[np.searchsorted(words, chosen)].sum())
    return Question(gain, partial(_fillers_card, outlook, role, class_name, chosen, phrases))


def _fillers_card(
    outlook: Outlook, role: int, class_name: str, words: list[int], phrases: Ints
) -> WordCard:
    corpus, state = outlook.model.corpus, outlook.model.state
    entries = []
    for number, word in zip(words, corpus.index.texts(words), strict=True):
        uses = phrases[corpus.index.head[phrases] == number]
        random = random_for(state.settings.random_seed, word)
        shown = draw(uses, corpus.index.phrase_document[uses], MAX_USES, random)
        entries.append(
            WordUses(
                word=word,
                examples=phrase_examples(corpus, shown, WORD_SLOT, outlook.model.fit.hints[role]),
            )
        )
    members = state.classes[class_name][:MEMBERS_NAMED]
    return WordCard(class_name=class_name, words=entries, led_by=members)


def _triggers_question(outlook: Outlook, approved: ApprovedPattern) -> Question:
    model, index, pattern = outlook.model, outlook.model.corpus.index, approved.pattern
    assert approved.mapping
    similarity = outlook.analogy.similarity[approved.mapping.predicate]
    similar = best_first(similarity * (similarity >= LEAST_TRIGGER_SIMILARITY))
    rejected = {other.trigger for other in model.state.rejected.values()}
    for other, _ in model.approved:
        rejected.update(model.state.refused_words.get(other.pattern.trigger, ()))
    found = (
        (word, hits)
        for word in (index.vocabulary[n] for n in _open_words(outlook, pattern.trigger, similar))
        if word not in rejected
        and index.frame_counts[index.number(word)] >= 2
        and len((hits := model.corpus.hits(pattern.with_trigger(word), model.lexicon)).stories) >= 2
    )
    tried = dict(islice(found, TRIGGERS_TRIED))
    gains = {word: _trigger_gain(outlook, approved, word, hits) for word, hits in tried.items()}
    chosen = sorted(filter(gains.get, gains), key=lambda word: -gains[word])[:MAX_WORDS]
    card = partial(_triggers_card, outlook, approved, {word: tried[word] for word in chosen})
    return Question(sum(gains[word] for word in chosen), card)


def _trigger_gain(outlook: Outlook, approved: ApprovedPattern, word: str, hits: Hits) -> float:
    assert approved.mapping
    roles = outlook.model.roles
    slots, _, forecast = outlook.of_slots(hits, word)
    return sum(
        float(forecast.gain[slots.index(slot), roles.index((predicate, role))])
        for slot, predicate, role, _ in approved.assignments
        if slot in slots and (predicate, role) in roles
    )


def _triggers_card(outlook: Outlook, approved: ApprovedPattern, found: dict[str, Hits]) -> WordCard:
    corpus, state = outlook.model.corpus, outlook.model.state
    assert approved.mapping
    entries = []
    for word, hits in found.items():
        stories = corpus.index.story[corpus.index.frame_document[hits.frames]]
        shown = draw(hits.frames, stories, MAX_USES, random_for(state.settings.random_seed, word))
        examples = frame_examples(corpus, hits, shown, approved.mapping.roles)
        entries.append(WordUses(word=word, examples=examples))
    return WordCard(
        class_name=approved.pattern.trigger,
        words=entries,
        mapping=approved.mapping,
        led_by=[in_words(approved.pattern, state.classes)],
    )
