"""A mapping for a new pattern, by analogy with the analyst's earlier mappings."""

from collections import Counter

from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Mapping, Pattern, SlotRoles
from patternsmith.project.cards import CardSlot
from patternsmith.project.state import ProjectState

SAME_TRIGGER_VOTES = 10


def suggest_from_earlier_mappings(
    pattern: Pattern, slots: list[CardSlot], state: ProjectState, lexicon: Lexicon
) -> Mapping | None:
    """Each earlier mapping votes for its role in the same slot, if the slot's class suits it."""
    votes: dict[str, Counter[tuple[str, str]]] = {name: Counter() for name in state.predicates}
    usual = {slot.name: slot.usual for slot in slots}
    triggers = lexicon.members(pattern.trigger).words
    for earlier in state.approved.values():
        same_trigger = not triggers.isdisjoint(lexicon.members(earlier.pattern.trigger).words)
        for slot, predicate, role, _ in earlier.assignments:
            hints = state.predicates[predicate][role]
            if slot in usual and (same_trigger or _suits(usual[slot], hints, lexicon)):
                votes[predicate][slot, role] += SAME_TRIGGER_VOTES if same_trigger else 1
    if not any(votes.values()):
        return None
    predicate = max(votes, key=lambda name: votes[name].total())
    roles: SlotRoles = {}
    for (slot_name, role), _ in votes[predicate].most_common():
        if role not in roles.values():
            roles.setdefault(slot_name, role)
    return Mapping(predicate=predicate, roles=roles)


def _suits(usual: str, hints: list[str], lexicon: Lexicon) -> bool:
    if usual == ANYTHING:
        return not hints
    return not lexicon.reach(usual).isdisjoint(lexicon.reach(*hints))
