"""Whether a candidate asks anything that the analyst has not already answered."""

from collections import defaultdict

import numpy as np

from patternsmith.learning.arrays import Ints
from patternsmith.learning.index import Hits
from patternsmith.learning.learner import Learner
from patternsmith.patterns.pattern import ANYTHING, Pattern

COVERED_SHARE = 0.85
# A rewording has this share of its frames in common with a rejected pattern, unless they are a
# small part of that pattern's and lie in clearly more relevant documents: "raise stake" after "raise".
REWORDING_SHARE, SMALL_PART, MARGIN = 0.6, 0.3, 0.15
CONTAINED_SHARE = 0.9


class Novelty:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._rejected = defaultdict(list)
        for pattern in learner.state.rejected.values():
            for word in learner.lexicon.members(pattern.trigger).words:
                self._rejected[word].append(pattern)
        self._approved = defaultdict(list)
        for approved, hits in learner.approved:
            for word in learner.lexicon.members(approved.pattern.trigger).words:
                self._approved[word].append((approved, hits))

    def is_new(self, pattern: Pattern, hits: Hits) -> bool:
        return not (self._is_covered(pattern, hits.frames) or self._rewords(pattern, hits.frames))

    def _is_covered(self, pattern: Pattern, frames: Ints) -> bool:
        """Approved patterns match these frames, and left nothing to ask about the anchor slot."""
        covered = np.zeros(len(frames), bool)
        for approved, hits in self._approved[pattern.trigger]:
            if not approved.mapping or pattern.slots.keys() <= approved.mapping.roles.keys():
                covered |= np.isin(frames, hits.frames)
        return bool(covered.mean() >= COVERED_SHARE)

    def _relevance(self, frames: Ints) -> float:
        return float(self._learner.relevance[self._learner.index.frame_document[frames]].mean())

    def _rewords(self, pattern: Pattern, frames: Ints) -> bool:
        for rejected in self._rejected[pattern.trigger]:
            same_slots = rejected.slots.keys() == pattern.slots.keys()
            if pattern.trigger == ANYTHING and not same_slots:
                continue
            theirs = self._learner.corpus.hits(rejected, self._learner.lexicon).frames
            shared = np.isin(frames, theirs).sum()
            ours_share, their_share = shared / len(frames), shared / max(len(theirs), 1)
            if ours_share >= REWORDING_SHARE and (
                their_share >= SMALL_PART
                or self._relevance(frames) < self._relevance(theirs) + MARGIN
            ):
                return True
            if same_slots and their_share >= CONTAINED_SHARE:
                return True
        return False
