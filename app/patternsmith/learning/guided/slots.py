"""Which slots a guided card asks about, and the mapping that it suggests."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from patternsmith.index.arrays import Floats, best_first
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.guided.outlook import Outlook
from patternsmith.learning.guided.roles import RoleModel
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.pattern import ANYTHING, Mapping, Pattern, slot_order
from patternsmith.project.cards import MAX_SLOTS, PatternCard

# A slot is shown if it is often filled and possibly right, or seldom filled and likely right.
COMMON_SLOT_SHARE, POSSIBLE_SLOT = 0.25, 0.06
LEAST_SLOT_SHARE, LIKELY_SLOT = 0.08, 0.13
# What an earlier mapping of the same slot adds to a role's precision; for another trigger, as far
# as the fillers are of the role's classes.
SAME_TRIGGER, OTHER_TRIGGER = 0.25, 0.2


def with_slots(
    proposal: Proposal, hits: Hits, outlook: Outlook, least_precision: float
) -> Proposal:
    pattern, model = proposal.pattern, outlook.model
    if not len(hits.fills):
        return proposal
    slots, counts, forecast = outlook.of_slots(hits, pattern.trigger)
    precision = forecast.precision + _precedents(pattern, hits, slots, outlook.model)
    shares = counts / len(hits.frames)

    best = precision.max(axis=1)
    useful = (shares >= LEAST_SLOT_SHARE) & (best >= LIKELY_SLOT)
    useful |= (shares >= COMMON_SLOT_SHARE) & (
        (best >= POSSIBLE_SLOT) | np.isin(slots, ["subj", "obj"])
    )
    optional = [slots[place] for place in best_first(useful * best * np.minimum(shares, 1))]
    room = len(pattern.slots) if pattern.trigger == ANYTHING else MAX_SLOTS
    asked = sorted(list(dict.fromkeys([*pattern.slots, *optional]))[:room], key=slot_order)

    rows = [slots.index(slot) for slot in asked]
    strength = (precision[rows] * shares[rows, None]).max(axis=0, initial=0)
    # Predicates that share their roles are told apart by their triggers.
    trigger = np.array([max(model.corpus.index.number(pattern.trigger), NOTHING)])
    strength *= outlook.trigger_similarity(trigger)[0] ** 2
    predicates = model.fit.predicate
    predicate = int(np.bincount(predicates, strength).argmax())
    precision = precision[rows] * (predicates == predicate)
    roles = {
        slot: model.roles[int(row.argmax())][1]
        for slot, row in zip(asked, precision, strict=True)
        if row.max() >= least_precision
    }
    if "subj" in roles and roles["subj"] == roles.get("obj"):
        del roles[min(("subj", "obj"), key=lambda slot: precision[asked.index(slot)].max())]
    suggestion = Mapping(predicate=model.roles[predicate][0], roles=roles) if roles else None
    return replace(proposal, slots=tuple(asked), suggestion=suggestion)


def _precedents(pattern: Pattern, hits: Hits, slots: list[str], model: RoleModel) -> Floats:
    index, same_trigger = model.corpus.index, defaultdict[tuple[str, int], bool](bool)
    for earlier, _ in model.approved:
        if (mapping := earlier.mapping) and earlier.pattern.pos == pattern.pos:
            same = pattern.trigger in model.lexicon.members(earlier.pattern.trigger).words
            for slot, predicate, role, _ in mapping.assignments:
                if slot in slots:
                    same_trigger[slot, model.roles.index((predicate, role))] |= same
    bonus = np.zeros((len(slots), len(model.roles)))
    for (slot, place), same in same_trigger.items():
        fitting = index.fits(index.fill_phrase[index.fills_in(hits, slot)], model.fit.hints[place])
        bonus[slots.index(slot), place] = SAME_TRIGGER if same else OTHER_TRIGGER * fitting.mean()
    return bonus


def keep_to_evidence(card: PatternCard) -> PatternCard:
    """Ask only about slots that the examples show, and suggest only what two of them show."""
    shown = Counter(mark.slot for example in card.examples for mark in example.marks)
    slots = [slot for slot in card.slots if shown[slot.name] or slot.name in card.pattern.slots]
    suggestion = card.suggestion
    if suggestion:
        roles = {slot: role for slot, role in suggestion.roles.items() if shown[slot] >= 2}
        suggestion = suggestion.model_copy(update={"roles": roles}) if roles else None
    return card.model_copy(update={"slots": slots, "suggestion": suggestion})
