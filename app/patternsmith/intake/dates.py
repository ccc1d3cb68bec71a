"""Dates of publication, as tables, pages, mail and news archives spell them.

General date parsers fill in what is missing and guess between day and month. Here a date is
read only if it is whole, and one that could go either way waits for its column's order.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal

DateOrder = Literal["dmy", "mdy"]

# English, French, German, Spanish, Italian, Portuguese and Dutch, without accents.
_MONTHS = (
    "january janvier januar janner enero gennaio janeiro januari",
    "february fevrier februar febrero febbraio fevereiro februari",
    "march mars marz maerz mrz marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dicembre dezembro",
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_GAP = r"(?:[\s,./-]+(?:(?:of|del?)\s+)?)"
_YEAR = r"(?P<year>\d{4}|\d\d)(?!\d|:\d\d(?!:\d\d:))"
_SPELLINGS = [
    re.compile(rf"(?<![\w:]){spelling}", re.IGNORECASE)
    for spelling in (
        r"(?P<year>\d{4})[-/.年 ] ?(?P<month>\d\d?)[-/.月 ] ?(?P<day>\d\d?)(?!\d)",
        r"^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:\d{4}|\d{6}|T[\d:]+Z?)?$",
        rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}(?![\d:])",
        rf"{_DAY}{_GAP}?{_MONTH}{_GAP}?{_YEAR}",
        # A time may come before the year: "Tue Mar 07 12:00:00 +0000 2017".
        rf"{_MONTH}{_GAP}{_DAY}{_GAP}(?:\d\d:[\d:]+ (?:[A-Z]+ |[+-]\d{{4}} )?)?{_YEAR}",
    )
]
_YEAR_LAST = re.compile(r"(?<![\w:./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_NUMBER = re.compile(r"(\d{5}|\d{9,10}|\d{12,13})(?:\.\d+)?")
_SPREADSHEET_DAYS = range(20_000, 60_000)
_YEARS = range(1500, 2100)
_LONGEST = 200


def read_date(text: str, order: DateOrder | None = None) -> date | None:
    """The date in a short text. "03/04/2020" is one only if `order` says which comes first."""
    text = text.strip()[:_LONGEST]
    if readings := _readings(text):
        return readings[order] if order and order in readings else _only(readings.values())
    for spelling in _SPELLINGS:
        for found in spelling.finditer(text):
            if day := _date(found["year"], _month(found["month"]), int(found["day"])):
                return day
    return _from_number(text)


def needs_order(text: str) -> bool:
    """Whether day and month are both numbers ahead of the year."""
    return bool(_readings(text))


def column_order(cells: Iterable[str]) -> tuple[DateOrder | None, str]:
    """The order that a column's dates prove, or else None and a date that could go either way."""
    proven: set[DateOrder] = set()
    doubtful = ""
    for cell in cells:
        readings = _readings(cell)
        if len(readings) == 1:
            proven.update(readings)
        elif not doubtful and len(set(readings.values())) > 1:
            doubtful = cell
    return (proven.pop(), "") if len(proven) == 1 else (None, doubtful)


def _readings(text: str) -> dict[DateOrder, date]:
    found = _YEAR_LAST.search(text[:_LONGEST])
    if not found:
        return {}
    first, second, year = int(found[1]), int(found[3]), found[4]
    both: dict[DateOrder, date | None] = {
        "dmy": _date(year, second, first),
        "mdy": _date(year, first, second),
    }
    return {order: day for order, day in both.items() if day}


def _only(days: Iterable[date]) -> date | None:
    first, *others = set(days)
    return None if others else first


def _date(year: str, month: int, day: int) -> date | None:
    # Two digits are read as spreadsheets read them today: 49 is 2049, and 50 is 1950.
    full_year = int(year) if len(year) == 4 else 1950 + (int(year) + 50) % 100
    with suppress(ValueError):
        return date(full_year, month, day) if full_year in _YEARS else None
    return None


@lru_cache(maxsize=1000)
def _month(word: str) -> int:
    """The month that a number, a name or the start of a name stands for, or else 0."""
    if word.isdecimal():
        return int(word)
    plain = unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode()
    months = [number for number, names in enumerate(_MONTHS, 1) if f" {plain}" in f" {names}"]
    return months[0] if len(months) == 1 else 0


def _from_number(text: str) -> date | None:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if not (found := _NUMBER.fullmatch(text)):
        return None
    count, digits = int(found[1]), len(found[1])
    if digits == 5:
        return date(1899, 12, 30) + timedelta(count) if count in _SPREADSHEET_DAYS else None
    day = date(1970, 1, 1) + timedelta(seconds=count if digits <= 10 else count // 1000)
    return day if day.year in _YEARS else None
