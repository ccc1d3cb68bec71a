"""The analyst's joins and splits over the incidents that were grouped automatically."""

from collections import defaultdict
from collections.abc import Sequence

from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.corrections.recording import shares_trigger
from patternsmith.project.corrections.entries import IncidentsRuled
from patternsmith.project.corrections.records import EventAnchor


def regroup(
    groups: Sequence[Sequence[CheckedEvent]], rulings: Sequence[IncidentsRuled]
) -> list[list[CheckedEvent]]:
    """The rulings are followed in order, so the latest holds. A group that is left empty goes."""
    regrouped = [list(group) for group in groups]
    ruled = {anchor.doc for ruling in rulings for anchor in ruling.events}
    by_doc, group_of = defaultdict(list), {}
    for number, group in enumerate(regrouped if rulings else ()):
        for event in group:
            if event.doc in ruled:
                by_doc[event.doc].append(event)
                group_of[event.id] = number
    for ruling in rulings:
        meant = {e.id: e for a in ruling.events for e in _meant_by(a, by_doc[a.doc])}
        gathered: list[CheckedEvent] = []
        for number in sorted({group_of[name] for name in meant}):
            group = regrouped[number]
            gathered += [e for e in group if ruling.act == "join" or e.id in meant]
            regrouped[number] = [e for e in group if ruling.act == "split" and e.id not in meant]
        group_of |= dict.fromkeys((event.id for event in gathered), len(regrouped))
        regrouped.append(gathered)
    return [group for group in regrouped if group]


def _meant_by(anchor: EventAnchor, events: list[CheckedEvent]) -> list[CheckedEvent]:
    same = [event for event in events if event.id == anchor.id]
    return same or [event for event in events if shares_trigger(event, anchor)]
