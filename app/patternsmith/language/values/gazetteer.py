"""Look names up in an index of the world's places, which is built once in the cache folder.

Reading GeoNames takes seconds and hundreds of megabytes. Opening the index takes neither.
"""

import sqlite3
import tempfile
import threading
from contextlib import closing, suppress
from functools import cache, lru_cache
from pathlib import Path

from platformdirs import user_cache_path

from patternsmith.language.values.geonames import PEOPLE, SHORT_FORM, data_files, read_entries
from patternsmith.language.values.places import Place, name_key

# Raise this whenever the entries or their keys change, so that old indexes are built again.
_FORMAT = 1
_COLUMNS = ", ".join(Place._fields)
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(50_000)
def places_named(name: str) -> tuple[Place, ...]:
    """The towns, counties, regions and countries of this name, the most prominent first."""
    return _look_up(name_key(name))


@lru_cache(1000)
def regions_shortened_to(short_form: str) -> tuple[Place, ...]:
    """What "Fla." or "TX" stands for, after the name of a town."""
    return _look_up(SHORT_FORM + name_key(short_form).replace(" ", ""))


@lru_cache(50_000)
def countries_of_people(word: str) -> tuple[Place, ...]:
    """The country that a word such as "Kenyan" or "Dutch" points to."""
    return _look_up(PEOPLE + word.lower())


def _look_up(key: str) -> tuple[Place, ...]:
    query = f"SELECT {_COLUMNS} FROM places WHERE key = ? ORDER BY prominence DESC, number"
    with _ONE_AT_A_TIME:
        return tuple(map(Place._make, _index().execute(query, (key,))))


@cache
def _index() -> sqlite3.Connection:
    # The sizes tell one release of the data from another.
    release = "-".join(str(file.stat().st_size) for file in data_files())
    return open_index(user_cache_path("patternsmith") / f"gazetteer-{_FORMAT}-{release}.sqlite")


def open_index(file: Path) -> sqlite3.Connection:
    """The stored index. Where it is missing or damaged, it is built and stored for next time."""
    with suppress(sqlite3.Error):
        return _open_stored(file)
    index = _build()
    # Where the cache cannot be written, this process keeps the index in memory.
    with suppress(OSError, sqlite3.Error):
        _store(index, file)
        stored = _open_stored(file)
        index.close()
        return stored
    return index


def _open_stored(file: Path) -> sqlite3.Connection:
    address = f"{file.absolute().as_uri()}?mode=ro&immutable=1"
    index = sqlite3.connect(address, uri=True, check_same_thread=False)
    try:
        index.execute("SELECT key FROM places ORDER BY key DESC LIMIT 1").fetchall()
    except sqlite3.Error:
        index.close()
        raise
    return index


def _build() -> sqlite3.Connection:
    index = sqlite3.connect(":memory:", check_same_thread=False)
    with index:
        index.execute(
            f"CREATE TABLE places (key, number, {_COLUMNS}, PRIMARY KEY (key, number))"
            " WITHOUT ROWID"
        )
        index.executemany(
            f"INSERT INTO places VALUES (?, ?{', ?' * len(Place._fields)})",
            ((key, number, *place) for number, (key, place) in enumerate(read_entries()) if key),
        )
    return index


def _store(index: sqlite3.Connection, file: Path) -> None:
    """The file appears whole or not at all, so processes that race each find a good one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".partial-") as scratch:
        partial = Path(scratch, file.name)
        with closing(sqlite3.connect(partial)) as copy:
            index.backup(copy)
        partial.replace(file)
