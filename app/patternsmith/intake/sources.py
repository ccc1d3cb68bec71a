"""A document's date of publication, URL and publisher, from the other fields of its record."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from patternsmith.intake.columns import find_column
from patternsmith.intake.text import as_text
from patternsmith.patterns.documents import Source

# Each in order of preference.
_DATE_NAMES = ("published", "publishdate", "publicationdate", "pubdate", "publishedat", "date")
_URL_NAMES = ("url", "link", "articlesourcelink", "sourceurl", "weburl", "permalink")
_PUBLISHER_NAMES = ("publisher", "publication", "outlet", "newspaper")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


def source_from(title: str, fields: dict[str, Any], origin: str = "") -> Source:
    def first_of(usual: Sequence[str]) -> str:
        columns = (find_column(name, list(fields)) for name in usual)
        return next((as_text(fields[column]) for column in columns if column), "")

    published = _date_in(first_of(_DATE_NAMES))
    return Source(
        title, published, first_of(_URL_NAMES), first_of(_PUBLISHER_NAMES), origin, fields
    )


def _date_in(text: str) -> date | None:
    if found := _YEAR_FIRST.match(text):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None
