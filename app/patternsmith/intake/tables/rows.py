"""Rows of cells to records: find the header under any title, and name the columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any

from patternsmith.intake import limits
from patternsmith.intake.columns import is_id_name, is_known_name
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.text import as_text, storable_value

HEAD_ROWS = 50
_LONGEST_COLUMN_NAME = 80
# A number, a date, a sentence, or five words that are not a form's question.
_VALUE = re.compile(r"[\d\W]+|.*\w \w.* .*[.!][\"'”]?|(\S+\s+){4,}\S*[^\s?:)]", re.DOTALL)
# "2023", "2023-24", "01/2023" or "2023-01-31".
_PERIOD = re.compile(r"(\d\d?[-/.]){0,2}(19|20)\d\d([-/–.]\d{1,4}){0,2}( 00:00:00)?")
_WHOLE_NUMBER = re.compile(r"\A(\d+)\.0\Z")


@dataclass(frozen=True)
class Row:
    cells: Sequence[Any]
    source: str


@dataclass(frozen=True)
class Table:
    """A file of records, or one sheet of a workbook. Ids are made from `name` where needed."""

    source: str
    name: str
    records: Callable[[], Iterator[Record | Problem]]
    """Each call starts again from the top."""

    def named_records(self) -> Iterator[tuple[str, Record | Problem]]:
        """Each record after the id that it gets if it has none of its own.

        Records are counted, not lines, so that blank lines and titles leave the ids as they are.
        """
        return ((f"{self.name}#{n}", record) for n, record in enumerate(self.records(), 1))


def records_of(
    rows: Iterable[Row | Problem], *, may_widen: bool = False
) -> Iterator[Record | Problem]:
    """A cell beyond the header is a column of its own if `may_widen`, and else breaks its row."""
    filled = _only(lambda row: bool(_filled(row.cells)), rows)
    head = list(islice(filled, HEAD_ROWS))
    grid = [row for row in head if isinstance(row, Row)]
    position = find_header([row.cells for row in grid])
    if position is None:
        header: Sequence[Any] = [""] * max((len(row.cells) for row in grid), default=0)
    else:
        header = grid[position].cells
        above = grid[: position + 1]
        head = [row for row in head if row not in above]
    names, headings = _column_names(header), _filled(header)
    # Joined exports repeat their header.
    for row in _only(lambda row: _filled(row.cells) != headings, chain(head, filled)):
        if isinstance(row, Problem):
            yield row
            continue
        if may_widen and len(row.cells) > len(names):
            names += _column_names([""] * len(row.cells))[len(names) :]
        yield _record(row, names, header)


def _only(
    is_wanted: Callable[[Row], bool], rows: Iterable[Row | Problem]
) -> Iterator[Row | Problem]:
    kept = 0
    for number, row in enumerate(rows, 1):
        if isinstance(row, Problem) or is_wanted(row):
            kept += 1
            yield row
        else:
            limits.check_useless_rows(number - kept, kept, row.source.rpartition(", ")[0])


def find_header(grid: Sequence[Sequence[Any]]) -> int | None:
    """The position of the header among a table's first rows, or None if it starts with data."""
    rows = [_filled(_with_periods_named(cells, grid[n + 1 :])) for n, cells in enumerate(grid)]
    if not rows:
        return None
    usual_width = Counter(map(len, rows)).most_common(1)[0][0]
    for position, cells in enumerate(rows):
        if _names_columns(cells) and sum(map(is_known_name, cells)) >= min(2, usual_width):
            return position
        if len(cells) > 2 and len(cells) >= usual_width:
            break
    for position, cells in enumerate(rows):
        if any(map(is_known_name, cells)) and _names_columns(cells):
            return position
        if len(cells) >= usual_width or len(cells) > 2:
            return position if not any(map(_is_value, cells)) else None
    return None


def _with_periods_named(cells: Sequence[Any], below: Sequence[Sequence[Any]]) -> list[Any]:
    """A year or date above a column of something else is that column's name, not a value."""

    def is_period(cell: Any) -> bool:
        return bool(_PERIOD.fullmatch(as_text(storable_value(cell))))

    def heads_others(column: int) -> bool:
        periods = sum(is_period(row[column]) for row in below if column < len(row))
        return 2 * periods < len(below)

    return ["period" if is_period(c) and heads_others(n) else c for n, c in enumerate(cells)]


def _names_columns(cells: Sequence[str]) -> bool:
    return sum(map(_is_value, cells)) < sum(map(is_known_name, cells)) + len(cells) // 3


def _is_value(cell: str) -> bool:
    return len(cell) > _LONGEST_COLUMN_NAME or (cell != "#" and bool(_VALUE.fullmatch(cell)))


def _filled(cells: Sequence[Any]) -> list[str]:
    return [text for cell in cells if cell is not None and (text := as_text(cell))]


def _column_names(header: Sequence[Any]) -> list[str]:
    names = []
    seen: Counter[str] = Counter()
    for number, cell in enumerate(header, 1):
        name = " ".join(as_text(storable_value(cell)).split()) or f"column {number}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _record(row: Row, names: Sequence[str], header: Sequence[Any]) -> Record | Problem:
    if _filled(row.cells[len(names) :]):
        return Problem(
            row.source,
            f"The row has {len(row.cells)} cells but the table has {len(names)} columns. "
            "Put quotes around a text that holds the separator.",
        )
    width = min(len(names), max(len(header), len(row.cells)))
    fields = {
        name: _cell_value(cell, name)
        for name, heading, cell in zip_longest(names[:width], header, row.cells[:width])
        if as_text(heading) or as_text(cell)
    }
    return Record(fields, row.source)


def _cell_value(cell: Any, column: str) -> Any:
    # pandas writes a column of whole numbers as 7.0 once one of them is missing.
    if isinstance(cell, str) and cell.endswith(".0") and is_id_name(column):
        cell = _WHOLE_NUMBER.sub(r"\1", cell)
    return "" if cell is None else storable_value(cell)
