"""Whether a candidate asks anything that the analyst has not already answered."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from patternsmith.extraction.nominator import Matched
from patternsmith.index.arrays import Ints, is_in
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.guided.parameters import Proposing
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.frames import CORE_SLOTS
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Pattern
from patternsmith.project.state import ProjectState


class Novelty:
    def __init__(
        self,
        state: ProjectState,
        approved: list[Matched],
        hits_of: Callable[[Proposal], Hits],
        relevance_of: Callable[[Ints], float],
    ) -> None:
        """`relevance_of` gives the mean relevance of some frames' documents."""
        self._hits_of, self._relevance = hits_of, relevance_of
        self._rejected, self._approved, lexicon = (
            defaultdict(list),
            defaultdict(list),
            Lexicon(state.classes),
        )
        for pattern in state.rejected.values():
            for word in lexicon.members(pattern.trigger).words:
                self._rejected[word].append(pattern)
        for matched in approved:
            for word in lexicon.members(matched[0].pattern.trigger).words:
                self._approved[word].append(matched)

    def is_new(self, proposal: Proposal, role: str | None) -> bool:
        """`role` is the one that the anchor slot is expected to fill, where roles are learned."""
        if len((hits := self._hits_of(proposal)).stories) < Proposing.least_stories:
            return False
        covered = self._is_covered(proposal.pattern, hits.frames, role)
        return not (covered or self._rewords(proposal, hits.frames))

    def _is_covered(self, pattern: Pattern, frames: Ints, role: str | None) -> bool:
        """Approved patterns match these frames, and the anchor slot promises no further role."""
        covered = np.zeros(len(frames), bool)
        for approved, hits in self._approved[pattern.trigger]:
            # A secondary pattern has no vote on relevance, so it cannot stand in for one that has.
            if role is None and approved.tier == "secondary":
                continue
            roles = {assignment.slot: assignment.role for assignment in approved.assignments}
            anchor = next(iter(pattern.slots), None)
            # The subject and object seldom share a role, but "for" and "at" may both hold a price.
            role_is_taken = anchor in CORE_SLOTS and role in (
                roles.get(slot) for slot in CORE_SLOTS
            )
            # A trigger that is only on the topic may still fill a role with the right kind of word.
            is_settled = not (roles or pattern.classes) or anchor in roles or role_is_taken
            if is_settled or None in (role, anchor):
                covered |= is_in(frames, hits.frames)
        return bool(covered.mean() >= Proposing.covered_share)

    def _rewords(self, proposal: Proposal, frames: Ints) -> bool:
        pattern = proposal.pattern
        for rejected in self._rejected[pattern.trigger]:
            same_slots = rejected.slots.keys() == pattern.slots.keys()
            if pattern.trigger == ANYTHING and not same_slots:
                continue
            if pattern.classes and not rejected.slots:
                continue
            theirs = self._hits_of(Proposal(rejected, tier=proposal.tier)).frames
            shared = is_in(frames, theirs).sum()
            ours_share, their_share = shared / len(frames), shared / max(len(theirs), 1)
            if ours_share >= Proposing.rewording_share and (
                their_share >= Proposing.small_part
                or self._relevance(frames) < self._relevance(theirs) + Proposing.relevance_margin
            ):
                return True
            if same_slots and their_share >= Proposing.contained_share:
                return True
        return False
