"""Document labels: records with `id` and `relevant`."""

from pathlib import Path
from typing import Any

from patternsmith.errors import UserError
from patternsmith.intake.columns import find_column, guess_columns
from patternsmith.intake.documents import GUESS, Problem, Record
from patternsmith.intake.records import read_records
from patternsmith.intake.text import as_text

_SPELLINGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "relevant"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "irrelevant", "not relevant"), False),
}


def read_labels(path: Path) -> dict[str, bool]:
    """Each labelled document's id, and whether it is relevant. A blank label is no label."""
    labels: dict[str, bool] = {}
    for record in read_records(path):
        if isinstance(record, Problem):
            raise UserError(str(record))
        document, value = _id_and_value(record)
        if not as_text(value):
            continue
        if not document:
            raise UserError(f"{record.source}: This label has no id. Add its document's id.")
        label = as_label(value, record.source)
        if labels.setdefault(document, label) != label:
            raise UserError(
                f'{record.source}: Document "{document}" is labelled both relevant and not. '
                "Keep one of its labels."
            )
    if not labels:
        raise UserError(f'{path.name} holds no labels. It needs records with "id" and "relevant".')
    return labels


def as_label(value: Any, source: str) -> bool:
    """Read true or false, 1 or 0, yes or no."""
    label = _SPELLINGS.get(as_text(value).casefold())
    if label is None:
        raise UserError(
            f'{source}: "relevant" is "{as_text(value)}". Write true or false, 1 or 0, yes or no.'
        )
    return label


def _id_and_value(record: Record) -> tuple[str, Any]:
    id_column = guess_columns([record], GUESS).id
    label_column = find_column("relevant", list(record.fields))
    if id_column is None or label_column is None:
        found = ", ".join(f'"{name}"' for name in record.fields)
        raise UserError(f'{record.source}: A label needs "id" and "relevant", but has {found}.')
    return as_text(record.fields[id_column]), record.fields[label_column]
