"""Claims: everything that is put forward for a role, with its evidence.

The learner fits its weights to this table, and the extractor applies a base's weights to it.
"""

from functools import cached_property

import numpy as np

from patternsmith.extraction.evidence import Evidence
from patternsmith.extraction.nominations import TAUGHT_LOG_ODDS, Context, nominate
from patternsmith.index.arrays import (
    Flags,
    Floats,
    Ints,
    Sparse,
    distinct_rows,
    incidence,
    numbered,
    unit_rows,
)
from patternsmith.index.corpus_index import ABSENT, NOTHING
from patternsmith.language.entities.person_words import could_be_people
from patternsmith.patterns.frames import PERSON

SENTENCE_SCORE_RANGE = (-1.0, 2.0)
TAUGHT_RANGE = (-1.0, 5.0)
LEAST_RELEVANCE = 0.02


def relevance_evidence(relevance: Floats) -> Floats:
    return np.log(np.maximum(relevance, LEAST_RELEVANCE))


class Claims:
    """One row for each referent and role that was nominated, sorted by both.

    `row`, `phrase`, `frame` and `nominator` have an entry for each nomination instead.
    """

    def __init__(self, context: Context) -> None:
        facts, nominators = context.facts, nominate(context)
        self.context, self.facts, self.roles, self.nominators = (
            context,
            facts,
            context.roles,
            nominators,
        )
        index, counts = facts.index, [len(nominator.phrases) for nominator in nominators]
        self.nominator: Ints = np.repeat(np.arange(len(nominators)), counts)
        self.phrase: Ints = np.concatenate([self.nominator[:0], *(n.phrases for n in nominators)])
        self.frame: Ints = np.concatenate([self.nominator[:0], *(n.frames for n in nominators)])
        role = np.array([nominator.role for nominator in nominators], int)[self.nominator]
        firsts, self.row = distinct_rows(index.referent[self.phrase], role)
        self._scores = context.sentence_scores[index.phrase_sentence[self.phrase]]

        self.count = len(firsts)
        self.referent: Ints = index.referent[self.phrase[firsts]]
        self.role: Ints = role[firsts]
        self.document: Ints = index.phrase_document[self.referent]
        in_frames = np.flatnonzero(self.frame != ABSENT)
        matched, _ = distinct_rows(self.row[in_frames], self.phrase[in_frames])
        self.matches: Ints = np.bincount(self.row[in_frames][matched], minlength=self.count)
        shape = (self.count, len(nominators))
        self.sources: Sparse = unit_rows(incidence(self.row, self.nominator, shape))
        """Claim by nominator. A claim's nominators share one vote."""
        self.wording: Sparse = facts.wording(self.referent)
        evidence = self._of_referents() | self._of_nominations()
        evidence |= self._of_statements() | self._of_wording()
        self.evidence: Floats = np.column_stack([evidence[name] for name in Evidence]).astype(float)

    @cached_property
    def best(self) -> Ints:
        """For each claim, the nomination that shows it best: a match, in an eventful sentence."""
        worst_first = np.lexsort((self._scores, self.frame != ABSENT, self.row))
        return worst_first[np.cumsum(np.bincount(self.row, minlength=self.count)) - 1]

    def row_of(self, referent: int, role: int) -> int:
        """The row of that claim, or ABSENT if nothing makes it."""
        rows = range(*np.searchsorted(self.referent, [referent, referent + 1]))
        return next((row for row in rows if self.role[row] == role), ABSENT)

    def _of_referents(self) -> dict[Evidence, Floats | Flags]:
        index, roles = self.facts.index, self.roles
        own = self.role[self.row], np.arange(len(self.row))
        member = self.is_member = self._any(roles.listed_words(index, self.phrase)[own])
        fitting_name = self.is_fitting_name = self._any(roles.listed_names(index, self.phrase)[own])
        named = self._any(index.name_class[self.phrase] != NOTHING)
        specific = np.array([hints.is_specific for hints in roles.hints], bool)[self.role]
        has_words = np.array([bool(hints.words) for hints in roles.hints], bool)[self.role]
        for_people = np.array([PERSON in h.name_classes for h in roles.hints], bool)[self.role]
        _, in_predicate = distinct_rows(self.referent, roles.predicate[self.role])
        all_matches = np.bincount(in_predicate, self.matches)[in_predicate]
        _, in_role = distinct_rows(self.document, self.role)
        position = self.facts.position[self.referent]
        return {
            Evidence.BASELINE: np.ones(self.count),
            Evidence.PATTERN: self.matches > 0,
            Evidence.SEVERAL_MATCHES: np.log(np.maximum(self.matches, 1)),
            Evidence.MEMBER: member,
            Evidence.FITTING_NAME: fitting_name,
            Evidence.OTHER_NAME: named & specific & ~fitting_name & ~member,
            Evidence.NOT_A_NAME: ~named & specific & ~has_words,
            Evidence.NOT_A_PERSON: self._are_things(~named & ~member & for_people),
            Evidence.OTHER_ROLE: (all_matches - self.matches) / np.maximum(all_matches, 1),
            Evidence.OPENING: position == 0,
            Evidence.LATE: np.log1p(position),
            Evidence.OFTEN: np.log(self.facts.mentions[self.referent]),
            Evidence.CROWDED: np.log(
                np.maximum(np.bincount(in_role, member | (self.matches > 0)), 1)
            )[in_role],
            Evidence.RELEVANCE: relevance_evidence(self.context.relevance[self.document]),
        }

    def _are_things(self, among: Flags) -> Flags:
        index, things = self.facts.index, among.copy()
        heads, place = numbered(index.head[self.referent[among]])
        things[among] = ~np.array(list(map(could_be_people, index.texts(heads))), bool)[place]
        return things

    def _of_nominations(self) -> dict[Evidence, Floats | Flags]:
        low, high = SENTENCE_SCORE_RANGE
        index, best_sentence = self.facts.index, np.full(self.count, low)
        stating = np.array(
            [bool(n.matched and n.matched[0].states_event) for n in self.nominators], bool
        )
        from_titles = np.array([n.is_from_title for n in self.nominators], bool)
        np.maximum.at(best_sentence, self.row, np.minimum(self._scores, high, dtype=float))
        return {
            Evidence.SENTENCE: best_sentence,
            Evidence.MODIFIER: ~self._any(~self.facts.is_modifier[self.phrase]),
            Evidence.DESCRIBED: self._any(index.description[self.phrase] != NOTHING),
            Evidence.STATED: self._any(stating[self.nominator]),
            Evidence.TITLE: self._any(from_titles[self.nominator]),
        }

    def _of_statements(self) -> dict[Evidence, Floats | Flags]:
        """Where the claim stands among its document's sentences that state an event."""
        index, stating = self.facts.index, np.flatnonzero(self.context.event_sentences)
        sentences = index.phrase_sentence[self.phrase]
        first, after = (index.first_sentence[self.document + n] for n in (0, 1))
        # In a document that states none, every distance is the document's length.
        padded = np.concatenate([[-1], stating, [len(index.sentence_document)]])
        place = np.searchsorted(stating, sentences)
        distance = (after - first).astype(float)
        for near in padded[place], padded[place + 1]:
            own = (first[self.row] <= near) & (near < after[self.row])
            np.minimum.at(distance, self.row[own], np.abs(near - sentences, dtype=float)[own])
        count = np.searchsorted(stating, after) - np.searchsorted(stating, first)

        matched = np.flatnonzero(self.frame != ABSENT)
        firsts, _ = distinct_rows(sentences[matched], self.role[self.row[matched]])
        filled = np.bincount(sentences[matched[firsts]], minlength=len(index.sentence_document))
        company = np.zeros(self.count)
        np.maximum.at(company, self.row, filled[sentences] - 1.0 * (self.matches > 0)[self.row])
        return {
            Evidence.BESIDE_EVENT: distance == 0,
            Evidence.FAR: np.log1p(distance),
            Evidence.COMPANY: np.log1p(company),
            Evidence.EVENT_RARE: np.log((after - first + 1) / (count + 1)),
        }

    def _of_wording(self) -> dict[Evidence, Floats | Flags]:
        """All are 0 for a role that no reader has taught."""
        by_role = (self.context.taught.log_odds(self.referent) - TAUGHT_LOG_ODDS).clip(
            *TAUGHT_RANGE
        )
        own = by_role[self.role, np.arange(self.count)]
        siblings = self.roles.predicate[:, None] == self.roles.predicate[self.role]
        best_role = np.fmax.reduce(np.where(siblings, by_role, np.nan), axis=0, initial=0)
        _, in_role = distinct_rows(self.document, self.role)
        best_rival = np.zeros(self.count)
        np.fmax.at(best_rival, in_role, own)
        return {
            Evidence.TAUGHT: np.nan_to_num(own),
            Evidence.TAUGHT_RIVAL: np.nan_to_num(best_rival[in_role] - own.clip(0)),
            Evidence.TAUGHT_OTHER: np.nan_to_num(best_role - own.clip(0)),
        }

    def _any(self, flags: Flags) -> Flags:
        return np.bincount(self.row[flags], minlength=self.count) > 0
