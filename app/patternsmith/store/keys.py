"""Each project's uploaded answer key. Only the progress page's scores are worked out from it."""

from sqlalchemy import Column, Connection, ForeignKey, Table, Text, delete, select

from patternsmith.store.database import upsert
from patternsmith.store.tables import metadata

answer_keys = Table(
    "answer_keys",
    metadata,
    Column("project_id", ForeignKey("projects.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, nullable=False),
    Column("key_json", Text, nullable=False),
)


def save(db: Connection, project_id: int, name: str, key_json: str) -> None:
    values = {"name": name, "key_json": key_json}
    new = upsert(db, answer_keys).values(project_id=project_id, **values)
    db.execute(new.on_conflict_do_update(index_elements=["project_id"], set_=values))


def name_of(db: Connection, project_id: int) -> str | None:
    name: str | None = db.scalar(select(answer_keys.c.name).filter_by(project_id=project_id))
    return name


def json_of(db: Connection, project_id: int) -> str | None:
    text: str | None = db.scalar(select(answer_keys.c.key_json).filter_by(project_id=project_id))
    return text


def forget(db: Connection, project_id: int) -> None:
    db.execute(delete(answer_keys).filter_by(project_id=project_id))
