"""Copy every row of one database into another, of either kind."""

from collections.abc import Sequence

from sqlalchemy import Connection, MetaData, Table, func, insert, select

from patternsmith.errors import UserError
from patternsmith.store.database import Database

# The search index is of a different build in each kind of database, and triggers fill it.
_NOT_COPIED = ("alembic_version", "document_search")
_ROWS_AT_ONCE = 200


def copy_rows(source: Database, target: Database) -> dict[str, int]:
    """One moment's data, all or nothing. Both are at the same schema version. Gives the counts."""
    with source.read() as old, target.write() as new:
        originals = {table.name: table for table in data_tables(old)}
        tables = data_tables(new)
        if any(new.execute(select(1).select_from(table).limit(1)).first() for table in tables):
            raise UserError(
                f"The database {target.place} already holds data, and nothing was changed. "
                "Use a new, empty one."
            )
        return {table.name: _copy(old, originals[table.name], new, table) for table in tables}


def data_tables(db: Connection) -> Sequence[Table]:
    """As the database itself describes them, parents first."""
    found = MetaData()
    found.reflect(db, only=lambda name, _: not name.startswith(_NOT_COPIED))
    return found.sorted_tables


def _copy(old: Connection, original: Table, new: Connection, table: Table) -> int:
    count = 0
    rows = old.execute(select(original).execution_options(yield_per=_ROWS_AT_ONCE))
    for some in rows.mappings().partitions():
        new.execute(insert(table), [dict(row) for row in some])
        count += len(some)
    if count and new.dialect.name == "postgresql" and table.autoincrement_column is not None:
        column = table.autoincrement_column
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        new.execute(select(func.setval(sequence, func.max(column))))
    return count
