"""Connections and transactions."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from patternsmith.config import Config
from patternsmith.errors import UserError

BUSY_SECONDS = 30
SILENT_WRITER_SECONDS = 120
SQLITE_FILE = "patternsmith.db"
# The first version with RETURNING and DROP COLUMN.
OLDEST_SQLITE = (3, 35)
# The pool has no top, since a thread that waited for a second connection could hang. Parameters
# hold users' text, and stay out of the logs.
_ENGINE: dict[str, Any] = {"pool_size": 10, "max_overflow": -1, "hide_parameters": True}
_LEAST_FREE_BYTES = 256 * 1024
_UNCHANGED = "Nothing was changed."
_IN_DOUBT = "The last change may not have been saved."


class StorageError(UserError):
    """The database cannot be reached or written to. It may be worth trying again."""


class Database:
    def __init__(self, config: Config) -> None:
        self.url = _url_of(config)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)
        self.place = self.url.database if self.is_sqlite else _without_secrets(self.url)
        snapshot = {} if self.is_sqlite else {"isolation_level": "REPEATABLE READ"}
        self._reader = self.engine.execution_options(**snapshot)
        self._writer = self.engine.execution_options(writing=True)
        self._is_closed = False

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one moment's data and holds up nobody."""
        return self._transaction(self._reader)

    def write(self) -> AbstractContextManager[Connection]:
        """A transaction that commits unless the block raises. Keep it short."""
        return self._transaction(self._writer)

    def close(self) -> None:
        """Transactions that other threads still run may finish, and leave no connection open."""
        self._is_closed = True
        # `Engine.dispose` would swap the pool, and those in use would return to the forgotten one.
        self.engine.pool.dispose()

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        try:
            with self.explaining_failure(), engine.connect() as connection:
                connection.begin()
                yield connection
                # A server that goes away at this moment may have committed first.
                with self.explaining_failure(_UNCHANGED if self.is_sqlite else _IN_DOUBT):
                    connection.commit()
        finally:
            if self._is_closed:
                self.close()

    @contextmanager
    def explaining_failure(self, outcome: str = _UNCHANGED) -> Iterator[None]:
        try:
            yield
        except DatabaseError as error:
            # SQLite reports a damaged file with the base class; the other subclasses are bugs.
            is_outside = isinstance(error, OperationalError) or type(error) is DatabaseError
            if not (is_outside or error.connection_invalidated):
                raise
            cause = str(error.orig).partition("\n")[0]
            raise StorageError(
                f"The database {self.place} cannot be used: {cause}. {outcome} "
                "Check that it can be reached and that its disk has room, then try again."
            ) from error


def upsert(db: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes an ON CONFLICT clause."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def disk_is_full(db: Connection) -> bool:
    """Only SQLite's disk can be seen from here."""
    file = db.dialect.name == "sqlite" and db.engine.url.database
    return bool(file and shutil.disk_usage(file).free < _LEAST_FREE_BYTES)


def _url_of(config: Config) -> URL:
    if config.database_url is None:
        return URL.create("sqlite", database=str(config.home / SQLITE_FILE))
    advice = (
        "A database's URL, as in PATTERNSMITH_DATABASE_URL, must read "
        "postgresql://USER@HOST/NAME or sqlite:///FILE."
    )
    try:
        url = make_url(config.database_url)
    except (ArgumentError, ValueError) as error:
        raise UserError(advice) from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise UserError(advice)
    return url.set(drivername="sqlite")


def _without_secrets(url: URL) -> str:
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def _postgres_engine(url: URL) -> Engine:
    options = {"connect_timeout": 10, "client_encoding": "utf8"}
    engine = create_engine(url, pool_pre_ping=True, connect_args=options, **_ENGINE)
    event.listen(engine, "begin", _begin_postgres)
    return engine


def _begin_postgres(connection: Connection) -> None:
    # A writer whose machine vanishes would hold its locks until TCP gave up on it, hours later.
    if connection.get_execution_options().get("writing"):
        connection.exec_driver_sql(
            f"SET LOCAL idle_in_transaction_session_timeout = {SILENT_WRITER_SECONDS * 1000:.0f}"
        )


def _sqlite_engine(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UserError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Patternsmith needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a newer Python, "
            "or name a PostgreSQL database in PATTERNSMITH_DATABASE_URL."
        )
    options = {"timeout": BUSY_SECONDS, "isolation_level": None}
    engine = create_engine(url, connect_args=options, **_ENGINE)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA synchronous=FULL")
    # Without a limit, the write-ahead log keeps the size of the largest transaction there has been.
    connection.execute(f"PRAGMA journal_size_limit={64 * 2**20}")
    deadline = time.monotonic() + BUSY_SECONDS
    while connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        try:
            connection.execute("PRAGMA journal_mode=WAL").fetchone()
            return
        except sqlite3.OperationalError as error:
            # The switch ignores the busy timeout when two processes make it at once.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _begin_sqlite(connection: Connection) -> None:
    # A deferred transaction that starts to write fails at once if another has written since.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
