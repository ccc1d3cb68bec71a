"""Projects and their append-only logs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, insert, select, update

from patternsmith.project.cards import Card
from patternsmith.project.log import Change, Entry, Revised, Undone
from patternsmith.store.database import upsert
from patternsmith.store.tables import entries, projects

Action = Change | Undone | Revised

_CARD: TypeAdapter[Card] = TypeAdapter(Card)


class OutOfDateError(Exception):
    """The log has grown since the caller read it."""


@dataclass(frozen=True)
class ProjectRow:
    id: int
    name: str
    corpus_id: int
    revision: int


def create(db: Connection, name: str, corpus_id: int) -> ProjectRow | None:
    """None if the name is taken."""
    new = upsert(db, projects).values(name=name, corpus_id=corpus_id, revision=0)
    row = db.execute(new.on_conflict_do_nothing().returning(projects.c.id)).first()
    return ProjectRow(row.id, name, corpus_id, 0) if row else None


def find(db: Connection, key: int | str) -> ProjectRow | None:
    """By id or by name."""
    column = projects.c.id if isinstance(key, int) else projects.c.name
    return next(iter(_where(db, column == key)), None)


def every(db: Connection) -> list[ProjectRow]:
    return sorted(_where(db), key=lambda project: project.name.casefold())


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[ProjectRow]:
    return [ProjectRow(*row) for row in db.execute(select(projects).where(*conditions))]


def new_entries(revision: int, actions: Sequence[Action], by: str) -> list[Entry]:
    now = datetime.now(UTC).replace(microsecond=0)
    return [
        Entry(number=number, by=by, at=now, action=action)
        for number, action in enumerate(actions, revision + 1)
    ]


def append(
    db: Connection, project: ProjectRow, new: Sequence[Entry], card: Card | None = None
) -> None:
    """Add one action's entries, and the card that they answer, if the revision still holds.

    With no entries it only checks that, and keeps it so until the transaction ends.
    """
    advance = update(projects).filter_by(id=project.id, revision=project.revision)
    if not db.execute(advance.values(revision=project.revision + len(new))).rowcount:
        raise OutOfDateError
    if new:
        shared = insert(entries).values(
            project_id=project.id,
            first_number=new[0].number,
            card_json=card and card.model_dump_json(),
        )
        db.execute(shared, [{"number": e.number, "entry_json": e.model_dump_json()} for e in new])


def entries_after(db: Connection, project_id: int, number: int) -> list[Entry]:
    query = (
        select(entries.c.entry_json)
        .where(entries.c.project_id == project_id, entries.c.number > number)
        .order_by(entries.c.number)
    )
    return [Entry.model_validate_json(text) for text in db.scalars(query)]


def appended_with(db: Connection, project_id: int, number: int) -> list[int]:
    """The numbers of all the entries that the same action appended."""
    first = db.scalar(
        select(entries.c.first_number).filter_by(project_id=project_id, number=number)
    )
    query = select(entries.c.number).filter_by(project_id=project_id, first_number=first)
    return sorted(db.scalars(query.where(entries.c.number >= first)))


def card_answered_by(db: Connection, project_id: int, number: int) -> Card | None:
    text = db.scalar(select(entries.c.card_json).filter_by(project_id=project_id, number=number))
    return _CARD.validate_json(text) if text else None
