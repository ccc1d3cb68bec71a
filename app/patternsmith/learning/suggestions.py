"""A mapping for a new pattern, by analogy with the analyst's earlier mappings."""

from collections import Counter

from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Mapping, Pattern
from patternsmith.project.cards import CardSlot
from patternsmith.project.state import ProjectState

SAME_TRIGGER_VOTES = 10


def suggest_from_earlier_mappings(
    pattern: Pattern, slots: list[CardSlot], state: ProjectState, lexicon: Lexicon
) -> Mapping | None:
    """Each earlier mapping votes for its role in the same slot, if the slot's class suits it."""
    votes: dict[str, Counter[tuple[str, str]]] = {name: Counter() for name in state.predicates}
    triggers = lexicon.members(pattern.trigger).words
    for earlier in state.approved.values():
        if not (mapping := earlier.mapping):
            continue
        same_trigger = not triggers.isdisjoint(lexicon.members(earlier.pattern.trigger).words)
        for slot in slots:
            role = mapping.roles.get(slot.name)
            hints = state.predicates[mapping.predicate].get(role or "", [])
            if role and (same_trigger or _suits(slot.usual, hints, lexicon)):
                weight = SAME_TRIGGER_VOTES if same_trigger else 1
                votes[mapping.predicate][slot.name, role] += weight
    if not any(votes.values()):
        return None
    predicate = max(votes, key=lambda name: votes[name].total())
    roles: dict[str, str] = {}
    for (slot_name, role), _ in votes[predicate].most_common():
        if role not in roles.values():
            roles.setdefault(slot_name, role)
    return Mapping(predicate=predicate, roles=roles)


def _suits(usual: str, hints: list[str], lexicon: Lexicon) -> bool:
    if usual == ANYTHING:
        return not hints
    return not lexicon.reach(usual).isdisjoint(lexicon.reach(*hints))
