"""Put the words of a date on the calendar, as precisely as they allow and no more."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from patternsmith.language.values.date_words import COUNTS, HOLIDAYS, MONTHS, WEEKDAYS, DateWords

# The lengths of "2017-03-07", "2017-03" and "2017".
DAY, MONTH, YEAR = 10, 7, 4
_STEPS = {"last": -1, "previous": -1, "earlier": -1, "next": 1, "following": 1, "later": 1}
_NEAR_DAYS = {"day before": -2, "day after": 2, "yesterday": -1, "last": -1, "tomorrow": 1}
_SATURDAY = 5


class Viewpoint(NamedTuple):
    """What a date's words are counted from."""

    today: date | None
    future: bool = False
    """Whether the clause speaks of what is still to come."""
    previous: str | None = None
    """The value of the date that the story gave just before, for "the next day"."""
    year: int | None = None
    """A year that the sentence has named already: "held in March 2008 and freed in May"."""


def calendar_value(words: DateWords, view: Viewpoint) -> str | None:
    """A day, month or year in ISO 8601, or None where the words cannot be placed."""
    try:
        return _BY_FORM[words.form](words, view)
    except (ValueError, KeyError, OverflowError):
        # There is no such day ("February 30"), or a letter only looks like an English one.
        return None


def full_year(figures: str) -> int:
    """Two figures are a year from 1950 to 2049."""
    year = int(figures)
    return year if year >= 100 else year + (1900 if year >= 50 else 2000)


def _iso(words: DateWords, view: Viewpoint) -> str | None:
    return date(*(int(words.parts[part]) for part in ("year", "month", "day"))).isoformat()


def _figures(words: DateWords, view: Viewpoint) -> str | None:
    """Countries differ on "3/7/2017", so it needs one reading that is possible, or one close by."""
    first, second = int(words.parts["first"]), int(words.parts["second"])
    year = full_year(words.parts["year"])
    days = set()
    for month, day in ((first, second), (second, first)):
        with suppress(ValueError):
            days.add(date(year, month, day))
    if len(days) > 1 and view.today:
        days = {day for day in days if abs((day - view.today).days) <= 14}
    return days.pop().isoformat() if len(days) == 1 else str(year)


def _day_and_month(words: DateWords, view: Viewpoint) -> str | None:
    if holiday := words.parts.get("holiday"):
        month, day = HOLIDAYS[" ".join(re.sub(r"(?<=year)\S+", "", holiday).split())]
    else:
        month, day = _month_number(words), int(words.parts["day"])
    if year := _named_year(words, view):
        return date(year, month, day).isoformat()
    if not view.today:
        return None
    days = []
    for year in range(view.today.year - 1, view.today.year + 2):
        with suppress(ValueError):
            days.append(date(year, month, day))
    if weekday := words.parts.get("weekday"):
        days = [day for day in days if WEEKDAYS[day.weekday()] == weekday[:3]] or days
    # A day's grace, since the writer's time zone may not be the publisher's.
    if view.future:
        return min(day for day in days if (day - view.today).days >= -1).isoformat()
    return max(day for day in days if (day - view.today).days <= 1).isoformat()


def _month(words: DateWords, view: Viewpoint) -> str | None:
    month, year = _month_number(words), _named_year(words, view)
    if not year and view.today:
        ahead, step = month - view.today.month, _step(words)
        if step > 0 or (view.future and not step):
            year = view.today.year + (ahead < step)
        else:
            year = view.today.year - (ahead > step)
    return f"{year}-{month:02}" if year else None


def _weekday(words: DateWords, view: Viewpoint) -> str | None:
    if not view.today:
        return None
    ahead = WEEKDAYS.index(words.parts["weekday"][:3]) - view.today.weekday()
    step = _step(words)
    if week := words.parts.get("which_week"):
        days = ahead + 7 * _STEPS[week]
    elif step > 0 or (view.future and not step):
        days = ahead % 7 or 7 * step
    else:
        days = -(-ahead % 7) or 7 * step
    return (view.today + timedelta(days)).isoformat()


