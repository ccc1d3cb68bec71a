"""Move an installation to another database, back it up, and restore it.

A backup is an SQLite database, whichever kind it was taken from.
"""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from patternsmith.config import Config
from patternsmith.errors import UserError
from patternsmith.store.copying import copy_rows
from patternsmith.store.database import SQLITE_FILE, Database
from patternsmith.store.migration import migrate
from patternsmith.workflows.workspace import Workspace

Counts = dict[str, int]


def copy_database(workspace: Workspace, url: str) -> Counts:
    """The installation itself is left as it is."""
    with _opened(Config(home=workspace.home, database_url=url)) as target:
        if target.url == workspace.database.url:
            raise UserError(
                f"{target.place} is the database in use. "
                "To copy from SQLite, unset PATTERNSMITH_DATABASE_URL first."
            )
        return copy_rows(workspace.database, target)


def back_up(workspace: Workspace, file: Path) -> Counts:
    """Safe while others work. The file appears only once it is whole, and replaces nothing."""
    if file.exists():
        raise UserError(f"{file} exists already. Choose another name for the backup.")
    if not file.parent.is_dir():
        raise UserError(f"There is no folder {file.parent}. Make it first.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
        draft = Path(folder, SQLITE_FILE)
        draft.touch(0o600)
        with _opened(Config(home=Path(folder), database_url=None)) as target:
            counts = copy_rows(workspace.database, target)
        _fold_log_in(draft)
        draft.rename(file)
    return counts


def restore(workspace: Workspace, file: Path) -> Counts:
    """Into an empty installation. An older backup is migrated in a copy, and never changed."""
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=workspace.home) as folder:
        _check_whole(shutil.copyfile(file, Path(folder, SQLITE_FILE)), file)
        with _opened(Config(home=Path(folder), database_url=None)) as source:
            return copy_rows(source, workspace.database)


@contextmanager
def _opened(config: Config) -> Iterator[Database]:
    with closing(Database(config)) as database:
        migrate(database)
        yield database


def _fold_log_in(draft: Path) -> None:
    """Closing does this too, but says nothing if the disk has no room for it."""
    try:
        with closing(sqlite3.connect(draft)) as db:
            db.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        raise UserError(f"The backup could not be written: {error}.") from error


def _check_whole(copy: Path, file: Path) -> None:
    refusal = UserError(f"{file} is damaged, or is not a backup. Nothing was changed.")
    try:
        with closing(sqlite3.connect(copy)) as db:
            db.execute("SELECT version_num FROM alembic_version, entries LIMIT 1")
            verdict = db.execute("PRAGMA quick_check").fetchone()[0]
    except sqlite3.DatabaseError as error:
        raise refusal from error
    if verdict != "ok":
        raise refusal
