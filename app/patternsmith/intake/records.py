"""Any file of records, gzipped or not: documents, answer keys and labels alike."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from patternsmith.errors import UserError
from patternsmith.intake.delimited import read_delimited
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File, walk
from patternsmith.intake.json_files import read_json
from patternsmith.intake.limits import LimitError
from patternsmith.intake.tables import Table
from patternsmith.intake.text import storable
from patternsmith.intake.workbooks import read_workbook

__all__ = ["TABLE_READERS", "Record", "read_records", "reporting_failure"]

T = TypeVar("T")

TABLE_READERS: dict[str, Callable[[File], Iterator[Table]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".tab": read_delimited,
    ".xlsx": read_workbook,
    ".xlsm": read_workbook,
    ".xls": read_workbook,
    ".ods": read_workbook,
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
}


def read_records(path: Path) -> Iterator[Record | Problem]:
    """The records of a CSV, TSV, spreadsheet, JSON or JSON Lines file, in order."""
    return (
        item
        for file in walk([path])
        for item in (
            [file] if isinstance(file, Problem) else reporting_failure(_records(file), file)
        )
    )


def _records(file: File) -> Iterator[Record | Problem]:
    if file.suffix not in TABLE_READERS:
        raise UserError(f"This is not a file of records. Use one of {', '.join(TABLE_READERS)}.")
    for table in TABLE_READERS[file.suffix](file):
        yield from table.records


def reporting_failure(items: Iterator[T], file: File) -> Iterator[T | Problem]:
    """Pass on what a reader yields. If the file defeats it, end with a Problem."""
    try:
        yield from items
    except LimitError:
        raise
    except UserError as error:
        yield Problem(file.source, str(error))
    # The format libraries raise errors of every type on a damaged file.
    except Exception as error:
        yield Problem(
            file.source,
            f"It cannot be read as a {file.suffix} file ({storable(str(error))[:200]}). "
            "Check that it opens, and save it again.",
        )
