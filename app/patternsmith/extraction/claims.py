"""Claims: everything that is put forward for a role, with its evidence.

The learner fits its weights to this table, and the extractor applies a base's weights to it.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from patternsmith.extraction.evidence import Evidence, PhraseFacts
from patternsmith.extraction.nominations import Nominator
from patternsmith.extraction.roles import Roles
from patternsmith.index.arrays import (
    Flags,
    Floats,
    Ints,
    Sparse,
    distinct_rows,
    incidence,
    unit_rows,
)
from patternsmith.index.corpus_index import ABSENT, NOTHING

SENTENCE_SCORE_RANGE = (-1.0, 2.0)


class Claims:
    """One row for each referent and role that was nominated, sorted by both.

    `row`, `phrase`, `frame` and `nominator` have an entry for each nomination instead.
    """

    def __init__(
        self,
        facts: PhraseFacts,
        roles: Roles,
        nominators: Sequence[Nominator],
        sentence_scores: Floats,
    ) -> None:
        self.facts, self.roles, self.nominators = facts, roles, nominators
        index, counts = facts.index, [len(nominator.phrases) for nominator in nominators]
        self.nominator: Ints = np.repeat(np.arange(len(nominators)), counts)
        self.phrase: Ints = np.concatenate([self.nominator[:0], *(n.phrases for n in nominators)])
        self.frame: Ints = np.concatenate([self.nominator[:0], *(n.frames for n in nominators)])
        role = np.array([nominator.role for nominator in nominators], int)[self.nominator]
        firsts, self.row = distinct_rows(index.referent[self.phrase], role)
        self._scores = sentence_scores[index.phrase_sentence[self.phrase]]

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
        self.wording: Sparse = facts.wording[self.referent]
        evidence = self._of_referents() | self._of_nominations()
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
        index, roles, own = self.facts.index, self.roles, (self.role, np.arange(self.count))
        listed = roles.listed_words(index, self.phrase)[
            self.role[self.row], np.arange(len(self.row))
        ]
        member = self._any(listed)
        fitting_name = roles.listed_names(index, self.referent)[own]
        named = index.name_class[self.referent] != NOTHING
        specific = np.array([hints.is_specific for hints in roles.hints], bool)[self.role]
        has_words = np.array([bool(hints.words) for hints in roles.hints], bool)[self.role]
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
            Evidence.OTHER_ROLE: (all_matches - self.matches) / np.maximum(all_matches, 1),
            Evidence.OPENING: position == 0,
            Evidence.LATE: np.log1p(position),
            Evidence.OFTEN: np.log(self.facts.mentions[self.referent]),
            Evidence.CROWDED: np.log(np.bincount(in_role)[in_role]),
        }

    def _of_nominations(self) -> dict[Evidence, Floats | Flags]:
        low, high = SENTENCE_SCORE_RANGE
        best_sentence = np.full(self.count, low)
        np.maximum.at(best_sentence, self.row, np.minimum(self._scores, high))
        return {
            Evidence.SENTENCE: best_sentence,
            Evidence.MODIFIER: ~self._any(~self.facts.is_modifier[self.phrase]),
            Evidence.DESCRIBED: self._any(self.facts.index.described[self.phrase]),
        }

    def _any(self, flags: Flags) -> Flags:
        return np.bincount(self.row[flags], minlength=self.count) > 0
