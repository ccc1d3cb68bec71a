"""An incident's row: the best of what its events say, and where they were reported."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from patternsmith.extraction.corrections.checked import CheckedEvent, CheckedFiller
from patternsmith.extraction.events import Citation, Event, Filler
from patternsmith.extraction.incidents.accounts import name_of, party_in
from patternsmith.extraction.incidents.circumstances import Location
from patternsmith.extraction.incidents.descriptions import description_in
from patternsmith.extraction.incidents.grouping import Grouper
from patternsmith.extraction.incidents.names import likeness
from patternsmith.patterns.scenario import Definitions
from patternsmith.patterns.values import When, Where

Member = TypeVar("Member", bound=Event)


class Incident(Struct, Generic[Member]):
    """One occurrence in the world. Its fillers, date and place are those of some of its events."""

    predicate: str
    confidence: float
    fillers: list[Filler]
    planned: bool
    negated: bool
    alleged: bool
    when: When | None
    where: Where | None
    events: list[Member]
    """The earliest report first."""

    @property
    def id(self) -> str | None:
        """That of its first event. Only a project's events have ids."""
        return self.events[0].id if isinstance(self.events[0], CheckedEvent) else None

    @property
    def sources(self) -> dict[str, Citation]:
        """By document."""
        return {event.doc: event.source for event in self.events}

    @property
    def leading(self) -> Member:
        """The event that gives most of the row, whose sentence can stand for it."""
        chosen = set(map(id, self.fillers))
        return max(self.events, key=lambda event: len(chosen & set(map(id, event.fillers))))


def incidents_in(events: Sequence[Member], definitions: Definitions) -> list[Incident[Member]]:
    groups = Grouper(definitions, events).groups(events)
    return [summarise([events[place] for place in group.places]) for group in groups]


def summarise(events: Sequence[Member]) -> Incident[Member]:
    first = events[0]
    if len(events) == 1:
        marks = first.planned, first.negated, first.alleged
        return Incident(
            first.predicate,
            first.confidence,
            first.fillers,
            *marks,
            first.when,
            first.where,
            [first],
        )
    events = sorted(events, key=lambda event: (not event.source.published, event.source.published))
    # What the analyst has checked comes before what any other report says.
    checked = [event for event in events if isinstance(event, CheckedEvent) and event.checked]
    done = [event for event in checked or events if not event.planned]
    return Incident(
        first.predicate,
        max(event.confidence for event in events),
        list(_best_fillers(events)),
        planned=not done,
        negated=first.negated,
        alleged=all(e.alleged for e in done) if done else any(e.alleged for e in events),
        when=_best_when(checked) or _best_when(events),
        where=_best_where(checked) or _best_where(events),
        events=events,
    )


def _best_when(events: Sequence[Event]) -> When | None:
    stated = [event.when for event in events if event.when]
    votes = Counter(when.value for when in stated)
    return max(stated, key=lambda when: (len(when.value or ""), votes[when.value]), default=None)


def _best_where(events: Sequence[Event]) -> Where | None:
    stated = [event.where for event in events if event.where]
    votes = Counter(where.name for where in stated)
    return min(
        stated,
        key=lambda where: (Location.of(where).level, where.latitude is None, -votes[where.name]),
        default=None,
    )


def _best_fillers(events: Sequence[Event]) -> Iterator[Filler]:
    for role in dict.fromkeys(filler.role for event in events for filler in event.fillers):
        reports = [own for e in events if (own := [f for f in e.fillers if f.role == role])]
        # A filler that the analyst took out of one report must not come back from another.
        reports = [own for own in reports if any(map(_is_checked, own))] or reports
        named = [filler for own in reports for filler in own if party_in(filler)]
        yield from _each_party_once(named) if named else _commonest(reports)


def _is_checked(filler: Filler) -> bool:
    return isinstance(filler, CheckedFiller) and filler.checked


def _each_party_once(fillers: list[Filler]) -> list[Filler]:
    """Under its fullest name, in the spelling that most reports have."""
    votes = Counter(map(name_of, fillers))
    names = [(name, filler) for filler in fillers if (name := party_in(filler))]
    names.sort(key=lambda n: (-min(len(n[0].words), 2), -votes[name_of(n[1])], n[1].inferred))
    kept = names[:1]
    for name, filler in names[1:]:
        if not any(likeness(name, known) for known, _ in kept):
            kept.append((name, filler))
    return [filler for _, filler in kept]


def _commonest(reports: list[list[Filler]]) -> list[Filler]:
    """One report's fillers: two that differ in their words may well mean the same."""
    votes = Counter(description_in(name_of(filler)).words for own in reports for filler in own)

    def worth(own: list[Filler]) -> tuple[int, float]:
        most = max(votes[description_in(name_of(filler)).words] for filler in own)
        return most, max(filler.confidence for filler in own)

    return max(reports, key=worth)
