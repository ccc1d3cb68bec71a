"""A document's date of publication, URL and publisher, from the fields that come with it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from patternsmith.errors import UserError
from patternsmith.intake.columns import flatten, normal_name
from patternsmith.intake.dates import read_date
from patternsmith.intake.documents import GUESS, Columns
from patternsmith.intake.text import as_text
from patternsmith.patterns.documents import Source

# Each in order of preference, without case, spacing or punctuation.
_DATE_NAMES = (
    *("published", "publishdate", "publisheddate", "publicationdate", "datepublished", "pubdate"),
    *("publishedat", "publishedon", "publishedtime", "publishtime", "dateofpublication"),
    *("datepublish", "webpublicationdate", "articledate", "storydate", "newsdate", "issuedate"),
    *("date", "datetime", "datum", "fecha", "posted", "postedat", "postdate", "dateposted"),
    *("createdat", "createdutc"),
)
_URL_NAMES = (
    *("url", "articleurl", "storyurl", "canonicalurl", "weburl", "link", "articlelink"),
    *("permalink", "sourceurl", "sourcelink", "articlesourcelink", "href", "uri", "source"),
)
_PUBLISHER_NAMES = (
    *("publication", "publicationname", "publicationtitle", "pubtitle", "newspaper", "outlet"),
    *("newsoutlet", "mediaoutlet", "medianame", "publisher", "publishername", "journal"),
    *("sourcename", "newssource", "sitename", "source", "sourcedomain", "domain"),
)
# The fields under which JSON exports group a record's own details.
_GROUP = re.compile(r"^(?:meta|metadata|fields|attributes|info|_source)\.")
_URL = re.compile(r"(?:https?://|(?P<bare>www\.))[^\s\x00-\x1f]+", re.IGNORECASE)


def source_from(title: str, fields: dict[str, Any], origin: str = "") -> Source:
    """The source of a record that stands alone. A date that could go either way is left out."""
    return source_in(fields, guess_source_columns([fields], GUESS), title, origin)


def source_in(fields: dict[str, Any], columns: Columns, title: str, origin: str) -> Source:
    """The source of a record whose columns are settled."""
    flat = flatten(fields)
    published, url, publisher = (
        as_text(flat.get(name)) if name else ""
        for name in (columns.date, columns.url, columns.publisher)
    )
    day = read_date(published, columns.date_order)
    return Source(title, day, web_address(url), publisher, origin, fields)


def guess_source_columns(sample: Sequence[dict[str, Any]], columns: Columns) -> Columns:
    """Fill in those left open, each with a column of a usual name whose values suit it."""
    records = [flatten(fields) for fields in sample]
    taken = (columns.text, columns.id, columns.title)
    names = [name for name in dict.fromkeys(n for r in records for n in r) if name not in taken]

    def guess(usual: Sequence[str], suits: Callable[[str], object]) -> str | None:
        named = sorted((usual.index(_plain(name)), name) for name in names if _plain(name) in usual)
        for _, name in named:
            values = (record.get(name) for record in records)
            if any(suits(as_text(value)) for value in values if not isinstance(value, list)):
                return name
        return None

    if columns.date is None:
        # Failing whole dates, one that holds digits is taken, so that its cells are reported.
        dated = guess(_DATE_NAMES, _is_date) or guess(_DATE_NAMES, re.compile(r"\d\d").search)
        columns = replace(columns, date=dated)
    if columns.url is None:
        columns = replace(columns, url=guess(_URL_NAMES, web_address))
    if columns.publisher is None:
        columns = replace(columns, publisher=guess(_PUBLISHER_NAMES, _is_name))
    return columns


def day_of_publication(given: date | str | None) -> date | None:
    if isinstance(given, datetime):
        return given.date()
    if not isinstance(given, str):
        return given
    if (day := read_date(given)) is None and given.strip():
        raise UserError(f'"{given[:60]}" is not a date beyond doubt. Write it as 2017-03-07.')
    return day


def web_address(text: str) -> str:
    """The text if it is the address of a web page, and so safe to link to, or else nothing."""
    found = _URL.match(text.strip().strip("<>"))
    return ("https://" if found["bare"] else "") + found[0] if found else ""


@lru_cache(maxsize=1000)
def _plain(name: str) -> str:
    return normal_name(_GROUP.sub("", name))


def _is_date(text: str) -> bool:
    return bool(read_date(text, "dmy"))


def _is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and not web_address(text)
