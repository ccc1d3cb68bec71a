"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from patternsmith.intake import limits
from patternsmith.intake.columns import is_known_name
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.tables import HEAD_ROWS, Row, Table, find_header, records_of
from patternsmith.intake.text import open_lines

_SEPARATORS = ",;\t|"
_HEAD_LINES = 1000


def read_delimited(file: File) -> Iterator[Table]:
    csv.field_size_limit(limits.MAX_LINE_CHARACTERS)
    with open_lines(file.stream, file.source) as lines:
        yield Table(file.source, file.name, _records(lines, file))


def _records(lines: Iterator[str], file: File) -> Iterator[Record | Problem]:
    head = list(islice(lines, _HEAD_LINES))
    preferred = "," if file.suffix == ".csv" else "\t"
    separator = max(preferred + _SEPARATORS, key=lambda candidate: _fit(head, candidate))
    yield from records_of(_rows(chain(head, lines), separator, file.source))


def _fit(head: Sequence[str], separator: str) -> tuple[int, float]:
    """How well a separator explains the first lines: the column names found, then even rows.

    csv.Sniffer is misled by prose, whose commas outnumber the separators.
    """
    rows = list(islice(_rows(head, separator, ""), HEAD_ROWS))
    grid = [row.cells for row in rows if isinstance(row, Row) and any(row.cells)]
    if not grid:
        return 0, 0.0
    header = grid[find_header(grid) or 0]
    even = sum(len(cells) == len(header) > 1 for cells in grid)
    return sum(map(is_known_name, header)), even / len(rows)


class _Lines:
    """Lines that remember what the current row took, so that a broken row can give them back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1]

    def keep_first(self) -> str:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0]


def _rows(text: Iterable[str], separator: str, name: str) -> Iterator[Row | Problem]:
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    number = 1
    while True:
        source = f"{name}, line {number}"
        try:
            yield Row(next(reader), source)
        except StopIteration:
            return
        except csv.Error:
            line = lines.keep_first()
            if separator == "\t":  # Many programs write TSV with no quoting at all.
                yield Row(line.rstrip("\r\n").split("\t"), source)
            else:
                yield Problem(
                    source,
                    'A quoted cell is not closed, or holds a quote that is not doubled ("").',
                )
        number += len(lines.taken)
        lines.taken.clear()
