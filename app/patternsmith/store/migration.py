"""Bring a database's schema up to date."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from patternsmith.errors import UserError
from patternsmith.resources import MIGRATIONS
from patternsmith.store.database import Database

_ADVISORY_LOCK = 0x50415454


def migrate(database: Database) -> None:
    """All or nothing, and safe when several processes start at once."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with database.read() as db:
        version = MigrationContext.configure(db).get_current_revision()
    if version == scripts.get_current_head():
        return
    if version and version not in {script.revision for script in scripts.walk_revisions()}:
        raise UserError(
            f"The database has schema version {version}, from a newer Patternsmith. "
            "Upgrade Patternsmith to open it. Nothing was changed."
        )
    with database.explaining_failure(), database.engine.connect() as db:
        config.attributes["connection"] = db
        (_upgrade_sqlite if database.is_sqlite else _upgrade_postgres)(db, config)


def _upgrade_postgres(db: Connection, config: Config) -> None:
    with db.begin():
        db.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        command.upgrade(config, "head")


def _upgrade_sqlite(db: Connection, config: Config) -> None:
    # Alembic alters a table by copying and dropping it, which would cascade to its children.
    db.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    db.detach()
    with db.execution_options(writing=True).begin():
        command.upgrade(config, "head")
        if broken := db.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError(f"A migration left rows of {broken[0]} without their parent.")
