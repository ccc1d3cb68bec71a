"""Jobs as rows: at most one of each kind for a project or a corpus.

A worker holds a job by a lease, which it renews. Whatever it writes, it writes in a transaction
that first renews the lease, so a worker that was given up for dead can change nothing.
On PostgreSQL, lock a project, corpus or import before a job, never after.
"""

import secrets
import time
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, and_, delete, func, select, update

from patternsmith.store.database import disk_is_full, upsert
from patternsmith.store.tables import jobs

Kind = Literal["step", "import", "reparse", "discard", "read"]
OF_PROJECTS: tuple[Kind, ...] = ("step", "read")

LEASE_SECONDS = 10.0
MAX_TRIES = 3
_PATIENCE_SECONDS = 3.0
_DISK_FULL = "The disk that holds the database is full. Make room on it."
_DIED = f"The worker stopped {MAX_TRIES} times while it ran this. It may have run out of memory."


class LeaseLostError(Exception):
    """Another worker has the job now."""


@dataclass(frozen=True)
class Lease:
    kind: Kind
    subject_id: int
    """The project or, for a kind that is not among OF_PROJECTS, the corpus."""
    token: str


def request(db: Connection, kind: Kind, subject_id: int) -> None:
    """Queue the job. If it has failed it gets new tries, and if it is running it runs again."""
    fresh = {"requested_again": True, "tries": 0, "failure": None}
    db.execute(
        upsert(db, jobs)
        .values(kind=kind, subject_id=subject_id, requested_at=_now(db), held_until=0, **fresh)
        .on_conflict_do_update(index_elements=["kind", "subject_id"], set_=fresh)
    )


def any_waiting(db: Connection, kind: Kind) -> bool:
    """A cheap look for idle workers, which takes no lock."""
    return db.scalar(select(jobs.c.subject_id).where(_waiting(db, kind)).limit(1)) is not None


def subjects(db: Connection, kind: Kind) -> set[int]:
    """Those that have such a job, whether it waits, runs or has failed."""
    return set(db.scalars(select(jobs.c.subject_id).filter_by(kind=kind)))


def claim(db: Connection, kind: Kind, subject_id: int | None = None) -> Lease | None:
    """Take the job that has waited longest, or the given subject's."""
    query = select(jobs).where(_waiting(db, kind)).order_by(jobs.c.requested_at).limit(1)
    if subject_id is not None:
        query = query.where(jobs.c.subject_id == subject_id)
    while job := db.execute(query.with_for_update(skip_locked=True)).first():
        change = update(jobs).where(_is(kind, job.subject_id))
        if job.tries >= MAX_TRIES:
            db.execute(change.values(failure=_DIED, token=None, held_until=0))
            continue
        lease = Lease(kind, job.subject_id, secrets.token_hex(16))
        db.execute(
            change.values(
                token=lease.token,
                held_until=_now(db) + LEASE_SECONDS,
                tries=job.tries + 1,
                requested_again=False,
            )
        )
        return lease
    return None


def renew(db: Connection, lease: Lease) -> None:
    _change(db, lease, held_until=_now(db) + LEASE_SECONDS)


def note_progress(db: Connection, lease: Lease) -> None:
    """Renew, and forgive earlier tries: a job that gets further each time is not stuck."""
    _change(db, lease, held_until=_now(db) + LEASE_SECONDS, tries=1)


def show_progress(db: Connection, lease: Lease, activity: str, share_done: float) -> None:
    _change(db, lease, activity=activity, share_done=share_done)


def progress_of(db: Connection, kind: Kind, subject_id: int) -> tuple[str, float]:
    """What the job last showed. The activity is empty before it has started."""
    job = db.execute(select(jobs).where(_is(kind, subject_id))).first()
    return (job.activity, job.share_done) if job and job.activity else ("", 0.0)


def finish(db: Connection, lease: Lease) -> None:
    if not db.execute(delete(jobs).where(_held(lease), ~jobs.c.requested_again)).rowcount:
        release(db, lease)


def release(db: Connection, lease: Lease) -> None:
    """Put the job back at the end of the queue, through no fault of its own."""
    _change(db, lease, token=None, held_until=0, tries=0, requested_at=_now(db))


def fail(db: Connection, lease: Lease, cause: str, *, final: bool) -> None:
    """Put the job back for another try, or stop it with its cause if it has had them all."""
    renew(db, lease)
    job = db.execute(select(jobs).where(_held(lease))).one()
    stops = (final or job.tries >= MAX_TRIES) and not job.requested_again
    failure = cause if stops else None
    _change(db, lease, token=None, held_until=0, failure=failure, requested_at=_now(db))


def failure_of(db: Connection, kind: Kind, subject_id: int) -> str | None:
    job = db.execute(select(jobs).where(_is(kind, subject_id))).first()
    if job is None:
        return None
    # On a full disk a worker can neither claim a job nor write down why.
    is_held_up = disk_is_full(db) and job.requested_at < _now(db) - _PATIENCE_SECONDS
    cause: str | None = job.failure or (_DISK_FULL if is_held_up else None)
    return cause


def _change(db: Connection, lease: Lease, **values: Any) -> None:
    if not db.execute(update(jobs).where(_held(lease)).values(**values)).rowcount:
        raise LeaseLostError


def _is(kind: Kind, subject_id: int) -> ColumnElement[bool]:
    return (jobs.c.kind == kind) & (jobs.c.subject_id == subject_id)


def _held(lease: Lease) -> ColumnElement[bool]:
    return _is(lease.kind, lease.subject_id) & (jobs.c.token == lease.token)


def _waiting(db: Connection, kind: Kind) -> ColumnElement[bool]:
    return and_(jobs.c.kind == kind, jobs.c.failure.is_(None), jobs.c.held_until < _now(db))


def _now(db: Connection) -> Any:
    """Workers on several machines go by PostgreSQL's clock, so that theirs need not agree."""
    if db.dialect.name == "sqlite":
        return time.time()
    return func.date_part("epoch", func.clock_timestamp())
