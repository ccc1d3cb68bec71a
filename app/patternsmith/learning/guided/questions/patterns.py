"""Which slots a guided card asks about, and the mapping that it suggests."""

from collections import Counter
from dataclasses import replace

import numpy as np

from patternsmith.index.arrays import Floats, best_first
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.guided.parameters import Asking, Forecasting, Trying
from patternsmith.learning.guided.questions.precedents import Precedents
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.frames import CORE_SLOTS
from patternsmith.patterns.pattern import ANYTHING, Mapping, Pattern, SlotRoles, slot_order
from patternsmith.project.cards import MAX_SLOTS, PatternCard


def with_slots(
    proposal: Proposal, hits: Hits, forecaster: Forecaster, least_precision: float
) -> Proposal:
    pattern, model = proposal.pattern, forecaster.model
    if not len(hits.fills):
        return proposal
    slots, counts, forecast = forecaster.of_slots(hits, pattern.trigger)
    expected = forecast.precision + Precedents(pattern, hits, slots, forecaster).bonus()
    precision = _with_trials(expected, pattern, slots, forecaster)
    vouched = proposal.suggestion
    if vouched:
        # An idiom's own word fills no role.
        precision[np.isin(slots, [*pattern.slots])] = 0
        for assignment in vouched.assignments:
            precision[np.isin(slots, assignment.slot), model.roles.number(assignment)] = 1
    shares = counts / len(hits.frames)

    best = precision.max(axis=1)
    useful = (shares >= Asking.rare_slot[0]) & (best >= Asking.rare_slot[1])
    useful |= (shares >= Asking.common_slot[0]) & (
        (best >= Asking.common_slot[1]) | np.isin(slots, CORE_SLOTS)
    )
    optional = [slots[place] for place in best_first(useful * best * np.minimum(shares, 1))]
    room = len(pattern.slots) if pattern.trigger == ANYTHING else MAX_SLOTS
    asked = sorted(list(dict.fromkeys([*pattern.slots, *optional]))[:room], key=slot_order)

    rows = [slots.index(slot) for slot in asked]
    strength = (precision[rows] * shares[rows, None]).max(axis=0, initial=0)
    # Predicates that share their roles are told apart by their triggers.
    trigger, is_noun = forecaster.kinship.cell_of(pattern)
    strength *= forecaster.trigger_similarity(np.array([trigger]))[0] ** 2
    predicates = model.roles.predicate
    tried = forecaster.trials.share[:, trigger, is_noun]
    if tried.max() >= Trying.doubtful_share:
        strength = tried
    predicate = int(np.bincount(predicates, strength).argmax())
    if vouched:
        predicate = model.roles.predicates.index(vouched.predicate)
    precision = precision[rows] * (predicates == predicate)
    roles: SlotRoles = {
        slot: model.roles.names[int(row.argmax())][1]
        for slot, row in zip(asked, precision, strict=True)
        if row.max() >= least_precision
    }
    # A row needs its party, so the likeliest slot is suggested for them at lower odds.
    for role in np.flatnonzero(model.roles.required & (predicates == predicate)):
        party, odds = model.roles.names[role][1], precision[:, role] * ~np.isin(asked, [*roles])
        if roles and party not in roles.values() and odds.max() >= least_precision / 4:
            roles[asked[int(odds.argmax())]] = party
    if "subj" in roles and roles["subj"] == roles.get("obj"):
        del roles[min(CORE_SLOTS, key=lambda slot: precision[asked.index(slot)].max())]
    name = model.roles.predicates[predicate]
    kind = vouched.kind if vouched else forecaster.kinship.kind_of(pattern, hits)
    return replace(
        proposal,
        slots=tuple(asked),
        suggestion=Mapping(predicate=name, roles=roles, kind=kind) if roles else None,
        kind=kind,
        unlikely=bool(best.max() < Forecasting.unlikely_precision),
    )


def _with_trials(
    precision: Floats, pattern: Pattern, slots: list[str], forecaster: Forecaster
) -> Floats:
    """A role that the reader finds in one of the subject and the object is not in the other."""
    index, trials = forecaster.model.corpus.index, forecaster.trials
    cell = forecaster.kinship.cell_of(pattern)
    for role in np.flatnonzero(trials.share[:, *cell] >= Trying.doubtful_share):
        if (slot := index.vocabulary[trials.slot[role, *cell]]) in slots:
            place, share = slots.index(slot), trials.share[role, *cell]
            found = max(precision[place, role], share) + share
            precision[np.isin(slots, CORE_SLOTS), role] *= Trying.doubted_likeness
            precision[place, role] = found
    return precision


def keep_to_evidence(card: PatternCard) -> PatternCard:
    """Ask and suggest only about the slots that the examples show."""
    shown = Counter(mark.slot for example in card.examples for mark in example.marks)
    slots = [slot for slot in card.slots if shown[slot.name] or slot.name in card.pattern.slots]
    suggestion = card.suggestion
    if suggestion:
        suggestion = suggestion.with_assignments(a for a in suggestion.assignments if shown[a.slot])
    return card.model_copy(update={"slots": slots, "suggestion": suggestion})
