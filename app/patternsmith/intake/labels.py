"""Document labels: records with `id` and `relevant`."""

from pathlib import Path
from typing import Any

from patternsmith.errors import UserError
from patternsmith.intake.columns import find_column, guess_columns
from patternsmith.intake.documents import GUESS, ChoiceError, Columns, Problem, Record
from patternsmith.intake.records import read_named_records
from patternsmith.intake.text import as_text

_SPELLINGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "relevant"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "irrelevant", "not relevant"), False),
}


def read_labels(
    path: Path, columns: Columns = GUESS, label_column: str = "relevant"
) -> dict[str, bool]:
    """Each labelled document's id, and whether it is relevant. A blank label is no label."""
    labels: dict[str, bool] = {}
    for made_up_id, record in read_named_records(path):
        if isinstance(record, Problem):
            raise UserError(str(record))
        document = made_up_id if columns.id == "" else _id_of(record, columns)
        value = record.fields[_column(record, label_column, "label")]
        if not as_text(value):
            continue
        if not document:
            raise UserError(f"{record.source}: This label has no id. Add its document's id.")
        label = as_label(value, record.source, label_column)
        if labels.setdefault(document, label) != label:
            raise UserError(
                f'{record.source}: Document "{document}" is labelled both relevant and not. '
                "Keep one of its labels."
            )
    if not labels:
        raise UserError(f'{path.name} holds no labels. It needs records with "id" and "relevant".')
    return labels


def as_label(value: Any, source: str, column: str = "relevant") -> bool:
    """Read true or false, 1 or 0, yes or no."""
    label = _SPELLINGS.get(as_text(value).casefold())
    if label is None:
        raise UserError(
            f'{source}: "{column}" is "{as_text(value)}". Write true or false, 1 or 0, yes or no.'
        )
    return label


def _id_of(record: Record, columns: Columns) -> str:
    name = columns.id or guess_columns([record], columns).id or "id"
    return as_text(record.fields[_column(record, name, "id")])


def _column(record: Record, wanted: str, choice: str) -> str:
    if name := find_column(wanted, list(record.fields)):
        return name
    found = ", ".join(f'"{name}"' for name in record.fields)
    raise ChoiceError(f'{record.source}: A label needs "{wanted}", but this has {found}.', choice)
