"""Corpora and their documents."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select, update

from patternsmith.intake.identity import Admission
from patternsmith.intake.text import storable
from patternsmith.language.rules import RULES_VERSION
from patternsmith.patterns.documents import Document, Source
from patternsmith.store import parses, tables
from patternsmith.store.database import upsert
from patternsmith.store.parses import Edition, ParsedBatch, unpack_parse
from patternsmith.store.search import index as search
from patternsmith.store.tables import corpora, documents

_PARAMETERS_AT_ONCE = 1000


@dataclass(frozen=True)
class CorpusRow:
    id: int
    name: str
    parser: str
    credit: str
    document_count: int
    parse_version: int

    @property
    def edition(self) -> Edition:
        return Edition(self.id, self.parse_version)


def ensure(
    db: Connection, name: str, parser: str, credit: str = "", parse_version: int = RULES_VERSION
) -> CorpusRow:
    """The corpus of this name, which is made if there is none."""
    new = upsert(db, corpora).values(name=name, parser=parser, credit=credit, document_count=0)
    db.execute(new.values(parse_version=parse_version).on_conflict_do_nothing())
    return _where(db, corpora.c.name == name)[0]


def find(db: Connection, key: int | str) -> CorpusRow | None:
    """By id or by name."""
    column = corpora.c.id if isinstance(key, int) else corpora.c.name
    return next(iter(_where(db, column == key)), None)


def every(db: Connection) -> list[CorpusRow]:
    return sorted(_where(db), key=lambda corpus: corpus.name.casefold())


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[CorpusRow]:
    query = select(*(corpora.c[field.name] for field in fields(CorpusRow))).filter_by(hidden=False)
    return [CorpusRow(*row) for row in db.execute(query.where(*conditions))]


def add_batch(
    db: Connection, corpus_id: int, admissions: Sequence[Admission], parsed: ParsedBatch
) -> None:
    end, parse_version = db.execute(
        update(corpora)
        .where(corpora.c.id == corpus_id)
        .values(document_count=corpora.c.document_count + len(admissions))
        .returning(corpora.c.document_count, corpora.c.parse_version)
    ).one()
    start = end - len(admissions)
    rows = [
        {
            "corpus_id": corpus_id,
            "position": start + place,
            "id": document.id,
            "original_id": admission.original_id,
            "digest": admission.digest,
            "fingerprint": parsed.fingerprints[place],
            "title": document.source.title,
            "published": document.source.published,
            "url": storable(document.source.url),
            "publisher": storable(document.source.publisher),
            "origin": storable(document.source.origin),
            "columns_json": json.dumps(document.source.columns),
            "text": document.text,
        }
        for place, admission in enumerate(admissions)
        if (document := admission.document)
    ]
    db.execute(insert(documents), rows)
    search.add(db, rows)
    parses.add(db, Edition(corpus_id, parse_version), start, parsed)


def set_parse_version(db: Connection, corpus_id: int, version: int, parsed: int) -> bool:
    """Only if the `parsed` documents are all that the corpus has."""
    whole = update(corpora).filter_by(id=corpus_id, document_count=parsed)
    return bool(db.execute(whole.values(parse_version=version)).rowcount)


def characters(db: Connection, corpus_id: int) -> int:
    """It reads every text, so it suits only a small corpus."""
    total = select(func.sum(func.length(documents.c.text))).filter_by(corpus_id=corpus_id)
    return db.scalar(total) or 0


def identities(db: Connection, corpus_id: int) -> Iterator[tuple[str, str, str]]:
    """Each document's original id, digest and stored id."""
    query = select(documents.c.original_id, documents.c.digest, documents.c.id)
    yield from db.execute(query.filter_by(corpus_id=corpus_id))


def titles(db: Connection, corpus_id: int) -> Sequence[str]:
    """In the corpus's order."""
    query = select(documents.c.title).filter_by(corpus_id=corpus_id)
    return db.scalars(query.order_by(documents.c.position)).all()


def ids_and_digests(db: Connection, corpus_id: int, count: int) -> Sequence[str]:
    query = select(documents.c.id + documents.c.digest).filter_by(corpus_id=corpus_id)
    return db.scalars(
        query.where(documents.c.position < count).order_by(documents.c.position)
    ).all()


def ids_and_fingerprints(
    db: Connection, corpus_id: int, count: int
) -> tuple[list[str], list[bytes]]:
    rows = db.execute(
        select(documents.c.id, documents.c.fingerprint)
        .where(documents.c.corpus_id == corpus_id, documents.c.position < count)
        .order_by(documents.c.position)
    ).all()
    return [row.id for row in rows], [row.fingerprint for row in rows]


def read_documents(
    db: Connection, corpus_id: int, positions: Sequence[int], parse_version: int | None = None
) -> list[Document]:
    """In the order asked for. They have the corpus's present parses, unless a version is given."""
    return [document_in(row) for row in read_rows(db, corpus_id, positions, parse_version)]


def read_rows(
    db: Connection, corpus_id: int, positions: Sequence[int], parse_version: int | None = None
) -> list[Row[Any]]:
    present = select(corpora.c.parse_version).filter_by(id=corpus_id).scalar_subquery()
    parse = (
        select(tables.parses.c.data)
        .filter_by(corpus_id=corpus_id, parse_version=parse_version or present)
        .filter_by(position=documents.c.position)
    )
    query = select(documents, parse.label("parse")).where(documents.c.corpus_id == corpus_id)
    wanted, found = sorted({int(position) for position in positions}), {}
    for start in range(0, len(wanted), _PARAMETERS_AT_ONCE):
        some = wanted[start : start + _PARAMETERS_AT_ONCE]
        for row in db.execute(query.where(documents.c.position.in_(some))):
            found[row.position] = row
    return [found[position] for position in positions]


def document_in(row: Row[Any]) -> Document:
    columns = json.loads(row.columns_json)
    source = Source(row.title, row.published, row.url, row.publisher, row.origin, columns)
    return Document(row.id, row.text, source, unpack_parse(row.parse))


def position_of(db: Connection, corpus_id: int, document_id: str) -> int | None:
    query = select(documents.c.position).filter_by(corpus_id=corpus_id, id=document_id)
    position: int | None = db.scalar(query)
    return position
