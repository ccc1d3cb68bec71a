"""One list of a document's events, where some were found twice."""

from collections.abc import Iterable

from msgspec.structs import replace

from patternsmith.extraction.events import Event
from patternsmith.language.values.calendar_dates import DAY
from patternsmith.patterns.frames import PERSON


def pooled(by_part: Iterable[list[Event]]) -> list[Event]:
    """What several parts of a merged base find is given once, with all its fillers and mentions."""
    events: list[Event] = []
    for own in by_part:
        free = list(range(len(events)))
        for event in own:
            place = max(free, key=lambda place: _likeness(events[place], event), default=None)
            if place is not None and _likeness(events[place], event):
                events[place] = _joined(events[place], event)
                free.remove(place)
            else:
                events.append(event)
    return events


def without_twins(events: Iterable[Event]) -> list[Event]:
    """An event that says nothing beyond another of its document is joined to that."""
    kept: list[Event] = []
    for event in sorted(events, key=lambda event: -len(event.fillers)):
        place = next((n for n, other in enumerate(kept) if _is_within(event, other)), None)
        if place is None:
            kept.append(event)
        else:
            kept[place] = _joined(kept[place], event)
    return kept


def with_own_dates(events: list[Event]) -> list[Event]:
    """One party's two occurrences were kept apart, so neither may borrow the other's date."""

    def is_borrowed(event: Event, other: Event) -> bool:
        if other is event or not event.when or event.when != other.when:
            return False
        names = [
            {(f.role, f.start) for f in e.fillers if f.name_class == PERSON} for e in (event, other)
        ]
        start = event.when.start
        return bool(names[0] & names[1]) and other.holds(start) and not event.holds(start)

    return [
        replace(event, when=None) if any(is_borrowed(event, other) for other in events) else event
        for event in events
    ]


def _is_within(one: Event, other: Event) -> bool:
    ours, theirs = (_facts(event) for event in (one, other))
    kinds = ((event.predicate, event.planned, event.negated) for event in (one, other))
    return len(set(kinds)) == 1 and ours <= theirs


def _facts(event: Event) -> set[object]:
    when = event.when and (event.when.value or event.when.text)
    # A person's day may be told with two places, such as a street and a hospital.
    is_one_day = len(when or "") == DAY and any(f.name_class == PERSON for f in event.fillers)
    where = None if is_one_day else event.where and event.where.name
    return {*((f.role, f.start) for f in event.fillers), ("when", when), ("where", where)}


def _likeness(one: Event, other: Event) -> int:
    """0 for distinct events."""
    ours, theirs = ({(f.role, f.text) for f in event.fillers} for event in (one, other))
    shared = ours & theirs
    disputed = ({role for role, _ in ours} & {role for role, _ in theirs}) - dict(shared).keys()
    triggers = [{mention.trigger for mention in event.mentions} for event in (one, other)]
    signs = bool(shared) + (not disputed) + bool(triggers[0] & triggers[1])
    same_kind = (one.predicate, one.negated) == (other.predicate, other.negated)
    return (signs + len(shared)) * (same_kind and signs >= 2)


def _joined(one: Event, other: Event) -> Event:
    both = sorted([*one.fillers, *other.fillers], key=lambda filler: filler.confidence)
    fillers = {(filler.role, filler.text): filler for filler in both}
    mentions = {mention.trigger: mention for mention in [*other.mentions, *one.mentions]}
    return replace(
        one,
        confidence=max(one.confidence, other.confidence),
        fillers=sorted(fillers.values(), key=lambda filler: filler.start),
        mentions=sorted(mentions.values(), key=lambda mention: mention.trigger.start),
        when=one.when or other.when,
        where=one.where or other.where,
    )
