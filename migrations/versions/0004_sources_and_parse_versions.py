"""Typed sources, versioned parses, claims that point at characters, search terms, and receipts."""

import json
import zlib
from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
import sqlalchemy as sa
from alembic import op

from patternsmith.intake.sources import source_from
from patternsmith.intake.text import storable
from patternsmith.store.search import index as search
from patternsmith.store.upgrades import with_claim_offsets

revision = "0004"
down_revision = "0003"

ROWS_AT_ONCE = 1000

# A row's id holds its corpus and position, since VACUUM may renumber the table's own rows.
SQLITE_SEARCH = [
    "DROP TRIGGER document_search_add",
    "DROP TRIGGER document_search_remove",
    "DROP TABLE document_search",
    """CREATE VIRTUAL TABLE document_search
    USING fts5(terms, content='', detail=none, columnsize=0, tokenize="ascii tokenchars '.'")""",
    """CREATE TRIGGER document_search_add AFTER INSERT ON document_terms BEGIN
        INSERT INTO document_search(rowid, terms)
        VALUES ((new.corpus_id << 32) + new.position, new.terms);
    END""",
    """CREATE TRIGGER document_search_remove AFTER DELETE ON document_terms BEGIN
        INSERT INTO document_search(document_search, rowid, terms)
        VALUES ('delete', (old.corpus_id << 32) + old.position, old.terms);
    END""",
]
POSTGRES_SEARCH = [
    "DROP TRIGGER document_search_add ON documents",
    "DROP FUNCTION document_search_add, document_search_pieces",
    "DROP TABLE document_search",
    "CREATE INDEX document_search ON document_terms USING gin (string_to_array(terms, ' '))",
]


def upgrade() -> None:
    _point_claims_at_characters("entries", "entry_json", "number")
    _point_claims_at_characters("entries", "card_json", "number")
    _point_claims_at_characters("steps", "step_json", "revision")
    _search_by_terms()
    _version_parses()
    _add_sources()
    op.add_column(
        "corpora", sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("jobs", sa.Column("activity", sa.Text))
    op.add_column("jobs", sa.Column("share_done", sa.Double))
    op.create_table(
        "receipts",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_receipts"),
    )
    op.create_index("ix_receipts_at", "receipts", ["at"])


def _point_claims_at_characters(table: str, column: str, key: str) -> None:
    db = op.get_bind()
    with_claims = f"""SELECT project_id, {key} FROM {table}
        WHERE {column} LIKE '%"referent"%' OR {column} LIKE '%"claim %'"""
    row = f"project_id = :project AND {key} = :key"
    for project, number in db.execute(sa.text(with_claims)).all():
        where = {"project": project, "key": number}
        old = db.scalar(sa.text(f"SELECT {column} FROM {table} WHERE {row}"), where)
        new = json.dumps(with_claim_offsets(json.loads(old), partial(_locate, project)))
        db.execute(sa.text(f"UPDATE {table} SET {column} = :new WHERE {row}"), where | {"new": new})


def _locate(project: int, doc: str, place: int) -> tuple[int, int]:
    query = """SELECT parse FROM documents
        WHERE id = :doc AND corpus_id = (SELECT corpus_id FROM projects WHERE id = :project)"""
    packed = op.get_bind().scalar(sa.text(query), {"doc": doc, "project": project})
    phrases = msgspec.msgpack.decode(zlib.decompress(packed))[1] if packed else []
    # A claim that pointed at no phrase goes on pointing at none.
    return tuple(phrases[place][:2]) if 0 <= place < len(phrases) else (0, 0)


def _search_by_terms() -> None:
    corpus = sa.ForeignKey("corpora.id", name="fk_document_terms_corpus_id", ondelete="CASCADE")
    op.create_table(
        "document_terms",
        sa.Column("corpus_id", sa.Integer, corpus, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("terms", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("corpus_id", "position", name="pk_document_terms"),
    )
    db = op.get_bind()
    for statement in SQLITE_SEARCH if db.dialect.name == "sqlite" else POSTGRES_SEARCH:
        op.execute(statement)
    for rows in _documents("corpus_id, id, original_id, title, '' AS origin, text"):
        search.add(db, rows)


def _documents(columns: str) -> Iterator[Sequence[sa.RowMapping]]:
    db = op.get_bind()
    read = sa.text(
        f"""SELECT position, {columns} FROM documents
        WHERE corpus_id = :corpus AND position >= :start AND position < :end"""
    )
    for corpus, count in db.execute(sa.text("SELECT id, document_count FROM corpora")).all():
        for start in range(0, count, ROWS_AT_ONCE):
            some = {"corpus": corpus, "start": start, "end": start + ROWS_AT_ONCE}
            if rows := db.execute(read, some).mappings().all():
                yield rows


def _version_parses() -> None:
    def first_version() -> sa.Column:
        return sa.Column("parse_version", sa.Integer, nullable=False, server_default="1")

    op.add_column("corpora", first_version())
    op.add_column("segments", first_version())
    with op.batch_alter_table("segments") as segments:
        segments.drop_constraint("pk_segments", type_="primary")
        segments.create_primary_key("pk_segments", ["corpus_id", "parse_version", "start"])
    corpus = sa.ForeignKey("corpora.id", name="fk_parses_corpus_id", ondelete="CASCADE")
    op.create_table(
        "parses",
        sa.Column("corpus_id", sa.Integer, corpus, nullable=False),
        sa.Column("parse_version", sa.Integer, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("corpus_id", "parse_version", "position", name="pk_parses"),
    )
    op.execute("INSERT INTO parses SELECT corpus_id, 1, position, parse FROM documents")
    op.execute("ALTER TABLE documents DROP COLUMN parse")


def _add_sources() -> None:
    op.execute("ALTER TABLE documents RENAME COLUMN metadata_json TO columns_json")
    op.add_column("documents", sa.Column("published", sa.Date))
    for name in ("url", "publisher", "origin"):
        op.add_column("documents", sa.Column(name, sa.Text, nullable=False, server_default=""))
    for rows in _documents("corpus_id, title, columns_json"):
        _fill_sources(rows)
    op.create_index(
        "ix_documents_corpus_id_published_position",
        "documents",
        ["corpus_id", "published", "position"],
    )


def _fill_sources(rows: Sequence[sa.RowMapping]) -> None:
    write = sa.text(
        """UPDATE documents SET published = :published, url = :url, publisher = :publisher
        WHERE corpus_id = :corpus_id AND position = :position"""
    ).bindparams(sa.bindparam("published", type_=sa.Date))
    for row in rows:
        source = source_from(row["title"], json.loads(row["columns_json"]))
        found = {
            "published": source.published,
            "url": storable(source.url),
            "publisher": storable(source.publisher),
        }
        if any(found.values()):
            op.get_bind().execute(write, found | dict(row))
