"""Rows as CSV or xlsx, in which text stays text even when it looks like a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from patternsmith.errors import UserError

Rows = Iterable[Sequence[str | float]]

_FORMULA_STARTS = ("=", "+", "-", "@")
_MOST_CELL_CHARACTERS = 32_767
_MOST_ROWS = 1_048_576


def as_csv(rows: Rows) -> bytes:
    """With a byte order mark, by which spreadsheets know UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_defused(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(rows):
            if number == _MOST_ROWS:
                raise UserError(f"A sheet holds {_MOST_ROWS:,} rows at most. Download CSV instead.")
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(number, column, cell[:_MOST_CELL_CHARACTERS])
                else:
                    sheet.write_number(number, column, cell)
    return file.getvalue()


def _defused(cell: str | float) -> str | float:
    risky = isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky else cell
