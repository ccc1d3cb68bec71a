"""Store documents' terms, and find documents by them.

The database's own index (FTS5 in SQLite, GIN in PostgreSQL) only finds the documents that hold
some terms. Phrases and the order of the results are worked out in one way for both.
"""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    and_,
    column,
    func,
    insert,
    literal_column,
    or_,
    select,
    table,
)
from sqlalchemy.dialects.postgresql import ARRAY

from patternsmith.store.search.query import Forms, Query, pattern_for
from patternsmith.store.search.terms import document_line
from patternsmith.store.tables import document_terms, documents

# Beyond these, more words narrow the index's answer no further, and hardly change the order.
_WORDS_LOOKED_UP = 12
# The length of the terms of a news story, in characters.
_USUAL_LENGTH = 2000
_FTS5 = table("document_search", column("rowid"), column("document_search"))
_LINE = document_terms.c.terms


def add(db: Connection, rows: Sequence[Any]) -> None:
    """`rows` are mappings with the columns of the documents' table."""
    parts = ("id", "original_id", "title", "origin", "text")
    lines = [
        {
            "corpus_id": row["corpus_id"],
            "position": row["position"],
            "terms": document_line(*(row[part] for part in parts)),
        }
        for row in rows
    ]
    db.execute(insert(document_terms), lines)


def positions(db: Connection, corpus_id: int, query: Query) -> list[int]:
    """The documents that the query names, and then those that hold all of it, best first."""
    own = select(document_terms.c.position).filter_by(corpus_id=corpus_id)
    named = sorted(db.scalars(own.where(_holds(db, corpus_id, [(query.name,)]))))
    if not (words := query.words[:_WORDS_LOOKED_UP]):
        return named
    unproven = (phrase for phrase in query.phrases if phrase[1:] or phrase[0] not in words)
    found = own.add_columns(func.length(_LINE), *map(_count, words)).where(
        _holds(db, corpus_id, words), *(_LINE.regexp_match(pattern_for(p)) for p in unproven)
    )
    ranked = sorted((-_score(size, counts), place) for place, size, *counts in db.execute(found))
    return list(dict.fromkeys([*named, *(place for _, place in ranked)]))


def published_between(db: Connection, corpus_id: int, first: date, last: date) -> list[int]:
    dated = select(documents.c.position).filter_by(corpus_id=corpus_id)
    return sorted(db.scalars(dated.where(documents.c.published.between(first, last))))


def _holds(db: Connection, corpus_id: int, words: list[Forms]) -> ColumnElement[bool]:
    if db.dialect.name == "postgresql":
        # The index is on this very expression, so the space cannot be a parameter.
        terms = func.string_to_array(_LINE, literal_column("' '"), type_=ARRAY(Text))
        return and_(*(or_(*(terms.contains([t]) for t in forms)) for forms in words))
    choices = (" OR ".join(f'"{term}"' for term in forms) for forms in words)
    first = corpus_id << 32
    matching = select(_FTS5.c.rowid - first).where(
        _FTS5.c.document_search.match(" AND ".join(f"({choice})" for choice in choices)),
        _FTS5.c.rowid.between(first, first + 2**32 - 1),
    )
    return document_terms.c.position.in_(matching)


def _count(forms: Forms) -> Any:
    """How often the word occurs: each replacement makes the line one character longer."""
    longer: Any = _LINE
    for term in forms:
        longer = func.replace(longer, f" {term} ", f" {term}  ")
    return func.length(longer) - func.length(_LINE)


def _score(length: int, counts: list[int]) -> float:
    """BM25 with its usual constants, less the weights for rarity: every result has every word."""
    damping = 1.2 * (0.25 + 0.75 * length / _USUAL_LENGTH)
    return sum(count / (count + damping) for count in counts)
