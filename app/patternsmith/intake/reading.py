"""Files, folders and archives to documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from patternsmith.errors import UserError
from patternsmith.intake import limits
from patternsmith.intake.columns import (
    column_names,
    find_column,
    flatten,
    guess_columns,
    has_text_field,
    settle_columns,
    text_in,
)
from patternsmith.intake.documents import GUESS, Columns, Problem, Record
from patternsmith.intake.files import File, walk
from patternsmith.intake.prose import PROSE_READERS
from patternsmith.intake.records import TABLE_READERS, reporting_failure
from patternsmith.intake.sources import source_from
from patternsmith.intake.tables import Table
from patternsmith.intake.text import as_text, storable
from patternsmith.patterns.documents import Document, Source

_SAMPLE_RECORDS = 200
_FORMATS = "text, Markdown, CSV, TSV, xlsx, JSON, JSON Lines, HTML, docx or PDF"


@dataclass(frozen=True)
class Layout:
    """How a table is about to be read. With a `doubt`, it cannot be until the user chooses."""

    names: list[str]
    columns: Columns
    doubt: Problem | None


def read_documents(paths: Sequence[Path], columns: Columns = GUESS) -> Iterator[Document | Problem]:
    """Stream every document under `paths`, and a Problem for whatever could not be one.

    Raises UserError for a missing path, for input past a limit, and for a file given by name whose
    text column is in doubt. Inside a folder or archive such a file is a Problem.
    """
    return (item for file in walk(paths) for item in _documents(file, columns))


def estimate_size(paths: Sequence[Path], columns: Columns = GUESS) -> int:
    """About how many documents there are. Raises as `read_documents` would, but sooner."""
    total = 0
    for file in walk(paths):
        if isinstance(file, File) and file.suffix in {".pdf", ".docx"}:
            total += 1  # Too slow to open twice.
        else:
            total += sum(isinstance(item, Document) for item in _documents(file, columns))
    return total


def _documents(file: File | Problem, columns: Columns) -> Iterator[Document | Problem]:
    layouts = []
    for item in read_file(file, columns):
        if isinstance(item, Layout):
            layouts.append(item)
        else:
            yield item
    doubts = [layout.doubt for layout in layouts if layout.doubt]
    if doubts and len(doubts) == len(layouts) and isinstance(file, File) and file.given_by_name:
        raise UserError(str(doubts[0]))
    yield from doubts


def read_file(file: File | Problem, columns: Columns) -> Iterator[Document | Problem | Layout]:
    """One file's documents and problems, with each table's Layout ahead of them."""
    if isinstance(file, Problem):
        yield file
    elif file.suffix in TABLE_READERS:
        yield from reporting_failure(_read_tables(file, columns), file)
    # Archives of news often number their stories: "wsj.0001".
    elif file.suffix in PROSE_READERS or file.suffix[1:].isdigit():
        yield from reporting_failure(_read_prose(file), file)
    else:
        yield Problem(file.source, f"{file.suffix} files are not read. Save it as {_FORMATS}.")


def _read_prose(file: File) -> Iterator[Document | Problem]:
    prose = PROSE_READERS.get(file.suffix, PROSE_READERS[".txt"])(file)
    if prose.warning:
        yield Problem(file.source, prose.warning)
    title = storable(prose.title.strip())
    yield _checked(Document(file.name, storable(prose.text), Source(title, origin=file.source)))


def _read_tables(file: File, columns: Columns) -> Iterator[Document | Problem | Layout]:
    empty = True
    for table in TABLE_READERS[file.suffix](file):
        for item in _read_table(table, columns):
            empty = False
            yield item
    if empty:
        yield Problem(file.source, "The file holds no records.")


def _read_table(table: Table, chosen: Columns) -> Iterator[Document | Problem | Layout]:
    head = list(islice(table.records, _SAMPLE_RECORDS))
    records: Iterator[Record | Problem] = chain(head, table.records)
    if _text_is_nested(head, chosen):
        head, records = list(map(_flattened, head)), map(_flattened, records)
    columns = chosen
    if sample := [record for record in head if isinstance(record, Record)]:
        try:
            columns = settle_columns(sample, chosen)
        except UserError as error:
            doubt = Problem(table.source, str(error))
            yield Layout(column_names(sample), guess_columns(sample, chosen), doubt)
            return
        yield Layout(column_names(sample), columns, None)
    # Records are counted, not lines, so that blank lines and titles leave the ids as they are.
    for number, record in enumerate(records, 1):
        if isinstance(record, Problem):
            yield record
        else:
            yield _from_record(record, columns, f"{table.name}#{number}")


def _text_is_nested(head: Sequence[Record | Problem], chosen: Columns) -> bool:
    named = any("." in (name or "") for name in (chosen.text, chosen.id, chosen.title))
    return named or not any(isinstance(r, Record) and has_text_field(r.fields) for r in head)


def _flattened(record: Record | Problem) -> Record | Problem:
    return record if isinstance(record, Problem) else Record(flatten(record.fields), record.source)


def _from_record(record: Record, columns: Columns, default_id: str) -> Document | Problem:
    names = list(record.fields)
    text_name, id_name, title_name = used = [
        find_column(name, names) if name else None
        for name in (columns.text, columns.id, columns.title)
    ]
    if text_name is None:
        return Problem(record.source, f'The record has no field "{columns.text or "text"}".')
    value = record.fields[text_name]
    text = text_in("" if value is None else value)
    if text is None:
        return Problem(record.source, f'"{text_name}" holds {as_text(value)[:40]}, not a text.')
    own_id = as_text(record.fields[id_name]) if id_name else ""
    title = as_text(record.fields[title_name]) if title_name else ""
    metadata = {name: value for name, value in record.fields.items() if name not in used}
    return _checked(
        Document(own_id or default_id, text, source_from(title, metadata, record.source))
    )


def _checked(document: Document) -> Document | Problem:
    limits.check_document(document.text, document.source.origin)
    if len(document.id) > limits.MAX_ID_CHARACTERS:
        return Problem(
            document.source.origin,
            f"The id is longer than {limits.MAX_ID_CHARACTERS} characters. "
            "Shorten it, or choose another id column.",
        )
    if not document.text.strip():
        return Problem(document.source.origin, f'The text of "{document.id}" is empty.')
    return document
