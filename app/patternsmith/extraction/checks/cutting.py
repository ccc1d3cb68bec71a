"""The cut-off. It acts on finished events, since those are what a sample was judged on."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

import numpy as np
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


def percentiles_of(confidences: Sequence[float]) -> list[float]:
    if not confidences:
        return []
    return list(map(float, np.percentile(confidences, range(101), method="nearest")))


def rescaled(cutoff: float, percentiles: Sequence[float], confidences: Sequence[float]) -> float:
    """The cut-off that takes the same share of these confidences as it did of earlier ones.

    Learning from a sample moves every confidence, so the old number would cut somewhere else.
    """
    levels, counts = np.unique(confidences, return_counts=True)
    if len(levels) < 2 or not percentiles:
        return cutoff
    wanted, taken = np.mean(np.less(percentiles, cutoff)), counts.cumsum()[:-1] / len(confidences)
    return float(levels[1 + np.abs(taken - wanted).argmin()])
