"""Full-text search on the database's own index: FTS5 in SQLite, a tsvector in PostgreSQL."""

import re

from sqlalchemy import Connection, text

MAX_TERMS = 12
_WORD = re.compile(r"[^\W_]+")
_QUOTES = re.compile(r'["“”]')

_SQLITE = text(
    """SELECT rowid - (:corpus << 32) FROM document_search
    WHERE document_search MATCH :query AND rowid >= :corpus << 32 AND rowid < (:corpus + 1) << 32
    ORDER BY rank, rowid"""
)
_POSTGRES = text(
    """SELECT position FROM document_search, websearch_to_tsquery('english', :query) AS query
    WHERE corpus_id = :corpus AND words @@ query
    GROUP BY position ORDER BY max(ts_rank(words, query)) DESC, position"""
)


def terms_of(query: str) -> list[list[str]]:
    """The words of each term: a word, or a phrase in quotes. Nothing else is an operator."""
    terms: list[list[str]] = []
    for place, part in enumerate(_QUOTES.split(query)):
        terms += [_WORD.findall(term) for term in ([part] if place % 2 else part.split())]
    return [words for words in terms if words][:MAX_TERMS]


def positions(db: Connection, corpus_id: int, query: str) -> list[int]:
    """The documents that hold every term, in any inflection, best first."""
    quoted = " ".join(f'"{" ".join(words)}"' for words in terms_of(query))
    if not quoted:
        return []
    statement = _SQLITE if db.dialect.name == "sqlite" else _POSTGRES
    return list(db.scalars(statement, {"corpus": corpus_id, "query": quoted}))
