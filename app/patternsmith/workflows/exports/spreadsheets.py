"""Rows as CSV or xlsx, in which text stays text even when it looks like a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from patternsmith.errors import UserError

Cell = str | float | date | None
Rows = Iterable[Sequence[Cell]]

_FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_CELL_CHARACTERS = 32_767
_MOST_ROWS = 1_048_576
# Spreadsheets disagree about earlier days, so those are written as text.
_FIRST_DAY = date(1900, 3, 1)
_ROWS_FOR_WIDTHS = 200
_WIDEST = 45


class Inferred(str):
    """Text that the sentence only points to. A sheet shows it in italics."""


def as_csv(rows: Rows) -> Iterator[bytes]:
    """Row by row, after a byte order mark, by which spreadsheets know UTF-8."""
    yield codecs.BOM_UTF8
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_defused, row))
        yield line.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    """The first row is the header, which stays in view and has a filter on each column."""
    from xlsxwriter import Workbook

    file, number = io.BytesIO(), 0
    widths: dict[int, int] = {}
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        styles = ({"bold": True, "bottom": 1}, {"italic": True}, {"num_format": "yyyy-mm-dd"})
        header, italic, day = map(workbook.add_format, styles)
        for number, row in enumerate(rows):
            if number == _MOST_ROWS:
                raise UserError(f"A sheet holds {_MOST_ROWS:,} rows at most. Choose CSV instead.")
            for column, cell in enumerate(row):
                if isinstance(cell, date) and cell >= _FIRST_DAY:
                    sheet.write_datetime(number, column, cell, day)
                elif isinstance(cell, int | float):
                    sheet.write_number(number, column, cell)
                elif cell:
                    style = header if not number else italic if isinstance(cell, Inferred) else None
                    sheet.write_string(number, column, str(cell)[:_MOST_CELL_CHARACTERS], style)
                if number < _ROWS_FOR_WIDTHS:
                    widths[column] = max(widths.get(column, 0), len(str(cell or "")))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 3, _WIDEST))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, max(widths, default=0))
    return file.getvalue()


def _defused(cell: Cell) -> Cell:
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
