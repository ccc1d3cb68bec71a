"""The cut-off. It acts on finished events, since those are what a sample was judged on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from patternsmith.extraction.events import Event


class Scored(Protocol):
    @property
    def role(self) -> str: ...
    @property
    def confidence(self) -> float: ...


AnyFiller = TypeVar("AnyFiller", bound=Scored)


def surviving(
    fillers: Sequence[AnyFiller], cutoff: float, required: Collection[str]
) -> list[AnyFiller]:
    """One event's fillers that reach the cut-off, or none if it would lose a required role."""
    kept = [filler for filler in fillers if filler.confidence >= cutoff]
    return kept if {filler.role for filler in kept}.issuperset(required) else []


def cut(
    events: Iterable[Event], cutoff: float | None, required: Mapping[str, list[str]]
) -> list[Event]:
    if not cutoff:
        return list(events)
    return [
        replace(event, fillers=kept)
        for event in events
        if (kept := surviving(event.fillers, cutoff, required.get(event.predicate, ())))
    ]
