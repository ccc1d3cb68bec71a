"""How a table is to be read: its columns, chosen or guessed, and what is still in doubt."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from patternsmith.intake.columns import (
    column_names,
    find_column,
    flatten,
    guess_columns,
    has_text_field,
)
from patternsmith.intake.dates import column_order, needs_order, read_date
from patternsmith.intake.documents import COLUMN_KINDS, ChoiceError, Columns, Record
from patternsmith.intake.sources import guess_source_columns
from patternsmith.intake.tables.rows import Table
from patternsmith.intake.text import as_text

_SAMPLE_RECORDS = 200
_QUICK_ROWS = 20_000


@dataclass(frozen=True)
class Layout:
    source: str
    key: str
    """The same for all tables that have the same columns, so that they share the user's choices."""
    names: list[str]
    first_record: Record
    columns: Columns
    is_nested: bool
    """Whether the text, id or title may be in a nested field."""
    has_numeric_dates: bool = False
    doubt: ChoiceError | None = None
    """With one, the table cannot be read until the user chooses."""


def layout_of(table: Table, choices: Columns, *, quickly: bool = False) -> Layout | None:
    """None if the table has no records. Dates are judged on all rows, or `quickly` on the first."""
    sample = list(islice(_records(table, 10 * _SAMPLE_RECORDS), _SAMPLE_RECORDS))
    if not sample:
        return None
    flat = [Record(flatten(record.fields), record.source) for record in sample]
    names = column_names(flat)
    key = hashlib.blake2b("\n".join(sorted(names)).encode(), digest_size=4).hexdigest()
    chosen = choices.layouts.get(key, choices)
    chosen = replace(chosen, date_order=chosen.date_order or choices.date_order, layouts={})
    is_nested = any("." in (name or "") for name in (chosen.text, chosen.id, chosen.title)) or (
        not any(has_text_field(record.fields) for record in sample)
    )
    columns = guess_columns(flat if is_nested else sample, chosen)
    columns = replace(
        columns,
        date=chosen.date and find_column(chosen.date, names),
        url=chosen.url and find_column(chosen.url, names),
        publisher=chosen.publisher and find_column(chosen.publisher, names),
    )
    columns = guess_source_columns([record.fields for record in flat], columns)
    layout = Layout(table.source, key, names, flat[0], columns, is_nested)
    if chosen.left_out:
        return layout
    layout = _with_date_order(layout, table, flat, _QUICK_ROWS if quickly else None)
    return replace(layout, doubt=_doubt_about_columns(layout, chosen) or layout.doubt)


def _records(table: Table, most_rows: int | None) -> Iterator[Record]:
    return (item for item in islice(table.records(), most_rows) if isinstance(item, Record))


def _doubt_about_columns(layout: Layout, chosen: Columns) -> ChoiceError | None:
    listing = ", ".join(f'"{name}"' for name in layout.names[:50])
    for kind in COLUMN_KINDS:
        if (wanted := getattr(chosen, kind)) and find_column(wanted, layout.names) is None:
            return ChoiceError(f'There is no column "{wanted}". Choose one of {listing}.', kind)
    if layout.columns.text is None:
        message = f"It is not clear which column holds the text. Choose one of {listing}."
        return ChoiceError(message, "text")
    return None


def _with_date_order(
    layout: Layout, table: Table, sample: Sequence[Record], most_rows: int | None
) -> Layout:
    name = layout.columns.date
    if not name:
        return layout
    cells = [text for record in sample if (text := as_text(record.fields.get(name)))]
    layout = replace(layout, has_numeric_dates=any(map(needs_order, cells)))
    if layout.columns.date_order or (cells and not layout.has_numeric_dates):
        return layout
    order, doubtful = column_order(
        as_text(flatten(record.fields).get(name)) for record in _records(table, most_rows)
    )
    if not doubtful:
        return replace(layout, columns=replace(layout.columns, date_order=order))
    one, other = (
        f"{day.day} {day:%B %Y}"
        for day in (read_date(doubtful, "dmy"), read_date(doubtful, "mdy"))
        if day
    )
    message = (
        f'In the column "{name}", "{doubtful[:40]}" could be {one} or {other}. '
        "Choose whether the day or the month comes first."
    )
    return replace(layout, has_numeric_dates=True, doubt=ChoiceError(message, "date_order"))
