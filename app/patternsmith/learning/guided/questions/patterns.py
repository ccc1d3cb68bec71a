"""Which slots a guided card asks about, and the mapping that it suggests."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from patternsmith.index.arrays import Floats, best_first
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Asking, Forecasting
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.pattern import ANYTHING, Mapping, Pattern, SlotRoles, slot_order
from patternsmith.project.cards import MAX_SLOTS, PatternCard


def with_slots(
    proposal: Proposal, hits: Hits, forecaster: Forecaster, least_precision: float
) -> Proposal:
    pattern, model = proposal.pattern, forecaster.model
    if not len(hits.fills):
        return proposal
    slots, counts, forecast = forecaster.of_slots(hits, pattern.trigger)
    precision = forecast.precision + _precedents(pattern, hits, slots, forecaster.model)
    shares = counts / len(hits.frames)

    best = precision.max(axis=1)
    useful = (shares >= Asking.rare_slot[0]) & (best >= Asking.rare_slot[1])
    useful |= (shares >= Asking.common_slot[0]) & (
        (best >= Asking.common_slot[1]) | np.isin(slots, ["subj", "obj"])
    )
    optional = [slots[place] for place in best_first(useful * best * np.minimum(shares, 1))]
    room = len(pattern.slots) if pattern.trigger == ANYTHING else MAX_SLOTS
    asked = sorted(list(dict.fromkeys([*pattern.slots, *optional]))[:room], key=slot_order)

    rows = [slots.index(slot) for slot in asked]
    strength = (precision[rows] * shares[rows, None]).max(axis=0, initial=0)
    # Predicates that share their roles are told apart by their triggers.
    trigger = np.array([max(model.corpus.index.number(pattern.trigger), NOTHING)])
    strength *= forecaster.trigger_similarity(trigger)[0] ** 2
    predicates = model.roles.predicate
    predicate = int(np.bincount(predicates, strength).argmax())
    precision = precision[rows] * (predicates == predicate)
    roles: SlotRoles = {
        slot: model.roles.names[int(row.argmax())][1]
        for slot, row in zip(asked, precision, strict=True)
        if row.max() >= least_precision
    }
    if "subj" in roles and roles["subj"] == roles.get("obj"):
        del roles[min(("subj", "obj"), key=lambda slot: precision[asked.index(slot)].max())]
    name, kind = model.roles.predicates[predicate], forecaster.kinship.kind_of(pattern, hits)
    return replace(
        proposal,
        slots=tuple(asked),
        suggestion=Mapping(predicate=name, roles=roles, kind=kind) if roles else None,
        kind=kind,
        unlikely=bool(best.max() < Forecasting.unlikely_precision),
    )


def _precedents(pattern: Pattern, hits: Hits, slots: list[str], model: RoleModel) -> Floats:
    index, same_trigger = model.corpus.index, defaultdict[tuple[str, int], bool](bool)
    for earlier, _ in model.approved:
        if (mapping := earlier.mapping) and earlier.pattern.pos == pattern.pos:
            same = pattern.trigger in model.roles.lexicon.members(earlier.pattern.trigger).words
            for slot, predicate, role, _ in mapping.assignments:
                if slot in slots:
                    same_trigger[slot, model.roles.names.index((predicate, role))] |= same
    bonus = np.zeros((len(slots), len(model.roles)))
    for (slot, place), same in same_trigger.items():
        fitting = index.fits(
            index.fill_phrase[index.fills_in(hits, slot)], model.roles.hints[place]
        )
        bonus[slots.index(slot), place] = (
            Asking.same_trigger_precedent
            if same
            else Asking.other_trigger_precedent * fitting.mean()
        )
    return bonus


def keep_to_evidence(card: PatternCard) -> PatternCard:
    """Ask and suggest only about the slots that the examples show."""
    shown = Counter(mark.slot for example in card.examples for mark in example.marks)
    slots = [slot for slot in card.slots if shown[slot.name] or slot.name in card.pattern.slots]
    suggestion = card.suggestion
    if suggestion:
        suggestion = suggestion.with_assignments(a for a in suggestion.assignments if shown[a.slot])
    return card.model_copy(update={"slots": slots, "suggestion": suggestion})
