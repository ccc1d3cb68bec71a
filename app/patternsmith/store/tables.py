"""The schema. A change here needs a migration, and a test holds the two together."""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

MAX_ID = 2**31 - 1

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# Ids are never used twice (sqlite_autoincrement), since caches and links hold on to them.
corpora = Table(
    "corpora",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("parser", Text, nullable=False),
    Column("credit", Text, nullable=False),
    Column("document_count", Integer, nullable=False),
    # The newest version of the rules under which every document has a parse.
    Column("parse_version", Integer, nullable=False),
    # A corpus is hidden while a copy or a restore fills it.
    Column("hidden", Boolean, nullable=False, default=False),
    sqlite_autoincrement=True,
)

documents = Table(
    "documents",
    metadata,
    Column("corpus_id", ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("original_id", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("title", Text, nullable=False),
    Column("columns_json", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("published", Date),
    Column("url", Text, nullable=False),
    Column("publisher", Text, nullable=False),
    Column("origin", Text, nullable=False),
    UniqueConstraint("corpus_id", "id"),
    Index(None, "corpus_id", "published", "position"),
)

# Each kind of database has its own index on the terms. The migrations make it.
document_terms = Table(
    "document_terms",
    metadata,
    Column("corpus_id", ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("terms", Text, nullable=False),
)

parses = Table(
    "parses",
    metadata,
    Column("corpus_id", ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
    Column("parse_version", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

segments = Table(
    "segments",
    metadata,
    Column("corpus_id", ForeignKey("corpora.id", ondelete="CASCADE"), primary_key=True),
    Column("parse_version", Integer, primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

imports = Table(
    "imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("corpus_id", ForeignKey("corpora.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("paths_json", Text, nullable=False),
    Column("columns_json", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("error", Text, nullable=False),
    Column("total", Integer),
    Column("items_read", Integer, nullable=False),
    Column("documents_read", Integer, nullable=False),
    Column("added", Integer, nullable=False),
    Column("problem_count", Integer, nullable=False),
    Column("seconds_left", Double),
    sqlite_autoincrement=True,
)

problems = Table(
    "problems",
    metadata,
    Column("import_id", ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("source", Text, nullable=False),
    Column("message", Text, nullable=False),
)

projects = Table(
    "projects",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("corpus_id", ForeignKey("corpora.id"), nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    sqlite_autoincrement=True,
)

entries = Table(
    "entries",
    metadata,
    Column("project_id", ForeignKey("projects.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    # The entries that one action appended share the first one's number, and are undone together.
    Column("first_number", Integer, nullable=False),
    Column("entry_json", Text, nullable=False),
    Column("card_json", Text),
)

steps = Table(
    "steps",
    metadata,
    Column("project_id", ForeignKey("projects.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("document_count", Integer, nullable=False),
    Column("has_card", Boolean, nullable=False),
    Column("step_json", Text, nullable=False),
    Column("relevance", LargeBinary, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject_id", Integer, primary_key=True),
    Column("requested_at", Double, nullable=False),
    Column("requested_again", Boolean, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("token", Text),
    Column("held_until", Double, nullable=False),
    Column("failure", Text),
    Column("activity", Text),
    Column("share_done", Double),
)

# The requests that have written something, so that one which is sent again does not write twice.
receipts = Table(
    "receipts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)
