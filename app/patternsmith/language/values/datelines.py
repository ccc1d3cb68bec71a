"""Read the dateline or the stamp that says where and when a story was written."""

import re
from datetime import date
from typing import NamedTuple

from patternsmith.language.values.calendar_dates import DAY, Viewpoint, calendar_value, full_year
from patternsmith.language.values.date_words import DateWords, find_date_words

# A dateline comes after the headline, and perhaps after a byline or a caption.
_REACH = 1200
_DASH = r"(?:\s*(?:--+|[–—―]|>>|•)|\s+-(?=\s)|(?<=[).])-|(?<=\)):|(?<=[A-Z]{4})[-:](?=\s))"
_NAME = r"[A-ZÀ-Þ][\w.'’]*(?:[ -][A-ZÀ-Þ][\w.'’]*){0,3}"
# "LIMA, 10 JAN 90 (EFE) --", "NEW YORK, March 3 (Reuters) -", "JACKSON, Miss. -", "Paris (CNN)",
# "MINSK, May 2. /TASS/."
_DATELINE = re.compile(
    rf"(?:^[ \t]*|(?<=[.!?)\]\"”] )(?=[A-Z]{{2}}))(?P<town>{_NAME})(?:/{_NAME})*"
    r"(?P<rest>(?:, ?[\w. ]{2,24}?){0,3}(?:\s*\([^()]{2,90}\)(?:, ?[\w. ]{2,24}?)?){0,2})"
    rf"(?:{_DASH}|(?<=\))(?= ?[A-Z][a-z ])|\. ?/[A-Z]+/\.)",
    re.MULTILINE,
)
_SHORT_YEAR = re.compile(r"\s+(\d\d)\b(?![:.]\d)")
# "Posted: Jan 9, 2016", "Updated 12:22 a.m. ET Thursday", "(@name) January 9, 2016"
_STAMP_BEFORE = re.compile(
    r"(?:\b(?:Posted|Published|Updated?|Modified|POSTED|PUBLISHED|UPDATED?|Date:)"
    r"(?:[\s:,|-]|\b(?:on|at|[AaPp]\.?[Mm]|[A-Z]{2,3}|\d+)\b\.?)*|\(@\w+\)\s*)$"
)
_STAMP_AFTER = re.compile(r"[\s,|@-]*(?:at )?\d\d?:\d\d ?[AP]M")


class Dateline(NamedTuple):
    start: int
    """Where the name of its town starts."""
    town_end: int
    end: int


def find_dateline(text: str) -> Dateline | None:
    for match in _DATELINE.finditer(text, 0, _REACH):
        town, rest = match["town"], match["rest"]
        # A headline has dashes too: "Man Charged - Daily News".
        in_headline = match.start() == 0 and 0 < text.find("\n\n", 0, 200) < match.end() + 80
        if (town.isupper() and len(town) > 2) or "(" in rest or (rest and not in_headline):
            return Dateline(*match.span("town"), match.end())
    return None


def is_stamp(text: str, words: DateWords) -> bool:
    """Whether a date says when the page was posted, and nothing about the story."""
    return bool(
        _STAMP_BEFORE.search(text, max(words.start - 40, 0), words.start)
        or ("year" in words.parts and _STAMP_AFTER.match(text, words.end))
    )


def date_written(text: str, dateline: Dateline | None, published: date | None) -> date | None:
    """The day that "yesterday" counts from.

    A dateline's own day comes first, since a story may be published days after it was filed.
    Then comes the date of publication, and last a stamp near the top.
    """
    for words in find_date_words(text, dateline.start, dateline.end) if dateline else ():
        short = _SHORT_YEAR.match(text, words.end)
        if day := _day(words, Viewpoint(published, year=full_year(short[1]) if short else None)):
            return day
    if published:
        return published
    for words in find_date_words(text, 0, _REACH // 2):
        is_heading = is_stamp(text, words) or _stands_alone(text, words)
        if is_heading and (day := _day(words, Viewpoint(None))):
            return day
    return None


def _stands_alone(text: str, words: DateWords) -> bool:
    before, after = text[: words.start].rstrip(" "), text[words.end : words.end + 9].lstrip(" ")
    return before[-1:] in ("", "\n") and after[:1] in ("\n", "\r")


def _day(words: DateWords, view: Viewpoint) -> date | None:
    value = calendar_value(words, view)
    is_day = value and len(value) == DAY and words.form != "weekday"
    return date.fromisoformat(value) if value and is_day else None
