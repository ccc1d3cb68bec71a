"""Receipts for requests that write, so that a request which is sent twice writes once.

A receipt is part of its request's first write transaction: either both are stored, or neither.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select

from patternsmith.store.database import Database, upsert
from patternsmith.store.tables import receipts

KEPT_SECONDS = 7 * 24 * 60 * 60


class RepeatedError(Exception):
    """Another copy of this request has written already."""


@dataclass
class _Receipt:
    key: str
    is_stored: bool = False


_current: ContextVar[_Receipt | None] = ContextVar("receipt", default=None)


@contextmanager
def under_key(key: str) -> Iterator[None]:
    """The block's first write stores a receipt with this key, or raises RepeatedError."""
    before = _current.set(_Receipt(key))
    try:
        yield
    finally:
        _current.reset(before)


@contextmanager
def write(database: Database) -> Iterator[Connection]:
    receipt = _current.get()
    with database.write() as db:
        if receipt and not receipt.is_stored:
            _add(db, receipt.key)
        yield db
    if receipt:
        receipt.is_stored = True


def has_written() -> bool:
    """Whether the request that is being served under a key has committed anything."""
    receipt = _current.get()
    return bool(receipt and receipt.is_stored)


def exists(db: Connection, key: str) -> bool:
    return db.scalar(select(receipts.c.key).filter_by(key=key)) is not None


def _add(db: Connection, key: str) -> None:
    now = time.time()
    new = upsert(db, receipts).values(key=key, at=now).on_conflict_do_nothing()
    if not db.execute(new.returning(receipts.c.key)).first():
        raise RepeatedError
    db.execute(delete(receipts).where(receipts.c.at < now - KEPT_SECONDS))
