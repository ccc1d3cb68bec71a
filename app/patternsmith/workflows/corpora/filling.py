"""Fill a new corpus out of sight, so that a copy or a restore appears whole or not at all.

Whoever fills it holds the lease on a job that would discard it. If that process is killed, the
lease runs out and a worker clears the remains away.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from patternsmith.language.batches import batched_by_size
from patternsmith.store import corpora, housekeeping, jobs
from patternsmith.store.housekeeping import Parsing, StoredBatch
from patternsmith.store.jobs import Lease
from patternsmith.workflows.jobs import heartbeat, run_job
from patternsmith.workflows.workspace import Workspace

# Enough to spread the cost of a commit, and few enough that no decision waits for one.
_DOCUMENTS_AT_ONCE = 50


@contextmanager
def hidden_corpus(workspace: Workspace) -> Iterator[Lease]:
    """The lease's subject is the corpus. It is deleted after the block, unless it was revealed."""
    with workspace.write() as db:
        corpus_id = housekeeping.create_hidden_corpus(db)
        jobs.request(db, "discard", corpus_id)
        lease = jobs.claim(db, "discard", corpus_id)
    assert lease
    try:
        with heartbeat(workspace, lease):
            yield lease
    finally:
        run_job(workspace, lease, discard)


def scratch_file(workspace: Workspace, lease: Lease) -> Path:
    """A place for what the corpus is filled from. It is cleared away in any case."""
    return workspace.home / f"filling-{lease.subject_id}"


def fill(
    workspace: Workspace, lease: Lease, parsing: Parsing, batches: Iterable[StoredBatch]
) -> None:
    with workspace.write() as db:
        housekeeping.set_parsing(db, lease.subject_id, parsing)
    for some in batched_by_size(batches, lambda batch: len(batch.admissions), _DOCUMENTS_AT_ONCE):
        with workspace.write() as db:
            for batch in some:
                corpora.add_batch(db, lease.subject_id, batch.admissions, batch.parsed)


def discard(workspace: Workspace, lease: Lease) -> None:
    scratch_file(workspace, lease).unlink(missing_ok=True)
    with workspace.write() as db:
        housekeeping.delete_if_hidden(db, lease.subject_id)
