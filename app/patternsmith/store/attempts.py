"""Recent attempts at a password, counted by name, by address, and by the two together."""

import time

from sqlalchemy import Column, Connection, Double, Integer, Table, Text, case, delete, update

from patternsmith.store.database import upsert
from patternsmith.store.tables import metadata

WINDOW_SECONDS = 15 * 60
TRIES_FOR_BOTH = 5
# These are higher, so that one address can neither lock a name nor be locked by one name.
TRIES_FOR_NAME = 25
TRIES_FOR_ADDRESS = 50
_ANY = ""

attempts = Table(
    "attempts",
    metadata,
    Column("folded_name", Text, primary_key=True),
    Column("address", Text, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("since", Double, nullable=False),
)


def count(db: Connection, name: str, address: str) -> float:
    """Count an attempt, and give the seconds that it must wait: none if it is within the limits."""
    now, wait = time.time(), 0.0
    lapsed = attempts.c.since <= now - WINDOW_SECONDS
    counted = {
        "tries": case((lapsed, 1), else_=attempts.c.tries + 1),
        "since": case((lapsed, now), else_=attempts.c.since),
    }
    for who, where, limit in (
        (name.casefold(), _ANY, TRIES_FOR_NAME),
        (name.casefold(), address, TRIES_FOR_BOTH),
        (_ANY, address, TRIES_FOR_ADDRESS),
    ):
        tries, since = db.execute(
            upsert(db, attempts)
            .values(folded_name=who, address=where, tries=1, since=now)
            .on_conflict_do_update(index_elements=["folded_name", "address"], set_=counted)
            .returning(attempts.c.tries, attempts.c.since)
        ).one()
        if tries > limit:
            wait = max(wait, since + WINDOW_SECONDS - now)
    return wait


def take_back(db: Connection, name: str, address: str) -> None:
    """The password was right, so this attempt does not count, nor do the slips before it."""
    fewer = update(attempts).values(tries=attempts.c.tries - 1)
    db.execute(fewer.filter_by(folded_name=name.casefold(), address=_ANY))
    db.execute(delete(attempts).filter_by(folded_name=name.casefold(), address=address))
    db.execute(fewer.filter_by(folded_name=_ANY, address=address))


def forget(db: Connection, name: str) -> None:
    db.execute(delete(attempts).filter_by(folded_name=name.casefold()))


def forget_lapsed(db: Connection) -> None:
    db.execute(delete(attempts).where(attempts.c.since <= time.time() - WINDOW_SECONDS))
