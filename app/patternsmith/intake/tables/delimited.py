"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from patternsmith.intake import limits
from patternsmith.intake.columns import is_known_name
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.tables.rows import HEAD_ROWS, Row, Table, find_header, records_of
from patternsmith.intake.text import Lines

_SEPARATORS = ",;\t|"
_HEAD_LINES = 1000
_OPENS_WITH_ID = re.compile(r"[^\s\d]*\d\S*\t")
# Empty cells, and the fences around a table that was copied from a chat or a wiki.
_EMPTY_CELLS = re.compile(r'(?:[\r\n \t,;|]++|""|```\w*)++|\Z')


def read_delimited(file: File) -> Iterator[Table]:
    csv.field_size_limit(limits.MAX_LINE_CHARACTERS)
    lines, head = Lines(file.stream, file.source), []
    # The lines are read once here, since every separator is tried on them.
    for _ in range(_HEAD_LINES):
        lines.skip(_EMPTY_CELLS)
        if (line := next(lines, None)) is None:
            break
        head.append(line)
    preferred = "," if file.suffix == ".csv" else "\t"
    separator = max(preferred + _SEPARATORS, key=lambda candidate: _fit(head, candidate))
    grid = _grid(head, separator)
    # A space that opens a cell belongs to the text, unless the header is spaced too.
    spaced = bool(grid) and _is_spaced(grid[find_header(grid) or 0])
    yield Table(file.source, file.name, partial(_records, file, separator, spaced))


def _records(file: File, separator: str, spaced: bool) -> Iterator[Record | Problem]:
    lines = _RowLines(Lines(file.stream, file.source))
    return records_of(_rows(lines, separator, file.source, spaced=spaced))


def _grid(head: Sequence[str], separator: str) -> list[Sequence[str]]:
    found = _rows(_RowLines(None, head), separator, "")
    rows = (row for row in found if isinstance(row, Row) and any(row.cells))
    return [row.cells for row in islice(rows, HEAD_ROWS)]


def _fit(head: Sequence[str], separator: str) -> tuple[int, bool, int]:
    """How well a separator explains the first lines: the column names found, then even rows.

    csv.Sniffer is misled by prose, whose commas outnumber the separators.
    """
    grid = _grid(head, separator)
    position = find_header(grid)
    if not grid or (position is None and all(_is_spaced(row) for row in grid if len(row) > 1)):
        # No header, and any separators are punctuation: one text a line, best left whole.
        return 0, False, sum(len(cells) == 1 for cells in grid)
    header = grid[position or 0]
    even = sum(len(cells) == len(header) for cells in grid)
    return sum(map(is_known_name, header)), len(header) > 1 and 2 * even > len(grid), even


def _is_spaced(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:] if cell)


class _RowLines:
    """Lines that remember what the current row took, so that a broken row can give them back."""

    def __init__(self, lines: Lines | None, waiting: Sequence[str] = ()) -> None:
        self._lines = lines
        self._waiting = deque(waiting)
        self.taken: list[str] = []

    def __iter__(self) -> "_RowLines":
        return self

    def __next__(self) -> str:
        self.taken.append(
            self._waiting.popleft() if self._waiting else next(self._lines or iter(()))
        )
        return self.taken[-1]

    def start_row(self) -> int:
        """Move on to the next row that is not empty, and give the number of its first line."""
        self.taken.clear()
        if self._lines is None:
            return 0
        if not self._waiting:
            self._lines.skip(_EMPTY_CELLS)
        return self._lines.number - len(self._waiting) + 1

    def keep_first(self) -> str:
        self._waiting.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0]


def _rows(
    lines: _RowLines, separator: str, name: str, *, spaced: bool = False
) -> Iterator[Row | Problem]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=spaced)
    while True:
        source = f"{name}, line {lines.start_row()}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        if separator == "\t" and (cells is None or _swallowed_rows(cells, lines.taken)):
            # Many programs write TSV with no quoting at all.
            yield Row(lines.keep_first().rstrip("\r\n").split("\t"), source)
        elif cells is None:
            lines.keep_first()
            yield Problem(
                source, 'A quoted cell is not closed, or holds a quote that is not doubled ("").'
            )
        else:
            yield Row(cells, source)


def _swallowed_rows(cells: Sequence[str], lines: Sequence[str]) -> bool:
    """Whether two stray quotes made one cell out of lines that are each a whole row of TSV."""
    tabs = len(cells) - 1
    return len(lines) > 1 and all(
        line.count("\t") == tabs and _OPENS_WITH_ID.match(line) for line in lines
    )
