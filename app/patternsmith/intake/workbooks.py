"""Spreadsheets: each sheet is a table."""

from collections.abc import Iterator

from patternsmith.intake.files import File
from patternsmith.intake.tables import Row, Table, records_of


def read_workbook(file: File) -> Iterator[Table]:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_filelike(file.read_package()) as workbook:
        for position, name in enumerate(workbook.sheet_names):
            grid = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            source = f"{file.source}, sheet {name}"
            rows = (Row(cells, f"{source}, row {number}") for number, cells in enumerate(grid, 1))
            yield Table(source, f"{file.name}/{name}" if position else file.name, records_of(rows))
