"""The full-text index of documents, and uploaded answer keys.

Triggers keep the index in step with the documents, so no writer has to know of it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# A row's id holds its corpus and position, since VACUUM may renumber the documents' own rows.
SQLITE = [
    """CREATE VIRTUAL TABLE document_search
    USING fts5(title, text, content='', tokenize='porter unicode61 remove_diacritics 2')""",
    """INSERT INTO document_search(rowid, title, text)
    SELECT (corpus_id << 32) + position, title, text FROM documents""",
    """CREATE TRIGGER document_search_add AFTER INSERT ON documents BEGIN
        INSERT INTO document_search(rowid, title, text)
        VALUES ((new.corpus_id << 32) + new.position, new.title, new.text);
    END""",
    """CREATE TRIGGER document_search_remove AFTER DELETE ON documents BEGIN
        INSERT INTO document_search(document_search, rowid, title, text)
        VALUES ('delete', (old.corpus_id << 32) + old.position, old.title, old.text);
    END""",
]

# A tsvector holds a megabyte at most, so a long document gets several.
POSTGRES = [
    """CREATE TABLE document_search (
        corpus_id integer NOT NULL REFERENCES corpora ON DELETE CASCADE,
        position integer NOT NULL,
        words tsvector NOT NULL
    )""",
    "CREATE INDEX document_search_words ON document_search USING gin (words)",
    """CREATE FUNCTION document_search_pieces(whole text) RETURNS SETOF tsvector AS $$
        SELECT to_tsvector('english', substr(whole, start, 100100))
        FROM generate_series(1, length(whole), 100000) AS start
    $$ LANGUAGE sql""",
    """INSERT INTO document_search
    SELECT corpus_id, position, document_search_pieces(title || ' ' || text) FROM documents""",
    """CREATE FUNCTION document_search_add() RETURNS trigger AS $$ BEGIN
        INSERT INTO document_search
        SELECT new.corpus_id, new.position, document_search_pieces(new.title || ' ' || new.text);
        RETURN NULL;
    END $$ LANGUAGE plpgsql""",
    """CREATE TRIGGER document_search_add AFTER INSERT ON documents
    FOR EACH ROW EXECUTE FUNCTION document_search_add()""",
]


def upgrade() -> None:
    for statement in SQLITE if op.get_bind().dialect.name == "sqlite" else POSTGRES:
        op.execute(statement)
    op.create_table(
        "answer_keys",
        sa.Column("project_id", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("key_json", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("project_id", name="pk_answer_keys"),
        sa.ForeignKeyConstraint(
            ["project_id"], ["projects.id"], name="fk_answer_keys_project_id", ondelete="CASCADE"
        ),
    )
