"""An incident's row: the best of what its events say, and where they were reported."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Generic, TypeVar

from msgspec import Struct

from patternsmith.extraction.corrections.checked import CheckedEvent, CheckedFiller
from patternsmith.extraction.events import Citation, Event, Filler
from patternsmith.extraction.incidents.circumstances import Location
from patternsmith.extraction.incidents.descriptions import are_as_many, description_in, size_of
from patternsmith.extraction.incidents.fillers import PartyRoles, name_of, party_in, party_roles_of
from patternsmith.extraction.incidents.grouping import Grouper
from patternsmith.extraction.incidents.names import likeness
from patternsmith.extraction.incidents.telling import is_one_of
from patternsmith.extraction.parties import SMALL_GROUP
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
    parties = party_roles_of(definitions)
    return [summarise([events[place] for place in group.places], parties) for group in groups]


def row_of(event: Member) -> Incident[Member]:
    """An event by itself, in the form that tables show."""
    marks = event.planned, event.negated, event.alleged
    return Incident(
        event.predicate, event.confidence, event.fillers, *marks, event.when, event.where, [event]
    )


def summarise(events: Sequence[Member], parties: Mapping[str, PartyRoles]) -> Incident[Member]:
    """`parties` are by predicate."""
    first = events[0]
    if len(events) == 1:
        return row_of(first)
    events = sorted(events, key=lambda event: (event.source.published or date.max, event.doc))
    # What the analyst has checked comes before what any other report says.
    checked = list(filter(_is_checked, events))
    done = [event for event in checked or events if not event.planned]
    roles = parties.get(first.predicate, PartyRoles()).identifying
    filled = list(dict.fromkeys(filler.role for event in events for filler in event.fillers))
    party = {role: _party(events, role) for role in filled if role in roles}
    # A part or a tally has details of its own. And "a man" is only a guess at a name, so what is
    # said of him must not be laid at that name's door.
    whole = [event for event in events if _tells_of_all(event, party)]
    named = [e for e in whole if any(party_in(f) for f in e.fillers if f.role in party)]
    sources = checked, named or whole
    fillers = [filler for role in filled for filler in party.get(role) or _detail(role, *sources)]
    # A plan often has the day on which it was made.
    telling = [event for event in whole if not event.planned] or whole
    return Incident(
        first.predicate,
        max(event.confidence for event in events),
        fillers,
        planned=not done,
        negated=first.negated,
        alleged=all(e.alleged for e in done) if done else any(e.alleged for e in events),
        when=_best_when(checked) or _best_when(telling),
        where=_best_where(checked) or _best_where(telling) or _best_where(whole),
        events=events,
    )


def _tells_of_all(event: Event, party: dict[str, list[Filler]]) -> bool:
    """Whether it names one of the row's parties, or describes as many as the row has."""
    for role, theirs in party.items():
        ours = [filler for filler in event.fillers if filler.role == role]
        if ours and not any(map(party_in, ours)):
            size, whole = _size(ours), _size(theirs)
            if (size == 1) != (whole == 1) or not are_as_many(size, whole):
                return False
    return True


def _size(fillers: list[Filler]) -> float | None:
    names = list(filter(None, map(party_in, fillers)))
    return size_of(names, [description_in(name_of(f)) for f in fillers if not party_in(f)])


def _best_when(events: Sequence[Event]) -> When | None:
    stated = [event.when for event in events if event.when]
    votes = Counter(when.value for when in stated)
    return max(stated, key=lambda when: (len(when.value or ""), votes[when.value]), default=None)


def _best_where(events: Sequence[Event]) -> Where | None:
    stated = [event.where for event in events if event.where]
    in_own_words = {e.where for e in events if e.where and e.holds(e.where.start)}
    votes = Counter(where.name for where in stated)
    return min(
        stated,
        key=lambda where: (
            Location.of(where).level,
            where not in in_own_words,
            where.latitude is None,
            -votes[where.name],
        ),
        default=None,
    )


def _party(events: Sequence[Event], role: str) -> list[Filler]:
    """A total stands for its parts. Beside names it is given only if it is a crowd."""
    # "One of the two" says neither who nor how many.
    plain = [e for e in events if not any(is_one_of(f, e) for f in e.fillers if f.role == role)]
    # An event that the analyst has checked may have lost a name, which must not come back.
    named = [
        e for e in events if _is_checked(e) or any(party_in(f) for f in e.fillers if f.role == role)
    ]
    names = _each_party_once([filler for own in _reports(named, role) for filler in own])
    reports = _reports(plain, role) or _reports(events, role)
    most = max(sizes := [_size(own) or 1 for own in reports])
    if names and most <= SMALL_GROUP:
        return names
    largest = _commonest([own for own, size in zip(reports, sizes, strict=True) if size == most])
    return [*names, *(filler for filler in largest if not party_in(filler))]


def _detail(role: str, *sources: Sequence[Event]) -> list[Filler]:
    """From the first of the sources that fills the role."""
    reports = next(filter(None, (_reports(events, role) for events in sources)), None)
    if not reports:
        return []
    return _each_party_once([filler for own in reports for filler in own]) or _commonest(reports)


def _reports(events: Sequence[Event], role: str) -> list[list[Filler]]:
    reports = [own for e in events if (own := [f for f in e.fillers if f.role == role])]
    # A filler that the analyst took out of one report must not come back from another.
    return [own for own in reports if any(map(_is_checked, own))] or reports


def _is_checked(part: Event | Filler) -> bool:
    return isinstance(part, CheckedEvent | CheckedFiller) and bool(part.checked)


def _each_party_once(fillers: list[Filler]) -> list[Filler]:
    """Those that are names: each under its fullest name, in the spelling that most reports have."""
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
