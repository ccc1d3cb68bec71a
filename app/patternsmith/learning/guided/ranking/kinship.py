"""Which triggers would state the event itself, and which would only add detail to it."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints, Sparse, incidence
from patternsmith.index.corpus_index import NOTHING, CorpusIndex, Hits
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Asking, Stating, Trying
from patternsmith.learning.guided.ranking.tried import Trials
from patternsmith.learning.meanings import EMPTY_VERBS, event_nouns, forms_of, similarity_to
from patternsmith.patterns.frames import CORE_SLOTS
from patternsmith.patterns.pattern import ANYTHING, Kind, Pattern
from patternsmith.project.topics import WordTopic


class Kinship:
    """A table "by trigger" has a row for each word, with columns for verb and noun."""

    def __init__(self, model: RoleModel, trials: Trials) -> None:
        self._model, self._index, self._trials = model, model.corpus.index, trials
        stating = [a for a, _ in model.approved if a.states_event and not a.idiom_word]
        members = model.roles.lexicon.members
        self._verbs = members(*(a.pattern.verb or ANYTHING for a in stating)).words - {ANYTHING}
        self._seeds = members(*(a.pattern.trigger for a in stating if a.is_given)).words
        self._seeds -= {
            ANYTHING,
            *(t.word for t in model.state.answered if isinstance(t, WordTopic)),
        }

    @cached_property
    def of_seeds(self) -> Floats:
        """By trigger: 1 for a seed's trigger in any form, less for a synonym, and 0 for most."""
        trials = self._trials
        borne_out = np.interp(trials.best, *Trying.likeness_by_share)
        borne_out[~trials.any_tried] = borne_out[self._index.numbers(self._seeds)] = 1
        kinship: Floats = self.by_likeness * borne_out
        return kinship

    @cached_property
    def by_likeness(self) -> Floats:
        """The same, before the reader has had its say."""
        corpus, index = self._model.corpus, self._index
        likeness = similarity_to(corpus, self._seeds, "trigger", nearest=1)
        by_word = np.interp(likeness, *Stating.kinship_by_likeness)
        kinship: Floats = np.column_stack([by_word, by_word * event_nouns(corpus)])
        kinship[index.numbers(EMPTY_VERBS)] = 0
        kinship[forms_of(index, self._seeds)] = 1
        return kinship

    @cached_property
    def was_asked(self) -> Flags:
        """By trigger. One that is only on the topic may still fill a role with a class."""
        approved = (a for a in self._model.state.approved.values() if not a.is_given)
        asked: Flags = (
            self._count(a.pattern for a in approved if a.mapping or a.pattern.classes) > 0
        )
        return asked | (self._rejections > 0)

    @cached_property
    def is_settled(self) -> Flags:
        """By trigger. One card has all its slots, and only a long review comes back for more."""
        state = self._model.state
        cards = sum(kind == "pattern" for kind, _ in state.history)
        if cards < Asking.patterns_before_a_second_look:
            return self.was_asked
        accepted = self._count(a.pattern for a in state.approved.values() if not a.is_given)
        # A synonym that was too wide to accept may still be right with a class of fillers.
        is_refused = self._rejections > np.where(self.is_synonym, 1, 0)
        return (accepted + self._rejections >= Asking.most_cards_on_a_trigger) | is_refused

    @cached_property
    def _rejections(self) -> Ints:
        return self._count(self._model.state.rejected.values())

    def _count(self, patterns: Iterable[Pattern]) -> Ints:
        counts = np.zeros(self.of_seeds.shape, np.int16)
        for pattern in patterns:
            counts[self.cell_of(pattern)] += 1
        counts[NOTHING] = 0
        return counts

    @cached_property
    def comes_first(self) -> Floats:
        """By trigger, from 0 to 1: a seed's form, or a synonym, that no card has shown."""
        by_reader = np.interp(self._trials.best, *Trying.priority_by_share) * self.states
        first: Floats = np.maximum(self.of_seeds, by_reader)
        return first * ~(self._means_too_little | self.was_asked)

    @cached_property
    def is_kin(self) -> Flags:
        """By trigger: a seed's form or synonym, or the noun of a verb that states the event."""
        kin = self.of_seeds >= Stating.least_kinship
        kin[forms_of(self._index, self._verbs), 1] = True
        return kin

    @cached_property
    def is_synonym(self) -> Flags:
        """By trigger: kin, or one whose sentences answer the reader's question about the event."""
        telling = self._trials.best >= Trying.telling_share
        is_sure = self._trials.meaning[:, 1] >= Stating.sure_meaning
        telling[:, 1] &= event_nouns(self._model.corpus) | is_sure
        synonym: Flags = (self.is_kin | telling) & ~self._means_too_little
        return synonym

    @cached_property
    def states(self) -> Flags:
        """By trigger: whether it is a synonym, or opens relevant stories as a lead's verb does."""
        index, model = self._index, self._model
        anywhere, opening = model.corpus.remember("openings", None, lambda: _uses(index))
        relevance = model.relevance.astype(np.float32)
        share = (opening @ relevance / (anywhere @ relevance + 1)).reshape(-1, 2)
        leads = share >= Stating.opening_share
        leads[:, 1] &= event_nouns(model.corpus) | (share[:, 1] >= Stating.opening_share_of_a_thing)
        # An event with a party is what happens to them, and stories open with much else.
        if model.roles.required.any():
            leads &= ~self._trials.any_tried
        leads[index.numbers(self._verbs), 0] = True
        leads[NOTHING] = False
        states: Flags = self.is_synonym | leads
        states[self._like_details] = False
        if not model.roles.required.any():
            states |= self._keeps_to_events
        states[index.numbers(set(EMPTY_VERBS) - self._seeds)] = False
        return states

    @cached_property
    def _keeps_to_events(self) -> Flags:
        """By trigger: a verb, or a noun made from one, that mostly stands in relevant sentences."""
        index, model = self._index, self._model
        uses = model.corpus.remember("trigger sentences", None, lambda: _sentences_of(index))
        within = uses @ model.relevant_sentences.astype(np.float32)
        share = (within / (np.diff(uses.indptr) + 2)).reshape(-1, 2)
        share[:, 1] *= event_nouns(model.corpus)
        keeps: Flags = share >= Stating.share_in_relevant_sentences
        return keeps

    @cached_property
    def _means_too_little(self) -> Flags:
        """By trigger: whether it passes the probe no better than one that only adds detail.

        With no party to tell events apart, a related trigger is still a sign of the event.
        """
        approved, meaning = (a for a, _ in self._model.approved), self._trials.meaning
        details = [
            meaning[self.cell_of(a.pattern)] for a in approved if a.mapping and not a.states_event
        ]
        weak: Flags = meaning < min(np.nanmax([0, *details]), Stating.sure_meaning)
        weak[forms_of(self._index, self._seeds | self._verbs)] = False
        # A noun may only look like a seed's verb: "his name" appoints nobody.
        trials = self._trials
        weak[:, 1] |= trials.any_tried[:, 1] & (trials.best[:, 1] < Trying.doubtful_share)
        weak &= self._model.roles.required.any()
        return weak

    @cached_property
    def _like_details(self) -> Flags:
        """By word: whether it is more like the triggers that add detail than those that state."""
        model, members = self._model, self._model.roles.lexicon.members
        mapped = [a for a, _ in model.approved if a.mapping and not a.idiom_word]
        stating = members(*(a.pattern.trigger for a in mapped if a.states_event)).words
        details = members(*(a.pattern.trigger for a in mapped)).words - stating - {ANYTHING}
        to_details, to_events = (
            similarity_to(model.corpus, words, "trigger", nearest=1) for words in (details, stating)
        )
        to_details = to_details * (to_details >= Stating.like_a_detail)
        nearer: Flags = to_details > to_events
        return nearer

    @cached_property
    def beside_a_seeds_word(self) -> Flags:
        """By frame: whether its sentence has some form of a seed's trigger, and it is none."""
        index = self._index
        is_form = np.isin(index.trigger, forms_of(index, self._seeds))
        has_form = np.zeros(len(index.sentence_document), bool)
        has_form[index.frame_sentence[is_form]] = True
        beside: Flags = has_form[index.frame_sentence] & ~is_form
        return beside

    def rules_out(self, role: int, cell: tuple[int, int], slot: int) -> bool:
        """A party whom the reader finds in the subject or the object is not in the other."""
        trials, hints = self._trials, self._model.roles.hints
        core = set(self._index.numbers(CORE_SLOTS))
        return any(
            {slot, trials.slot[other, *cell]} == core and hints[other] == hints[role]
            for other in np.flatnonzero(trials.share[:, *cell] >= Trying.telling_share)
            if other == role or self._model.roles.required[other]
        )

    def cell_of(self, pattern: Pattern) -> tuple[int, int]:
        """Its place in a table by trigger. A class or * has the row of NOTHING."""
        return max(self._index.number(pattern.trigger), NOTHING), int(bool(pattern.noun))

    def kind_of(self, pattern: Pattern, hits: Hits) -> Kind:
        stating = self.states[self._index.trigger[hits.frames], int(bool(pattern.noun))]
        is_event = pattern.trigger != ANYTHING and 2 * stating.sum() >= len(stating)
        return "event" if is_event else "detail"


def _uses(index: CorpusIndex) -> tuple[Sparse, Sparse]:
    """Trigger by document, a word's verb before its noun: all uses, and those in the opening."""
    rows, documents = 2 * index.trigger + index.is_noun, index.frame_document
    early = index.frame_sentence - index.first_sentence[documents] < Stating.opening_sentences
    shape = 2 * len(index.vocabulary), index.size
    return incidence(rows, documents, shape), incidence(rows[early], documents[early], shape)


def _sentences_of(index: CorpusIndex) -> Sparse:
    """Trigger by sentence, with the rows of `_uses`."""
    shape = 2 * len(index.vocabulary), len(index.sentence_document)
    return incidence(2 * index.trigger + index.is_noun, index.frame_sentence, shape)
