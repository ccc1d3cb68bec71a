"""Rename and delete projects and corpora, and read or write them whole."""

import json
import secrets
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select, update

from patternsmith.intake.identity import Admission
from patternsmith.patterns.pattern import Data
from patternsmith.project.cards import Card
from patternsmith.project.log import Entry
from patternsmith.store.corpora import document_in, read_rows
from patternsmith.store.jobs import OF_PROJECTS
from patternsmith.store.parses import Edition, ParsedBatch, read_segments
from patternsmith.store.tables import corpora, entries, jobs, projects


class StoredEntry(Data):
    entry: Entry
    first_number: int
    card: Card | None = None


class StoredBatch(Struct):
    admissions: list[Admission]
    parsed: ParsedBatch


class Parsing(NamedTuple):
    """How a corpus was parsed."""

    parser: str
    parse_version: int


def create_hidden_corpus(db: Connection) -> int:
    blank = {"parser": "", "parse_version": 0, "credit": "", "document_count": 0}
    new = insert(corpora).values(name=secrets.token_hex(16), hidden=True, **blank)
    return int(db.execute(new.returning(corpora.c.id)).scalar_one())


def set_parsing(db: Connection, corpus_id: int, parsing: Parsing) -> None:
    db.execute(update(corpora).filter_by(id=corpus_id).values(**parsing._asdict()))


def reveal_corpus(db: Connection, corpus_id: int, name: str, credit: str) -> None:
    revealing = update(corpora).filter_by(id=corpus_id)
    db.execute(revealing.values(name=name, credit=credit, hidden=False))


def delete_if_hidden(db: Connection, corpus_id: int) -> None:
    db.execute(delete(corpora).filter_by(id=corpus_id, hidden=True))


def rename_project(db: Connection, project_id: int, name: str) -> None:
    db.execute(update(projects).filter_by(id=project_id).values(name=name))


def rename_corpus(db: Connection, corpus_id: int, name: str) -> None:
    db.execute(update(corpora).filter_by(id=corpus_id).values(name=name))


def delete_project(db: Connection, project_id: int) -> None:
    db.execute(delete(projects).filter_by(id=project_id))
    db.execute(delete(jobs).filter_by(subject_id=project_id).where(jobs.c.kind.in_(OF_PROJECTS)))


def delete_corpus(db: Connection, corpus_id: int) -> None:
    db.execute(delete(corpora).filter_by(id=corpus_id))
    db.execute(delete(jobs).filter_by(subject_id=corpus_id).where(jobs.c.kind.not_in(OF_PROJECTS)))


def read_log(db: Connection, project_id: int) -> list[StoredEntry]:
    rows = db.execute(select(entries).filter_by(project_id=project_id).order_by(entries.c.number))
    return [
        StoredEntry(
            entry=Entry.model_validate_json(row.entry_json),
            first_number=row.first_number,
            card=json.loads(row.card_json or "null"),
        )
        for row in rows
    ]


def write_log(db: Connection, project_id: int, log: list[StoredEntry]) -> None:
    """Into a project that has no entries yet."""
    rows: list[dict[str, Any]] = [
        {
            "number": stored.entry.number,
            "first_number": stored.first_number,
            "entry_json": stored.entry.model_dump_json(),
            "card_json": stored.card and stored.card.model_dump_json(),
        }
        for stored in log
    ]
    db.execute(insert(entries).values(project_id=project_id), rows)
    db.execute(update(projects).filter_by(id=project_id).values(revision=len(log)))


def read_batch(db: Connection, edition: Edition, batch: range) -> StoredBatch:
    rows = read_rows(db, edition.corpus_id, batch, edition.parse_version)
    admissions = [Admission(document_in(row), row.original_id, row.digest) for row in rows]
    [segment] = read_segments(db, edition, batch.start, batch.stop)
    parses, fingerprints = [row.parse for row in rows], [row.fingerprint for row in rows]
    return StoredBatch(admissions, ParsedBatch(parses, fingerprints, segment))
