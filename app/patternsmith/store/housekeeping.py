"""Rename and delete projects and corpora, and read or write them whole."""

import json
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, delete, insert, select, update

from patternsmith.intake.identity import Admission
from patternsmith.intake.sources import source_from
from patternsmith.patterns.documents import Document
from patternsmith.patterns.pattern import Data
from patternsmith.project.cards import Card
from patternsmith.project.log import Entry
from patternsmith.store.packing import ParsedBatch
from patternsmith.store.tables import corpora, documents, entries, jobs, projects, segments


class StoredEntry(Data):
    entry: Entry
    first_number: int
    card: Card | None = None


class StoredBatch(Struct):
    admissions: list[Admission]
    parsed: ParsedBatch


def rename_project(db: Connection, project_id: int, name: str) -> None:
    db.execute(update(projects).filter_by(id=project_id).values(name=name))


def rename_corpus(db: Connection, corpus_id: int, name: str) -> None:
    db.execute(update(corpora).filter_by(id=corpus_id).values(name=name))


def delete_project(db: Connection, project_id: int) -> None:
    db.execute(delete(projects).filter_by(id=project_id))
    db.execute(delete(jobs).filter_by(kind="step", subject_id=project_id))


def delete_corpus(db: Connection, corpus_id: int) -> None:
    db.execute(delete(corpora).filter_by(id=corpus_id))
    db.execute(delete(jobs).filter_by(kind="import", subject_id=corpus_id))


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


def batch_starts(db: Connection, corpus_id: int, count: int) -> list[int]:
    query = select(segments.c.start).filter_by(corpus_id=corpus_id).where(segments.c.start < count)
    return sorted(db.scalars(query))


def read_batch(db: Connection, corpus_id: int, start: int, end: int) -> StoredBatch:
    rows = db.execute(
        select(documents)
        .filter_by(corpus_id=corpus_id)
        .where(documents.c.position >= start, documents.c.position < end)
        .order_by(documents.c.position)
    ).all()
    segment = db.scalars(select(segments.c.data).filter_by(corpus_id=corpus_id, start=start)).one()
    admissions = [
        Admission(
            Document(row.id, row.text, source_from(row.title, json.loads(row.metadata_json))),
            row.original_id,
            row.digest,
        )
        for row in rows
    ]
    parses, fingerprints = [row.parse for row in rows], [row.fingerprint for row in rows]
    return StoredBatch(admissions, ParsedBatch(parses, fingerprints, segment))
