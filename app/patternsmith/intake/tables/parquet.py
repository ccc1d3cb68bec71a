"""Parquet, read a few rows at a time."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.limits import MB, Allowance
from patternsmith.intake.tables.rows import Table
from patternsmith.intake.text import storable_value

# A row or value that repeats takes almost no room in the file, so each counts as this many bytes.
_ROW_BYTES, _VALUE_BYTES = 512, 16
_MOST_ROWS_AT_ONCE = 256
_BATCH_BYTES = 16 * MB


def read_parquet(file: File) -> Iterator[Table]:
    from pyarrow.parquet import ParquetFile

    metadata = ParquetFile(file.stream).metadata
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = [group.column(n) for group in groups for n in range(group.num_columns)]
    file.allowance.spend(
        metadata.num_rows * _ROW_BYTES
        + sum(chunk.total_uncompressed_size + chunk.num_values * _VALUE_BYTES for chunk in chunks)
    )
    # One value may fill its chunk and be repeated in every row.
    largest = max((chunk.total_uncompressed_size for chunk in chunks), default=1)
    rows_at_once = min(_MOST_ROWS_AT_ONCE, max(1, _BATCH_BYTES // max(1, largest)))
    yield Table(file.source, file.name, partial(_records, file, rows_at_once))


def _records(file: File, rows_at_once: int) -> Iterator[Record | Problem]:
    from pyarrow.parquet import ParquetFile

    allowance, number = Allowance(file.source, file.size), 0
    for batch in ParquetFile(file.stream).iter_batches(rows_at_once, use_threads=False):
        columns = list(map(_plain, batch.columns))
        allowance.spend(sum(column.nbytes for column in columns))
        for values in zip(*(column.to_pylist() for column in columns), strict=True):
            number += 1
            if any(value not in (None, "") for value in values):
                fields = storable_value(dict(zip(batch.schema.names, values, strict=True)))
                yield Record(fields, f"{file.source}, row {number}")


def _plain(column: Any) -> Any:
    import pyarrow

    if pyarrow.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    # As text, a time needs no pandas for its nanoseconds, and a year out of range raises nothing.
    is_time = pyarrow.types.is_timestamp(column.type) or pyarrow.types.is_date(column.type)
    return column.cast(pyarrow.string()) if is_time else column
