"""Events, and the merging of several matches of one occurrence into one."""

from collections.abc import Iterable

from msgspec import Struct


class Filler(Struct):
    """The offsets are those of the full mention, for a pronoun or short name too."""

    role: str
    text: str
    start: int
    end: int
    confidence: float
    pattern: str
    """The key of the approved pattern, or the name of the class, that extracted it."""
    reasons: dict[str, float] = {}
    """What each piece of evidence added to the log-odds, where a confidence model scored it."""


class Event(Struct):
    doc: str
    predicate: str
    pattern: str
    """The pattern behind its most confident filler."""
    confidence: float
    sentence: str
    sentence_start: int
    fillers: list[Filler]
    planned: bool = False
    negated: bool = False


def merge(mentions: Iterable[Event]) -> list[Event]:
    """One event for each occurrence.

    Mentions of a predicate in one sentence are one occurrence unless they disagree about a role:
    "A bought B and C bought D" stays two events.
    """
    by_sentence: dict[tuple[int, str, bool], list[Event]] = {}
    for mention in mentions:
        key = (mention.sentence_start, mention.predicate, mention.negated)
        events = by_sentence.setdefault(key, [])
        if host := next((event for event in events if _agree(event, mention)), None):
            _absorb(host, mention)
        else:
            events.append(mention)
    return [event for key in sorted(by_sentence) for event in by_sentence[key]]


def _agree(one: Event, other: Event) -> bool:
    ours, theirs = _starts_by_role(one), _starts_by_role(other)
    return all(ours[role] & theirs[role] for role in ours.keys() & theirs.keys())


def _starts_by_role(event: Event) -> dict[str, set[int]]:
    starts: dict[str, set[int]] = {}
    for filler in event.fillers:
        starts.setdefault(filler.role, set()).add(filler.start)
    return starts


def _absorb(host: Event, mention: Event) -> None:
    held = {(filler.role, filler.start) for filler in host.fillers}
    host.fillers += [f for f in mention.fillers if (f.role, f.start) not in held]
    host.fillers.sort(key=lambda filler: filler.start)
    host.planned |= mention.planned
    if mention.confidence > host.confidence:
        host.confidence, host.pattern = mention.confidence, mention.pattern
