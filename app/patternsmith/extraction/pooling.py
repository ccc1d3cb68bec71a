"""One list of events from those that the parts of a merged base find in a document."""

from collections.abc import Iterable

from msgspec.structs import replace

from patternsmith.extraction.events import Event


def pooled(by_part: Iterable[list[Event]]) -> list[Event]:
    """An event that several parts find is given once, with the fillers and mentions of all."""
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
