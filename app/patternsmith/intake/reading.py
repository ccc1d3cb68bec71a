"""Files, folders and archives to documents."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from patternsmith.intake import limits
from patternsmith.intake.columns import find_column, flatten, text_in
from patternsmith.intake.documents import GUESS, ChoiceError, Columns, Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.formats import PROSE_READERS, TABLE_READERS, format_of, reporting_failure
from patternsmith.intake.layouts import Layout, layout_of
from patternsmith.intake.news.exports import looks_like_export, split_export
from patternsmith.intake.news.nexis_uni import is_result_list
from patternsmith.intake.prose.article import Article
from patternsmith.intake.prose.pages import without_markup
from patternsmith.intake.sources import source_in
from patternsmith.intake.tables.rows import Table
from patternsmith.intake.text import as_text, storable, storable_value
from patternsmith.intake.walking import walk
from patternsmith.patterns.documents import Document

_UNKNOWN_EXPORT = (
    "This looks like a news archive's export, but its articles have no headers of a known layout, "
    "so it is one document. Export it again with the full text and the default fields."
)


def read_documents(paths: Sequence[Path], columns: Columns = GUESS) -> Iterator[Document | Problem]:
    """Stream every document under `paths`, and a Problem for whatever could not be one.

    Raises UserError for a missing path, for input past a limit, for dates that could go either
    way, and for a file given by name whose columns are in doubt. Inside a folder or archive such a
    file is a Problem.
    """
    return (item for file in walk(paths) for item in _documents(file, columns))


def estimate_size(
    paths: Sequence[Path],
    columns: Columns = GUESS,
    show: Callable[[Document], None] = lambda _: None,
) -> int:
    """About how many documents there are. Raises as `read_documents` would, but sooner.

    `show` is called with each document that is read for the count.
    """
    total = 0
    for file in walk(paths):
        if isinstance(file, File) and file.suffix == ".pdf":
            total += 1  # Too slow to open twice.
            continue
        for item in _documents(file, columns):
            if isinstance(item, Document):
                total += 1
                show(item)
    return total


def _documents(file: File | Problem, columns: Columns) -> Iterator[Document | Problem]:
    doubts: list[tuple[str, ChoiceError]] = []
    has_clear_table = False
    counts: Counter[type] = Counter()
    for item in read_file(file, columns):
        if not isinstance(item, Layout):
            counts[type(item)] += 1
            limits.check_useless_rows(counts[Problem], counts[Document], file.source)
            yield item
        elif item.doubt is None:
            has_clear_table = True
        elif item.doubt.choice == "date_order":
            raise ChoiceError(f"{item.source}: {item.doubt}", item.doubt.choice)
        else:
            doubts.append((item.source, item.doubt))
    for source, doubt in doubts:
        if not has_clear_table and isinstance(file, File) and file.given_by_name:
            raise ChoiceError(f"{source}: {doubt}", doubt.choice)
        yield Problem(source, f"{doubt} Nothing was read from it.")


def read_file(
    file: File | Problem, columns: Columns, most_rows: int | None = None
) -> Iterator[Document | Problem | Layout]:
    """One file's documents and problems, with each table's Layout ahead of them.

    With `most_rows`, the reading of each table ends there.
    """
    if isinstance(file, Problem):
        yield file
    else:
        yield from reporting_failure(_read(file, columns, most_rows), file)


def _read(
    file: File, columns: Columns, most_rows: int | None
) -> Iterator[Document | Problem | Layout]:
    name, is_empty = format_of(file), True
    if name in PROSE_READERS:
        items: Iterator[Document | Problem | Layout] = _read_prose(file, name)
    else:
        items = _read_tables(TABLE_READERS[name](file), columns, most_rows)
    for item in items:
        is_empty = False
        yield item
    if is_empty:
        yield Problem(file.source, "The file holds no records.")


def _read_prose(file: File, format_name: str) -> Iterator[Document | Problem]:
    for item in PROSE_READERS[format_name](file):
        if isinstance(item, Problem):
            yield item
            continue
        name, origin = item.id or file.name, item.source.origin or file.source
        articles = split_export(item.unabridged or item.text)
        if not articles and is_result_list(item.text):
            yield Problem(origin, "This is Nexis's list of headlines, and was left out.")
        elif not articles:
            if looks_like_export(item.text):
                yield Problem(origin, _UNKNOWN_EXPORT)
            yield _from_article(item, name, origin)
        for number, article in enumerate(articles, 1):
            made_up_id = name if len(articles) == 1 else f"{name}#{number}"
            yield _from_article(article, article.id or made_up_id, f"{origin}, article {number}")


def _from_article(article: Article, document_id: str, origin: str) -> Document | Problem:
    limits.check_document(article.text, origin)
    given = article.source
    source = replace(
        given,
        title=storable(given.title.strip()),
        url=storable(given.url),
        publisher=storable(given.publisher),
        origin=origin,
        columns=storable_value(given.columns),
    )
    return _checked(Document(document_id, storable(article.text), source))


def _read_tables(
    tables: Iterator[Table | Problem], choices: Columns, most_rows: int | None
) -> Iterator[Document | Problem | Layout]:
    for table in tables:
        if isinstance(table, Problem):
            yield table
            continue
        layout = layout_of(table, choices, quickly=most_rows is not None)
        if layout:
            yield layout
        if layout and layout.columns.left_out:
            yield Problem(table.source, "It was left out, as you chose.")
        elif not (layout and layout.doubt):
            yield from _read_table(table, layout, most_rows)


def _read_table(
    table: Table, layout: Layout | None, most_rows: int | None
) -> Iterator[Document | Problem]:
    columns = layout.columns if layout else Columns(text="text")
    undated, example = 0, ""
    for made_up_id, record in islice(table.named_records(), most_rows):
        if isinstance(record, Problem):
            yield record
            continue
        fields = flatten(record.fields) if layout and layout.is_nested else record.fields
        item = _from_record(Record(fields, record.source), columns, made_up_id)
        yield item
        if isinstance(item, Document) and columns.date and not item.source.published:
            cell = as_text(flatten(fields).get(columns.date))
            undated += bool(cell)
            example = example or (cell and f'"{cell[:40]}" in {record.source}')
    if undated:
        yield Problem(
            table.source,
            f'"{columns.date}" is not a whole, clear date in {undated:,} of the rows, such as '
            f"{example}. Those documents were kept, without a date.",
        )


def _from_record(record: Record, columns: Columns, made_up_id: str) -> Document | Problem:
    names = list(record.fields)
    text_name, id_name, title_name = used = [
        find_column(name, names) if name else None
        for name in (columns.text, columns.id, columns.title)
    ]
    if text_name is None:
        return Problem(record.source, f'The record has no field "{columns.text}".')
    value = record.fields[text_name]
    text = text_in("" if value is None else value)
    if text is None:
        return Problem(record.source, f'"{text_name}" holds {as_text(value)[:40]}, not a text.')
    own_id = as_text(record.fields[id_name]) if id_name else ""
    title = without_markup(as_text(record.fields[title_name]), record.source) if title_name else ""
    others = {name: value for name, value in record.fields.items() if name not in used}
    # One column may serve twice, as when the URL is also the id.
    source = replace(source_in(record.fields, columns, title, record.source), columns=others)
    return _checked(Document(own_id or made_up_id, without_markup(text, record.source), source))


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