def _near_day(words: DateWords, view: Viewpoint) -> str | None:
    said = " ".join(words.text.lower().split())
    days = next((days for start, days in _NEAR_DAYS.items() if said.startswith(start)), 0)
    return (view.today + timedelta(days)).isoformat() if view.today else None


def _period(words: DateWords, view: Viewpoint) -> str | None:
    if not view.today:
        return None
    unit, step, weekday = words.parts["unit"], _step(words), view.today.weekday()
    if unit == "weekend":
        if step > 0 or (view.future and not step):
            saturday = view.today + timedelta(_SATURDAY - weekday)
        else:
            saturday = view.today - timedelta(weekday + 2 if step else (weekday - _SATURDAY) % 7)
        return _covering(saturday, saturday + timedelta(1))
    if unit == "week":
        monday = view.today + timedelta(7 * step - weekday)
        last = monday + timedelta(6)
        return _covering(monday, last if step or view.future else view.today)
    return _moved(view.today, step, unit)


def _ago(words: DateWords, view: Viewpoint) -> str | None:
    count, unit = _count(words), words.parts["unit"]
    if not view.today or (unit == "hour" and not 0 < count < 6):
        return None
    if unit == "hour":
        return view.today.isoformat()
    if not count:
        few_days = (view.today - timedelta(6), view.today - timedelta(2))
        return _covering(*few_days) if unit == "day" else None
    return _moved(view.today, -count, unit)


def _from_previous(words: DateWords, view: Viewpoint) -> str | None:
    unit = words.parts.get("unit", "day")
    needed = {"year": YEAR, "month": MONTH}.get(unit, DAY)
    if not view.previous or len(view.previous) < needed:
        return None
    previous = date.fromisoformat(f"{view.previous}-01-01"[:DAY])
    return _moved(previous, _step(words) * (_count(words) or 1), unit)


def _moved(day: date, count: int, unit: str) -> str:
    """Counts of weeks are rough, so they give only a month."""
    if unit == "year":
        return str(day.year + count)
    if unit == "month":
        year, month = divmod(12 * day.year + day.month - 1 + count, 12)
        return f"{year}-{month + 1:02}"
    if unit == "week":
        return (day + timedelta(weeks=count)).isoformat()[:MONTH]
    return (day + timedelta(count)).isoformat()


def _covering(first: date, last: date) -> str | None:
    """The month, or else the year, that holds both days."""
    starts, ends = first.isoformat(), last.isoformat()
    return next((starts[:size] for size in (MONTH, YEAR) if starts[:size] == ends[:size]), None)


def _named_year(words: DateWords, view: Viewpoint) -> int | None:
    if year := words.parts.get("year"):
        return int(year)
    if which := words.parts.get("which_year"):
        return view.today.year + _STEPS.get(which, 0) if view.today else None
    return None if {"which", "weekday"} & words.parts.keys() else view.year


def _month_number(words: DateWords) -> int:
    return MONTHS.index(words.parts["month"][:3]) + 1


def _step(words: DateWords) -> int:
    which = words.parts.get("which", "")
    return -1 if which.endswith("past") else 1 if which.endswith("coming") else _STEPS.get(which, 0)


def _count(words: DateWords) -> int:
    """Zero for "a few", or where there is no count."""
    count = words.parts.get("count", "")
    if count.isdecimal():
        return int(count)
    return COUNTS.index(count) + 1 if count in COUNTS else int(count in ("a", "an"))


_BY_FORM: dict[str, Callable[[DateWords, Viewpoint], str | None]] = {
    "iso": _iso,
    "figures": _figures,
    "day_month": _day_and_month,
    "month_day": _day_and_month,
    "holiday": _day_and_month,
    "weekday": _weekday,
    "month": _month,
    "year": lambda words, view: words.parts["year"],
    "near_day": _near_day,
    "period": _period,
    "ago": _ago,
    "same_day": _from_previous,
    "next_day": _from_previous,
    "later": _from_previous,
}
