"""Find the words that name a day, a month or a year. `calendar_dates` works out which."""

import re
from collections.abc import Iterator

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
COUNTS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
HOLIDAYS = {
    "new year eve": (12, 31),
    "new year day": (1, 1),
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
}

FULL_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
FULL_WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = rf"(?:(?:{FULL_MONTH})\b|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_ORDINAL = r"(?:st|nd|rd|th)?\b"
_YEAR = r"(?:1[6-9]|20)\d\d\b"
_PART_OF_DAY = "(?:morning|afternoon|evening|night)"
_COUNT = rf"(?:an?|{'|'.join(COUNTS)}|\d{{1,3}})"
_WHICH = "last|next|this(?:~past|~coming)?"
_OF_WEEKDAY = rf"(?:(?P<weekday>{FULL_WEEKDAY})(?:~{_PART_OF_DAY})?,?~(?:the~)?)?"
_OF_YEAR = rf"(?:,?~(?:of~)?(?:(?P<year>{_YEAR})|(?P<which_year>last|this|next)~year))?"


def words_pattern(pattern: str) -> re.Pattern[str]:
    """A pattern that ignores capitals. "~" is any white space, since lines may be wrapped."""
    return re.compile(pattern.replace("~", r"\s+"), re.IGNORECASE)


# The forms of a date, longer ones first.
_FORMS = {
    "iso": rf"(?P<year>{_YEAR})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)",
    "figures": rf"(?P<first>\d\d?)(?:/|[.-](?=\d\d?[.-]\d{{4}}))(?P<second>\d\d?)[/.-]"
    rf"(?P<year>{_YEAR}|\d\d\b)",
    "day_month": rf"{_OF_WEEKDAY}(?P<day>{_DAY}){_ORDINAL}~(?:of~)?(?P<month>{_MONTH}){_OF_YEAR}",
    "month_day": rf"{_OF_WEEKDAY}(?P<month>{_MONTH})\s*(?:the~)?(?P<day>{_DAY}){_ORDINAL}"
    rf"(?![:.,]\d\d\b|,\d{{3}}\b|-year){_OF_YEAR}",
    "weekday": rf"(?:(?P<which>{_WHICH})~)?(?P<weekday>{FULL_WEEKDAY})\b"
    rf"(?:~{_PART_OF_DAY}\b)?(?:~(?:of~)?(?P<which_week>last|next)~week\b)?",
    "month": rf"(?:(?P<which>{_WHICH})~)?(?P<month>{_MONTH}){_OF_YEAR}",
    "year": rf"(?P<year>{_YEAR})(?![-/,.:]\d)",
    "holiday": r"(?P<holiday>new~year['’]?s~(?:eve|day)|christmas~(?:eve|day))\b" + _OF_YEAR,
    "near_day": r"(?:day~before~yesterday|day~after~tomorrow|yesterday|today|tonight|tomorrow"
    rf"|last~(?:night|evening)|this~{_PART_OF_DAY}|(?:minutes|moments)~ago"
    r"|(?:in|over|during)~the~(?:past|last)~few~(?:hours|minutes))\b",
    "period": r"(?P<which>last|next|this(?:~past)?|(?:over|at|during)~the(?=~weekend))"
    r"~(?P<unit>weekend|week|month|year)\b",
    "ago": rf"(?P<count>{_COUNT}|(?:a~)?few|several)~(?P<unit>hour|day|week|month|year)s?~ago\b",
    # These count from the date that the story last gave.
    "same_day": rf"(?:that|the~same|that~same)~(?:day|{_PART_OF_DAY})\b|hours~later\b",
    "next_day": rf"the~(?P<which>next|following|previous)~(?:day|{_PART_OF_DAY})\b",
    "later": rf"(?P<count>{_COUNT})~(?P<unit>day|week|month|year)s?~(?P<which>later|earlier)\b",
}
_FORM_PATTERNS = {form: words_pattern(pattern) for form, pattern in _FORMS.items()}
_ANY_FORM = re.compile(
    r"(?<![\w$£€#/])(?<!\d[.,:-])(?:"
    + "|".join(
        f"(?P<{form}>{re.sub(r'[(][?]P<[a-z_]+>', '(?:', pattern.pattern)})"
        for form, pattern in _FORM_PATTERNS.items()
    )
    + ")",
    re.IGNORECASE,
)
# Every form holds one of these within its first `_LEAD_UP` characters. Looking for them first is
# quicker than trying every form at every word.
_HINT = re.compile(
    r"days?\b|night\b|morning|noon\b|evening|tomorrow|week|month|year|hours?\b|ago\b|christmas"
    rf"|\d\d\d\d|\d[/.-]\d|(?<![a-z]){_MONTH}"
)
_LEAD_UP = 24


class DateWords:
    """One expression, such as "last Friday", with its form and its named parts in lower case."""

    def __init__(self, form: str, match: re.Match[str]) -> None:
        self.form = form
        self.start, self.end = match.span()
        self.text = match[0]
        self.parts = {name: part.lower() for name, part in match.groupdict().items() if part}


def find_date_words(text: str, start: int, end: int) -> Iterator[DateWords]:
    """Whatever has the form of a date. A bare "May" or "2008" may still be something else."""
    if not (hint := _HINT.search(text[start:end].lower())):
        return
    for found in _ANY_FORM.finditer(text, start + max(hint.start() - _LEAD_UP, 0), end):
        form = found.lastgroup or ""
        if match := _FORM_PATTERNS[form].match(text, found.start(), end):
            yield DateWords(form, match)
