"""Bring a database's schema up to date."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from patternsmith.errors import UserError
from patternsmith.resources import MIGRATIONS
from patternsmith.store.database import Database

_ADVISORY_LOCK = 0x50415454


def _alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


@cache
def known_versions() -> list[str]:
    """Oldest first."""
    scripts = ScriptDirectory.from_config(_alembic_config())
    return [script.revision for script in scripts.walk_revisions()][::-1]


def newest_version() -> str:
    return known_versions()[-1]


def version_of(database: Database) -> str | None:
    with database.read() as db:
        return MigrationContext.configure(db).get_current_revision()


def is_current(database: Database) -> bool:
    return version_of(database) == newest_version()


def migrate(database: Database, target: str = "head") -> None:
    """All or nothing, and safe when several processes start at once."""
    version = version_of(database)
    if version == newest_version():
        return
    if version and version not in known_versions():
        raise UserError(
            f"The database has schema version {version}, from a newer Patternsmith. "
            "Upgrade Patternsmith to open it. Nothing was changed."
        )
    config = _alembic_config()
    with database.explaining_failure(), database.engine.connect() as db:
        config.attributes["connection"] = db
        (_upgrade_sqlite if database.is_sqlite else _upgrade_postgres)(db, config, target)


def _upgrade_postgres(db: Connection, config: Config, target: str) -> None:
    with db.begin():
        db.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        command.upgrade(config, target)


def _upgrade_sqlite(db: Connection, config: Config, target: str) -> None:
    # Alembic alters a table by copying and dropping it, which would cascade to its children.
    db.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    db.detach()
    with db.execution_options(writing=True).begin():
        command.upgrade(config, target)
        if broken := db.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError(f"A migration left rows of {broken[0]} without their parent.")
