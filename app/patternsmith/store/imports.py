"""Imports: which files, how far each has got, and its report."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec
from sqlalchemy import Connection, Select, insert, select, update

from patternsmith.intake.documents import Columns, Problem
from patternsmith.intake.text import storable
from patternsmith.store.tables import imports, problems

Status = Literal["preview", "running", "done", "cancelled", "failed"]


@dataclass(frozen=True)
class ImportRow:
    id: int
    corpus_id: int
    paths: list[Path]
    """Uploaded files are relative to the data folder, so that it can be moved."""
    columns: Columns
    status: Status
    error: str
    total: int | None
    """About how many documents the files hold; None until they have been counted."""
    items_read: int
    """Documents and problems, which is where a resumed import's report carries on."""
    documents_read: int
    added: int
    problem_count: int
    seconds_left: float | None

    @property
    def already_held(self) -> int:
        return max(0, self.documents_read - self.added)

    @property
    def can_change_columns(self) -> bool:
        return self.status in ("preview", "failed") and not (self.items_read or self.added)

    @property
    def file_names(self) -> list[str]:
        return [storable(path.name) for path in self.paths]


def create(
    db: Connection, corpus_id: int, paths: Sequence[Path], columns: Columns, status: Status
) -> int:
    new = insert(imports).values(
        corpus_id=corpus_id,
        paths_json=json.dumps([str(path) for path in paths]),
        columns_json=json.dumps(asdict(columns)),
        status=status,
        error="",
        **dict.fromkeys(("items_read", "documents_read", "added", "problem_count"), 0),
    )
    return int(db.execute(new.returning(imports.c.id)).scalar_one())


def find(db: Connection, import_id: int, *, lock: bool = False) -> ImportRow | None:
    query = select(imports).filter_by(id=import_id)
    return next(iter(_rows(db, query.with_for_update(key_share=True) if lock else query)), None)


def of_corpus(db: Connection, corpus_id: int, *statuses: Status) -> list[ImportRow]:
    """Oldest first; all of them if no status is given."""
    query = select(imports).filter_by(corpus_id=corpus_id).order_by(imports.c.id)
    return _rows(db, query.where(imports.c.status.in_(statuses)) if statuses else query)


def _rows(db: Connection, query: Select[Any]) -> list[ImportRow]:
    found = []
    for row in db.execute(query).mappings():
        fields = dict(row)
        paths = [Path(path) for path in json.loads(fields.pop("paths_json"))]
        columns = msgspec.json.decode(fields.pop("columns_json"), type=Columns)
        found.append(ImportRow(paths=paths, columns=columns, **fields))
    return found


def delete(db: Connection, import_id: int) -> None:
    """Its problems go with it."""
    db.execute(imports.delete().filter_by(id=import_id))


def set_status(db: Connection, import_id: int, status: Status, error: str = "") -> None:
    _change(db, import_id, status=status, error=storable(error), seconds_left=None)


def set_columns(db: Connection, import_id: int, columns: Columns) -> None:
    _change(db, import_id, columns_json=json.dumps(asdict(columns)))


def set_total(db: Connection, import_id: int, total: int) -> None:
    _change(db, import_id, total=total)


def advance(
    db: Connection,
    before: ImportRow,
    *,
    items_read: int,
    documents_read: int,
    added: int,
    found: Sequence[Problem],
    seconds_left: float | None,
) -> None:
    """Record one more batch. A resumed import reads from the top, so the counts never fall."""
    _change(
        db,
        before.id,
        items_read=max(before.items_read, items_read),
        documents_read=max(before.documents_read, documents_read),
        added=before.added + added,
        problem_count=before.problem_count + len(found),
        seconds_left=seconds_left,
    )
    rows = [
        {"number": number, "source": storable(p.source), "message": storable(p.message)}
        for number, p in enumerate(found, before.problem_count)
    ]
    if rows:
        db.execute(insert(problems).values(import_id=before.id), rows)


def report(db: Connection, import_id: int, start: int, count: int) -> list[Problem]:
    query = (
        select(problems.c.source, problems.c.message)
        .where(problems.c.import_id == import_id, problems.c.number >= start)
        .order_by(problems.c.number)
        .limit(count)
    )
    return [Problem(*row) for row in db.execute(query)]


def _change(db: Connection, import_id: int, **values: Any) -> None:
    db.execute(update(imports).filter_by(id=import_id).values(**values))
