"""What some rows come to: how many over time, and the commonest fillers and places."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from patternsmith.extraction.incidents.fillers import name_of
from patternsmith.workflows.reports.events import days_for, place_in_full
from patternsmith.workflows.reports.table import Row

COMMONEST = 5
MOST_PERIODS = 70
# Rows about the distant past would squeeze all the others into a few bars. The chart reaches so
# many times the span of the middle half of the rows beyond that half, and at least so many days.
REACH, LEAST_REACH = 1.5, 14

Unit = Literal["day", "week", "month", "year"]
_DAYS_IN: dict[Unit, int] = {"day": 1, "week": 7, "month": 31, "year": 366}


class Period(NamedTuple):
    first: date
    last: date
    dated: int
    reported: int
    """The rows with no date of their own, which were first reported in the period."""


class Timeline(NamedTuple):
    unit: Unit
    periods: list[Period]
    left_out: int
    """The rows that are far earlier or later, or have no date that fits within one period."""


def timeline_of(rows: Sequence[Row]) -> Timeline | None:
    placed = [(days, bool(r.when and r.when.value)) for r in rows if (days := days_for(r))]
    if not placed:
        return None
    first, last = _usual_range(sorted(days.first for days, _ in placed))
    fitting = (unit for unit, days in _DAYS_IN.items() if last - first < MOST_PERIODS * days)
    unit: Unit = next(fitting, "year")
    starts = [_start(date.fromordinal(last), unit)]
    while starts[-1].toordinal() > first and len(starts) <= MOST_PERIODS:
        starts.append(_start(starts[-1] - timedelta(1), unit))
    counts: Counter[tuple[date, bool]] = Counter()
    for (days, is_dated), count in Counter(placed).items():
        start = _start(date.fromordinal(days.first), unit)
        if start == _start(date.fromordinal(days.last), unit):
            counts[start, is_dated] += count
    periods = [Period(s, _end(s, unit), counts[s, True], counts[s, False]) for s in starts[::-1]]
    shown = sum(period.dated + period.reported for period in periods)
    return Timeline(unit, periods, len(rows) - shown) if shown else None


def _usual_range(days: list[int]) -> tuple[int, int]:
    """The first and last of the sorted days, leaving out any that lie far from the bulk."""
    quarter = len(days) // 4
    low, high = days[quarter], days[-1 - quarter]
    reach = max(REACH * (high - low), LEAST_REACH)
    near = [day for day in days if low - reach <= day <= high + reach]
    return near[0], near[-1]


def _start(day: date, unit: Unit) -> date:
    if unit in ("day", "week"):
        return day - timedelta(day.weekday() if unit == "week" else 0)
    return day.replace(month=1 if unit == "year" else day.month, day=1)


def _end(start: date, unit: Unit) -> date:
    if (date.max - start).days < _DAYS_IN[unit]:
        return date.max
    return _start(start + timedelta(_DAYS_IN[unit]), unit) - timedelta(1)


def commonest_fillers(rows: Sequence[Row], role: str) -> list[tuple[str, int]]:
    """Each with the number of rows that have it, in any capitals."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for row in rows:
        own = {name_of(f).casefold(): name_of(f) for f in row.fillers if f.role == role}
        for key, name in own.items():
            counts[spellings.setdefault(key, name)] += 1
    return counts.most_common(COMMONEST)


def commonest_places(rows: Iterable[Row]) -> list[tuple[str, int]]:
    return Counter(place_in_full(row.where) for row in rows if row.where).most_common(COMMONEST)
