"""Databases and archives as earlier versions wrote them, from the files in store/versions."""

import io
import json
import zipfile
from base64 import b64decode
from contextlib import closing
from pathlib import Path

from sqlalchemy import insert

from patternsmith.store.copying import data_tables
from patternsmith.store.database import Database
from patternsmith.store.migration import migrate
from support.rows import rows_of

VERSIONS = Path(__file__).parents[1] / "store" / "versions"


def lines_of(fixture):
    def with_bytes(value):
        return b64decode(value["base64"]) if value.keys() == {"base64"} else value

    lines = (VERSIONS / f"{fixture}.jsonl").read_text().splitlines()
    return [json.loads(line, object_hook=with_bytes) for line in lines]


def written_at(config, version, fixture):
    """Make the database as that version of the schema left it, and give its rows."""
    with closing(Database(config)) as database:
        migrate(database, version)
        with database.write() as db:
            tables = {table.name: table for table in data_tables(db)}
            for name, row in lines_of(fixture):
                db.execute(insert(tables[name]), row)
        return rows_of(database)


def released_archive():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in lines_of("judged-archive"):
            archive.writestr(name, text)
    return stream
