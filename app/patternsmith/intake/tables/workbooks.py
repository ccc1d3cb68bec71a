"""Spreadsheets: each sheet is a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import IO, Any

from patternsmith.intake import limits
from patternsmith.intake.columns import is_known_name, is_text_name
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.tables.rows import HEAD_ROWS, Row, Table, find_header, records_of
from patternsmith.intake.text import as_text

Sheet = list[tuple[int, Sequence[Any]]]
"""The rows that hold anything, each with its number."""

_NOTES = "This sheet looks like notes, and was not read. If it holds texts, head them with “text”."
_HIDDEN = "This sheet is hidden, and was not read. To import it, unhide it and save the file."
_CELL_PLACE = re.compile(rb"""\sr=["']([A-Z]{1,3})(\d{1,9})["']""")
_FAR_BELOW_ZERO = re.compile(rb"v>-(?:\d{7}|[\d.]+[eE]\+?\d)")
_LONG_REPEAT = re.compile(rb'(number-(?:rows|columns)-repeated=")\d{4,}')
_SMALL_GRID_CELLS = 1_000_000


def read_workbook(file: File) -> Iterator[Table | Problem]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    package = _with_short_gaps(file.read_package())
    sheets: dict[str, Sheet] = {}
    with CalamineWorkbook.from_filelike(package) as workbook:

        def read_grid(name: str) -> Sequence[Sequence[Any]]:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            return sheet.to_python(skip_empty_area=False, empty_as_none=True)

        read_cells = _cell_by_cell(package) if _defeats_calamine(package) else read_grid
        for sheet in workbook.sheets_metadata:
            source = f"{file.source}, sheet {sheet.name}"
            if sheet.visible != SheetVisibleEnum.Visible:
                yield Problem(source, _HIDDEN)
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                sheets[sheet.name] = _filled_rows(iter(read_cells(sheet.name)), source)
    headers = {name: _header(rows) for name, rows in sheets.items() if rows}
    for name, header in headers.items():
        source = f"{file.source}, sheet {name}"
        if _is_notes(header, list(headers.values())):
            yield Problem(source, _NOTES)
        else:
            yield Table(source, f"{file.name}/{name}", partial(_records, sheets[name], source))


def _with_short_gaps(package: IO[bytes]) -> IO[bytes]:
    """An ods file with its far cells drawn closer, since calamine would fill in every gap."""
    if not zipfile.is_zipfile(package) or "content.xml" not in zipfile.ZipFile(package).namelist():
        package.seek(0)
        return package
    copy = io.BytesIO()
    with zipfile.ZipFile(package) as archive, zipfile.ZipFile(copy, "w") as shorter:
        for name in dict.fromkeys(archive.namelist()):
            shorter.writestr(name, _LONG_REPEAT.sub(rb"\g<1>100", archive.read(name)))
    copy.seek(0)
    return copy


def _defeats_calamine(package: IO[bytes]) -> bool:
    """Whether an xlsx file needs the slower reader.

    calamine holds a sheet as a full grid, so one far cell costs gigabytes. It also crashes on
    a date cell that holds a huge negative number.
    """
    if not zipfile.is_zipfile(package):
        return False
    with zipfile.ZipFile(package) as archive:
        for part in archive.infolist():
            width = height = 0
            with archive.open(part) as xml:
                tail = b""
                while block := xml.read(limits.MB):
                    block, tail = tail + block, block[-50:]
                    if places := _CELL_PLACE.findall(block):
                        width = max(width, *map(_column_number, {column for column, _ in places}))
                        height = max(height, *(int(row) for _, row in places))
                    is_sparse = width * height > max(_SMALL_GRID_CELLS, part.file_size // 8)
                    if is_sparse or (places and _FAR_BELOW_ZERO.search(block)):
                        return True
    return False


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _cell_by_cell(package: IO[bytes]) -> Callable[[str], Any]:
    from openpyxl import load_workbook

    # It warns of each feature that it leaves out, and of each date that it gives as an error.
    warnings.filterwarnings("ignore", module="openpyxl")
    workbook = load_workbook(package, read_only=True, data_only=True, keep_links=False)

    def read_cells(name: str) -> Any:
        workbook[name].reset_dimensions()
        return workbook[name].iter_rows(values_only=True)

    return read_cells


def _filled_rows(rows: Iterator[Sequence[Any]], source: str) -> Sheet:
    filled: Sheet = []
    empty_cells = 0
    for number, cells in enumerate(rows, 1):
        empty = cells.count(None) + cells.count("")
        empty_cells += empty or not cells
        limits.check_count(empty_cells, limits.MAX_EMPTY_CELLS, "empty cells", source)
        if empty < len(cells):
            filled.append((number, cells))
    return filled


def _records(sheet: Sheet, source: str) -> Iterator[Record | Problem]:
    return records_of((Row(cells, f"{source}, row {n}") for n, cells in sheet), may_widen=True)


def _header(sheet: Sheet) -> list[str]:
    head = list(islice((cells for _, cells in sheet if any(map(as_text, cells))), HEAD_ROWS))
    position = find_header(head)
    return [] if position is None else list(filter(None, map(as_text, head[position])))


def _is_notes(header: Sequence[str], headers: Sequence[Sequence[str]]) -> bool:
    """Whether a sheet is a cover or a legend beside another that is plainly the table."""
    if any(map(is_known_name, header)):
        return False
    return any(any(map(is_text_name, other)) or len(header) < 2 <= len(other) for other in headers)
