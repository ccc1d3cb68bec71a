"""RIS, the references that ProQuest, Scopus, Zotero and EndNote export."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from patternsmith.intake.dates import read_date
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.tables.rows import Table
from patternsmith.intake.text import Lines, storable_value

_TAGGED = re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–](?:\s|$)(.*)")
_BLANK = re.compile(r"\s*")
# Each column, with the tags that may hold it in order of preference.
_COLUMNS = {
    "id": ("DO", "AN"),
    "title": ("TI", "T1"),
    "text": ("AB", "N2"),
    "publication": ("JF", "T2", "JO", "JA", "PB"),
    "url": ("UR", "L2"),
}
_DATE_TAGS = ("DA", "Y1", "PY")


def read_ris(file: File) -> Iterator[Table]:
    yield Table(file.source, file.name, partial(_records, file))


def _records(file: File) -> Iterator[Record | Problem]:
    lines = Lines(file.stream, file.source)
    tags: dict[str, list[str]] = defaultdict(list)
    tag = source = ""
    for line in lines:
        if found := _TAGGED.match(line.strip()):
            tag = found[1]
            if tag in ("TY", "ER") and tags:
                yield Record(_fields(tags), source)
                tags.clear()
            if tag != "ER":
                source = source if tags else f"{file.source}, line {lines.number}"
                tags[tag].append(found[2].strip())
        elif not line.strip():
            lines.skip(_BLANK)
        elif tags:
            tags[tag].append(line.strip())
    if tags:
        yield Record(_fields(tags), source)


def _fields(tags: dict[str, list[str]]) -> dict[str, str]:
    others = {tag: "\n".join(values).strip() for tag, values in tags.items()}
    fields = {
        column: next((others.pop(tag) for tag in choices if others.get(tag)), "")
        for column, choices in _COLUMNS.items()
    }
    fields["title"] = " ".join(fields["title"].split())
    # Some give the day and the month in one tag, and the year in another.
    dates = [others.get(tag, "") for tag in _DATE_TAGS]
    day = next(filter(None, map(read_date, [*dates, f"{dates[0]} {dates[-1]}"])), "")
    result: dict[str, str] = storable_value(fields | {"published": day} | others)
    return result
