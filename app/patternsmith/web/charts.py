"""Charts' geometry, for a template to draw as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import NamedTuple

from patternsmith.workflows.reports.overview import Period, Timeline

WIDTH, HEIGHT = 520, 220
LEFT, RIGHT, TOP, BOTTOM = 52, 504, 12, 180
MOST_TICKS = 5


@dataclass(frozen=True)
class Chart:
    points: str
    last: tuple[float, float]
    x_ticks: list[tuple[float, int]]
    y_ticks: list[tuple[float, int]]


def line_chart(values: Sequence[float], first_x: int, least_top: int = 1) -> Chart:
    xs, ys = _ticks(first_x + len(values) - 1), _ticks(max(*values, least_top))

    def x(value: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * value / xs[-1], 1)

    def y(value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / ys[-1], 1)

    points = [(x(step), y(value)) for step, value in enumerate(values, first_x)]
    line = " ".join(f"{left},{top}" for left, top in points)
    return Chart(line, points[-1], [(x(t), t) for t in xs], [(y(t), t) for t in ys])


class Bar(NamedTuple):
    """Lengths are percentages of the chart, so that it can take any width with crisp text."""

    period: Period
    left: float
    dated: float
    reported: float


@dataclass(frozen=True)
class Bars:
    timeline: Timeline
    bars: list[Bar]
    width: float
    most: int


def bar_chart(timeline: Timeline) -> Bars:
    periods = timeline.periods
    most = max(period.dated + period.reported for period in periods)
    width = 100 / len(periods)
    bars = [
        Bar(
            period,
            *(
                round(n, 2)
                for n in (place * width, 100 * period.dated / most, 100 * period.reported / most)
            ),
        )
        for place, period in enumerate(periods)
    ]
    return Bars(timeline, bars, round(width, 2), most)


def _ticks(largest: float) -> list[int]:
    """Round numbers from 0 to at least `largest`."""
    rough = max(largest / MOST_TICKS, 1)
    power = 10 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return list(range(0, step * max(ceil(largest / step), 1) + 1, step))
