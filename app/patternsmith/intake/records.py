"""Any file of records, packed or not: answer keys and labels."""

from collections.abc import Iterator
from pathlib import Path

from patternsmith.errors import UserError
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.formats import TABLE_READERS, format_of, reporting_failure
from patternsmith.intake.walking import walk


def read_records(path: Path) -> Iterator[Record | Problem]:
    """The records of every table in the file, in order. Hidden sheets and notes are passed over."""
    return (record for _, record in read_named_records(path))


def read_named_records(path: Path) -> Iterator[tuple[str, Record | Problem]]:
    """Each record, after the id that an import gives it if it has none of its own."""
    for file in walk([path]):
        for item in [file] if isinstance(file, Problem) else reporting_failure(_named(file), file):
            yield ("", item) if isinstance(item, Problem) else item


def _named(file: File) -> Iterator[tuple[str, Record | Problem]]:
    if file.suffix not in TABLE_READERS:
        raise UserError(f"This is not a file of records. Use one of {', '.join(TABLE_READERS)}.")
    for table in TABLE_READERS[format_of(file)](file):
        if not isinstance(table, Problem):
            yield from table.named_records()
