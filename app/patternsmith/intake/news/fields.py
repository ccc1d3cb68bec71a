"""What the layouts of news archives share: lines of dates, copyright notices and named fields."""

import re
from collections.abc import Iterable
from datetime import date

from patternsmith.intake.dates import read_date
from patternsmith.intake.prose.article import Article, join_broken_words
from patternsmith.intake.sources import web_address
from patternsmith.patterns.documents import Source

COPYRIGHT = re.compile(r"\s*(?:copyright\b|©|\(c\)|all rights reserved)", re.IGNORECASE)
COVER = re.compile(
    r"^[^\S\n]*(?:Download Request|Time Of Request|Job Number|Client/Matter|"
    r"Search Terms|Auftragsnummer)",
    re.MULTILINE | re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"\s[a-z]+\s\w+[.!](?!\S)")
# A date line opens with its date, or with a weekday and then the date.
_OPENS_WITH_DATE = re.compile(r"(?:[^\W\d]+(?:-feira)?[,.]?\s+){0,2}\d")
_LONGEST_DATE_LINE = 120


def date_of(line: str) -> date | None:
    line = one_line(line)
    return read_date(line) if is_date_line(line) else None


def is_date_line(line: str) -> bool:
    """Whether it gives a day or, as a magazine does, a month and a year."""
    line = one_line(line)
    if len(line) > _LONGEST_DATE_LINE or not _OPENS_WITH_DATE.match(line) or COPYRIGHT.match(line):
        return False
    return bool(read_date(line, "dmy") or read_date(f"1 {line}"))


def one_line(text: str) -> str:
    return " ".join(text.split())


def blocks_of(text: str) -> list[str]:
    """The paragraphs: the runs of lines between blank ones or, if there are none, the lines."""
    lines = "\n".join(line.strip() for line in text.strip().splitlines())
    return [block for block in re.split(r"\n{2,}" if "\n\n" in lines else "\n", lines) if block]


def notes_in(text: str) -> list[Article]:
    """What stands ahead of the first article, if it is somebody's writing and not a cover page."""
    is_prose = len(_SENTENCE_END.findall(text)) > 1 and not COVER.search(text)
    return [Article(text.strip())] if is_prose else []


def article(
    body: Iterable[str],
    title: str,
    published: date | None,
    publisher: str,
    fields: dict[str, str],
    own_id: str = "",
) -> Article:
    url = web_address(fields.get("URL") or fields.get("Url") or "")
    source = Source(one_line(title), published, url, one_line(publisher), columns=fields)
    return Article(join_broken_words("\n\n".join(body).strip()), source, own_id)
