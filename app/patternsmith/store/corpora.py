"""Corpora, their documents and the segments of their index."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, insert, select, update

from patternsmith.intake.identity import Admission
from patternsmith.intake.sources import source_from
from patternsmith.patterns.documents import Document
from patternsmith.store.database import upsert
from patternsmith.store.packing import ParsedBatch, unpack_parse
from patternsmith.store.tables import corpora, documents, segments

_PARAMETERS_AT_ONCE = 1000


@dataclass(frozen=True)
class CorpusRow:
    id: int
    name: str
    parser: str
    credit: str
    document_count: int


def ensure(db: Connection, name: str, parser: str, credit: str = "") -> CorpusRow:
    """The corpus of this name, which is made if there is none."""
    new = upsert(db, corpora).values(name=name, parser=parser, credit=credit, document_count=0)
    db.execute(new.on_conflict_do_nothing())
    return _where(db, corpora.c.name == name)[0]


def find(db: Connection, key: int | str) -> CorpusRow | None:
    """By id or by name."""
    column = corpora.c.id if isinstance(key, int) else corpora.c.name
    return next(iter(_where(db, column == key)), None)


def every(db: Connection) -> list[CorpusRow]:
    return sorted(_where(db), key=lambda corpus: corpus.name.casefold())


def _where(db: Connection, *conditions: ColumnElement[bool]) -> list[CorpusRow]:
    return [CorpusRow(*row) for row in db.execute(select(corpora).where(*conditions))]


def add_batch(
    db: Connection, corpus_id: int, admissions: Sequence[Admission], parsed: ParsedBatch
) -> None:
    end = db.execute(
        update(corpora)
        .where(corpora.c.id == corpus_id)
        .values(document_count=corpora.c.document_count + len(admissions))
        .returning(corpora.c.document_count)
    ).scalar_one()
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
            "metadata_json": json.dumps(document.source.columns),
            "text": document.text,
            "parse": parsed.parses[place],
        }
        for place, admission in enumerate(admissions)
        if (document := admission.document)
    ]
    db.execute(insert(documents), rows)
    db.execute(insert(segments).values(corpus_id=corpus_id, start=start, data=parsed.segment))


def identities(db: Connection, corpus_id: int) -> Iterator[tuple[str, str, str]]:
    """Each document's original id, digest and stored id."""
    query = select(documents.c.original_id, documents.c.digest, documents.c.id)
    yield from db.execute(query.filter_by(corpus_id=corpus_id))


def ids_and_fingerprints(
    db: Connection, corpus_id: int, count: int
) -> tuple[list[str], list[bytes]]:
    rows = db.execute(
        select(documents.c.id, documents.c.fingerprint)
        .where(documents.c.corpus_id == corpus_id, documents.c.position < count)
        .order_by(documents.c.position)
    ).all()
    return [row.id for row in rows], [row.fingerprint for row in rows]


def index_segments(db: Connection, corpus_id: int, count: int) -> Iterator[bytes]:
    """The segments of the first `count` documents, a number at which some batch ended."""
    yield from db.scalars(
        select(segments.c.data)
        .where(segments.c.corpus_id == corpus_id, segments.c.start < count)
        .order_by(segments.c.start)
        .execution_options(yield_per=100)
    )


def read_documents(db: Connection, corpus_id: int, positions: Sequence[int]) -> list[Document]:
    """The documents at these positions, in the order asked for."""
    wanted = sorted({int(position) for position in positions})
    query = select(
        *documents.c["position", "id", "text", "parse", "title", "metadata_json"]
    ).filter_by(corpus_id=corpus_id)
    found = {}
    for start in range(0, len(wanted), _PARAMETERS_AT_ONCE):
        some = wanted[start : start + _PARAMETERS_AT_ONCE]
        for row in db.execute(query.where(documents.c.position.in_(some))):
            source = source_from(row.title, json.loads(row.metadata_json))
            found[row.position] = Document(row.id, row.text, source, unpack_parse(row.parse))
    return [found[position] for position in positions]


def position_of(db: Connection, corpus_id: int, document_id: str) -> int | None:
    query = select(documents.c.position).filter_by(corpus_id=corpus_id, id=document_id)
    position: int | None = db.scalar(query)
    return position
