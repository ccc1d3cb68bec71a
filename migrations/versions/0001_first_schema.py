"""Corpora, imports, projects, their logs and jobs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_corpora()
    _create_imports()
    _create_projects()
    op.create_table(
        "jobs",
        *_required(sa.Text, "kind"),
        *_required(sa.Integer, "subject_id"),
        *_required(sa.Double, "requested_at"),
        *_required(sa.Boolean, "requested_again"),
        *_required(sa.Integer, "tries"),
        sa.Column("token", sa.Text),
        *_required(sa.Double, "held_until"),
        sa.Column("failure", sa.Text),
        sa.PrimaryKeyConstraint("kind", "subject_id", name="pk_jobs"),
    )


def _create_corpora() -> None:
    op.create_table(
        "corpora",
        *_required(sa.Integer, "id"),
        *_required(sa.Text, "name", "parser", "credit"),
        *_required(sa.Integer, "document_count"),
        sa.PrimaryKeyConstraint("id", name="pk_corpora"),
        sa.UniqueConstraint("name", name="uq_corpora_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "documents",
        _parent("documents", "corpus_id", "corpora"),
        *_required(sa.Integer, "position"),
        *_required(sa.Text, "id", "original_id", "digest"),
        *_required(sa.LargeBinary, "fingerprint"),
        *_required(sa.Text, "title", "metadata_json", "text"),
        *_required(sa.LargeBinary, "parse"),
        sa.PrimaryKeyConstraint("corpus_id", "position", name="pk_documents"),
        sa.UniqueConstraint("corpus_id", "id", name="uq_documents_corpus_id_id"),
    )
    op.create_table(
        "segments",
        _parent("segments", "corpus_id", "corpora"),
        *_required(sa.Integer, "start"),
        *_required(sa.LargeBinary, "data"),
        sa.PrimaryKeyConstraint("corpus_id", "start", name="pk_segments"),
    )


def _create_imports() -> None:
    op.create_table(
        "imports",
        *_required(sa.Integer, "id"),
        _parent("imports", "corpus_id", "corpora"),
        *_required(sa.Text, "paths_json", "columns_json", "status", "error"),
        sa.Column("total", sa.Integer),
        *_required(sa.Integer, "items_read", "documents_read", "added", "problem_count"),
        sa.Column("seconds_left", sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_imports_corpus_id", "imports", ["corpus_id"])
    op.create_table(
        "problems",
        _parent("problems", "import_id", "imports"),
        *_required(sa.Integer, "number"),
        *_required(sa.Text, "source", "message"),
        sa.PrimaryKeyConstraint("import_id", "number", name="pk_problems"),
    )


def _create_projects() -> None:
    op.create_table(
        "projects",
        *_required(sa.Integer, "id"),
        *_required(sa.Text, "name"),
        _parent("projects", "corpus_id", "corpora", ondelete=None),
        *_required(sa.Integer, "revision"),
        sa.PrimaryKeyConstraint("id", name="pk_projects"),
        sa.UniqueConstraint("name", name="uq_projects_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_projects_corpus_id", "projects", ["corpus_id"])
    op.create_table(
        "entries",
        _parent("entries", "project_id", "projects"),
        *_required(sa.Integer, "number", "first_number"),
        *_required(sa.Text, "entry_json"),
        sa.Column("card_json", sa.Text),
        sa.PrimaryKeyConstraint("project_id", "number", name="pk_entries"),
    )
    op.create_table(
        "steps",
        _parent("steps", "project_id", "projects"),
        *_required(sa.Integer, "revision", "document_count"),
        *_required(sa.Boolean, "has_card"),
        *_required(sa.Text, "step_json"),
        *_required(sa.LargeBinary, "relevance"),
        sa.PrimaryKeyConstraint("project_id", name="pk_steps"),
    )


def _required(kind: type, *names: str) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _parent(table: str, column: str, parent: str, ondelete: str | None = "CASCADE") -> sa.Column:
    key = sa.ForeignKey(f"{parent}.id", name=f"fk_{table}_{column}", ondelete=ondelete)
    return sa.Column(column, sa.Integer, key, nullable=False)
