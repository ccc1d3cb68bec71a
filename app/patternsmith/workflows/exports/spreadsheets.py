"""Rows as CSV or xlsx, in which text stays text even when it looks like a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from patternsmith.errors import UserError

Rows = Iterable[Sequence[str | float]]

_FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_CELL_CHARACTERS = 32_767
_MOST_ROWS = 1_048_576


def as_csv(rows: Rows) -> Iterator[bytes]:
    """Row by row, after a byte order mark, by which spreadsheets know UTF-8."""
    yield codecs.BOM_UTF8
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_defused, row))
        yield line.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            if number == _MOST_ROWS:
                raise UserError(f"A sheet holds {_MOST_ROWS:,} rows at most. Choose CSV instead.")
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell[:_MOST_CELL_CHARACTERS])
                else:
                    sheet.write_number(number, column, cell)
    return file.getvalue()


def _defused(cell: str | float) -> str | float:
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
