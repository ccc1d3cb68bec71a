"""Which slots a guided card asks about, and the mapping that it suggests."""

from collections import Counter
from dataclasses import replace

import numpy as np

from patternsmith.learning.arrays import best_first
from patternsmith.learning.guided.outlook import MAPPED_SHARE, Outlook
from patternsmith.learning.index import Hits
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.cards import MAX_SLOTS, PatternCard
from patternsmith.patterns.pattern import ANYTHING, Mapping, slot_order

LEAST_SLOT_SHARE = 0.08
LEAST_SLOT_PRECISION = 0.06
# What an earlier mapping of the same trigger's slot adds to a role's precision.
SAME_TRIGGER_BONUS = 0.3


def with_slots(proposal: Proposal, hits: Hits, outlook: Outlook) -> Proposal:
    pattern, model = proposal.pattern, outlook.model
    if not len(hits.fills):
        return proposal
    slots, counts, forecast = outlook.of_slots(hits, pattern.trigger)
    precision, shares = forecast.precision.copy(), counts / len(hits.frames)
    for earlier, _ in model.approved:
        mapping, triggers = earlier.mapping, model.lexicon.members(earlier.pattern.trigger).words
        if mapping and earlier.pattern.pos == pattern.pos and pattern.trigger in triggers:
            for slot, role in mapping.roles.items():
                if slot in slots and (mapping.predicate, role) in model.roles:
                    cell = slots.index(slot), model.roles.index((mapping.predicate, role))
                    precision[cell] = forecast.precision[cell] + SAME_TRIGGER_BONUS

    best = precision.max(axis=1)
    useful = (shares >= LEAST_SLOT_SHARE) & (best >= LEAST_SLOT_PRECISION)
    optional = [slots[place] for place in best_first(useful * best * np.minimum(shares, 1))]
    room = len(pattern.slots) if pattern.trigger == ANYTHING else MAX_SLOTS
    asked = sorted(list(dict.fromkeys([*pattern.slots, *optional]))[:room], key=slot_order)

    rows = [slots.index(slot) for slot in asked]
    strength = (precision[rows] * shares[rows, None]).max(axis=0, initial=0)
    predicates = model.fit.predicate
    predicate = int(np.bincount(predicates, strength).argmax())
    precision = precision[rows] * (predicates == predicate)
    roles = {
        slot: model.roles[int(row.argmax())][1]
        for slot, row in zip(asked, precision, strict=True)
        if row.max() >= MAPPED_SHARE
    }
    suggestion = Mapping(predicate=model.roles[predicate][0], roles=roles)
    return replace(proposal, slots=tuple(asked), suggestion=suggestion)


def keep_to_evidence(card: PatternCard) -> PatternCard:
    """Ask only about slots that the examples show, and suggest only what two of them show."""
    shown = Counter(mark.slot for example in card.examples for mark in example.marks)
    slots = [slot for slot in card.slots if shown[slot.name] or slot.name in card.pattern.slots]
    suggestion = card.suggestion
    if suggestion:
        roles = {slot: role for slot, role in suggestion.roles.items() if shown[slot] >= 2}
        suggestion = suggestion.model_copy(update={"roles": roles}) if roles else None
    return card.model_copy(update={"slots": slots, "suggestion": suggestion})
