"""Whether a candidate asks anything that the analyst has not already answered."""

from collections import defaultdict

import numpy as np

from patternsmith.index.arrays import Ints, is_in
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.learner import Learner
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.pattern import ANYTHING, Pattern

CORE = ("subj", "obj")
COVERED_SHARE = 0.85
# A rewording has this share of its frames in common with a rejected pattern, unless they are a
# small part of that pattern's and lie in clearly more relevant documents ("raise a stake").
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

    def is_new(self, proposal: Proposal, hits: Hits, role: str | None) -> bool:
        """`role` is the one that the anchor slot is expected to fill, where roles are learned."""
        covered = self._is_covered(proposal.pattern, hits.frames, role)
        return not (covered or self._rewords(proposal, hits.frames))

    def _is_covered(self, pattern: Pattern, frames: Ints, role: str | None) -> bool:
        """Approved patterns match these frames, and the anchor slot promises no further role."""
        covered = np.zeros(len(frames), bool)
        for approved, hits in self._approved[pattern.trigger]:
            roles = approved.mapping.roles if approved.mapping else {}
            [anchor] = pattern.slots
            # The subject and object seldom share a role, but "for" and "at" may both hold a price.
            role_is_taken = anchor in CORE and role in (roles.get(slot) for slot in CORE)
            if not roles or role is None or anchor in roles or role_is_taken:
                covered |= is_in(frames, hits.frames)
        return bool(covered.mean() >= COVERED_SHARE)

    def _relevance(self, frames: Ints) -> float:
        return float(self._learner.relevance[self._learner.index.frame_document[frames]].mean())

    def _rewords(self, proposal: Proposal, frames: Ints) -> bool:
        pattern = proposal.pattern
        for rejected in self._rejected[pattern.trigger]:
            same_slots = rejected.slots.keys() == pattern.slots.keys()
            if pattern.trigger == ANYTHING and not same_slots:
                continue
            theirs = self._learner.hits_of(Proposal(rejected, tier=proposal.tier)).frames
            shared = is_in(frames, theirs).sum()
            ours_share, their_share = shared / len(frames), shared / max(len(theirs), 1)
            if ours_share >= REWORDING_SHARE and (
                their_share >= SMALL_PART
                or self._relevance(frames) < self._relevance(theirs) + MARGIN
            ):
                return True
            if same_slots and their_share >= CONTAINED_SHARE:
                return True
        return False
