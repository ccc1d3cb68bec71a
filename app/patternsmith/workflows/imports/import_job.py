"""The import job: parse and store a corpus's waiting files, one import after another.

Each batch commits with its part of the report. After a kill the files are read again from the top,
and the documents that the corpus holds are passed over, so none is lost or doubled.
"""

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import closing, contextmanager, suppress

from sqlalchemy import Connection

from patternsmith.errors import UserError
from patternsmith.intake.identity import Identities
from patternsmith.intake.reading import estimate_size, read_documents
from patternsmith.language.pool import parse_batches
from patternsmith.store import corpora, imports, jobs
from patternsmith.store.database import StorageError
from patternsmith.store.imports import ImportRow, Status
from patternsmith.store.jobs import Lease
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.batches import Batch, admitted_batches
from patternsmith.workflows.imports.first_documents import FirstDocuments
from patternsmith.workflows.imports.parse_task import parse_batch
from patternsmith.workflows.imports.uploads import discard_upload
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import projects_on
from patternsmith.workflows.review.catching_up import offer_documents
from patternsmith.workflows.workspace import Workspace

_BATCHES_BEFORE_ESTIMATE = 4


class _CancelledError(Exception):
    pass


def run_imports(workspace: Workspace, lease: Lease, executor: Executor | None = None) -> None:
    """Without an executor, it parses on this machine's cores."""
    while True:
        with workspace.read() as db:
            waiting = imports.of_corpus(db, lease.subject_id, "running")
        if not waiting:
            return
        with suppress(_CancelledError):
            try:
                _import(workspace, lease, waiting[0], executor)
            except StorageError:
                raise
            except UserError as error:
                _end(workspace, lease, waiting[0], "failed", str(error))
            else:
                _end(workspace, lease, waiting[0], "done")
                discard_upload(workspace, waiting[0].paths)
                if not waiting[1:]:
                    _prepare_index(workspace, lease.subject_id)


def _prepare_index(workspace: Workspace, corpus_id: int) -> None:
    """The documents are stored whatever happens here, and the first card would try again."""
    with suppress(NotFoundError, MemoryError):
        corpus = find_corpus(workspace, corpus_id)
        workspace.indexes.prepare(corpus.edition, corpus.document_count, corpus.parser)


def _import(workspace: Workspace, lease: Lease, row: ImportRow, executor: Executor | None) -> None:
    corpus = find_corpus(workspace, row.corpus_id)
    paths = [workspace.home / path for path in row.paths]
    waiting = [] if corpus.document_count else projects_on(workspace, corpus.id)
    first = FirstDocuments([workspace.state(project) for project in waiting])
    total = estimate_size(paths, row.columns, first.consider) if row.total is None else row.total
    with _writing(workspace, lease, row) as (db, _):
        imports.set_total(db, row.id, total)
    with workspace.read() as db:
        identities = Identities(corpora.identities(db, corpus.id))
    items = read_documents(paths, row.columns)
    batches = admitted_batches(items, identities, row.items_read, first.chosen())
    pace = _Pace(total)
    results = parse_batches(batches, Batch.texts, parse_batch, corpus.parser, executor)
    with closing(results):
        for batch, parsed in results:
            with _writing(workspace, lease, row) as (db, before):
                imports.advance(
                    db,
                    before,
                    items_read=batch.items_read,
                    documents_read=batch.documents_read,
                    added=len(batch.admissions),
                    found=batch.problems,
                    seconds_left=pace.seconds_left_after(batch),
                )
                if batch.admissions:
                    corpora.add_batch(db, corpus.id, batch.admissions, parsed)
                    jobs.note_progress(db, lease)
                    offer_documents(db, corpus.id)


def _end(
    workspace: Workspace, lease: Lease, row: ImportRow, status: Status, error: str = ""
) -> None:
    with _writing(workspace, lease, row) as (db, _):
        imports.set_status(db, row.id, status, error)
        offer_documents(db, row.corpus_id)


@contextmanager
def _writing(
    workspace: Workspace, lease: Lease, row: ImportRow
) -> Iterator[tuple[Connection, ImportRow]]:
    """A transaction in which the import is still wanted and the job is still ours."""
    with workspace.write() as db:
        latest = imports.find(db, row.id, lock=True)
        if latest is None or latest.status != "running":
            raise _CancelledError
        jobs.renew(db, lease)
        yield db, latest


class _Pace:
    """Time left, from the rate since the first parsed batch: that one waits for the parser."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._batches = 0
        self._start = (0.0, 0)

    def seconds_left_after(self, batch: Batch) -> float | None:
        if not batch.admissions:
            return None
        self._batches += 1
        if self._batches == 1:
            self._start = time.monotonic(), batch.documents_read
        if self._batches < _BATCHES_BEFORE_ESTIMATE:
            return None
        since, read_by_then = self._start
        each = (time.monotonic() - since) / (batch.documents_read - read_by_then)
        return max(0, self._total - batch.documents_read) * each
