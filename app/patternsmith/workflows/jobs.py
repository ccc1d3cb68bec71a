"""Run a claimed job to its end, keeping its lease alive."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.store import jobs
from patternsmith.store.database import StorageError
from patternsmith.store.jobs import Kind, Lease, LeaseLostError
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)


def claim_job(workspace: Workspace, kind: Kind, subject_id: int | None = None) -> Lease | None:
    with workspace.read() as db:
        if not jobs.any_waiting(db, kind):
            return None
    with workspace.write() as db:
        return jobs.claim(db, kind, subject_id)


def run_job(workspace: Workspace, lease: Lease, work: Callable[[Workspace, Lease], None]) -> None:
    """Do the work, then finish the job or record why it failed."""
    start, fields = time.monotonic(), {"job": lease.kind, "subject": lease.subject_id}
    with suppress(LeaseLostError):
        try:
            with heartbeat(workspace, lease):
                work(workspace, lease)
        except LeaseLostError:
            raise
        except Exception as error:
            final = isinstance(error, UserError) and not isinstance(error, StorageError)
            with workspace.write() as db:
                jobs.fail(db, lease, _cause_of(error), final=final)
            is_fault = not isinstance(error, UserError)
            logger.error("A job failed: %s", _cause_of(error), exc_info=is_fault, extra=fields)
        else:
            with workspace.write() as db:
                jobs.finish(db, lease)
            milliseconds = round(1000 * (time.monotonic() - start))
            logger.info("Ran a job.", extra=fields | {"ms": milliseconds})


def release_job(workspace: Workspace, lease: Lease) -> None:
    """Hand the job back, so that the next worker need not wait for its lease to run out."""
    with suppress(LeaseLostError, StorageError), workspace.write() as db:
        jobs.release(db, lease)


def _cause_of(error: Exception) -> str:
    named = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
    return storable(named)[:2000]


@contextmanager
def heartbeat(workspace: Workspace, lease: Lease) -> Iterator[None]:
    """Keep the lease alive for the length of the block."""
    done = threading.Event()

    def beat() -> None:
        with suppress(LeaseLostError):
            while not done.wait(jobs.LEASE_SECONDS / 5):
                with suppress(StorageError), workspace.write() as db:
                    jobs.renew(db, lease)

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
