"""Spreadsheets: each sheet is a table."""

from collections.abc import Iterator, Sequence
from typing import Any

from patternsmith.intake.columns import is_known_name, is_text_name
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File
from patternsmith.intake.tables import HEAD_ROWS, Row, Table, find_header, records_of
from patternsmith.intake.text import as_text

_NOTES = "This sheet looks like notes, and was not read. If it holds texts, head them with “text”."


def read_workbook(file: File) -> Iterator[Table]:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_filelike(file.read_package()) as workbook:
        grids = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in workbook.sheet_names
        }
    headers = {name: _header(grid) for name, grid in grids.items() if grid}
    notes = [name for name, header in headers.items() if _is_notes(header, list(headers.values()))]
    for name in headers:
        source = f"{file.source}, sheet {name}"
        if name in notes:
            yield Table(source, file.name, iter([Problem(source, _NOTES)]))
            continue
        rows = (Row(cells, f"{source}, row {n}") for n, cells in enumerate(grids[name], 1))
        yield Table(source, f"{file.name}/{name}", records_of(rows))


def _header(grid: Sequence[Sequence[Any]]) -> list[str]:
    head = [cells for cells in grid[: 2 * HEAD_ROWS] if any(map(as_text, cells))]
    position = find_header(head)
    return [] if position is None else list(filter(None, map(as_text, head[position])))


def _is_notes(header: Sequence[str], headers: Sequence[Sequence[str]]) -> bool:
    """Whether a sheet is a cover or a legend beside another that is plainly the table."""
    if any(map(is_known_name, header)):
        return False
    return any(any(map(is_text_name, other)) or len(header) < 2 <= len(other) for other in headers)
