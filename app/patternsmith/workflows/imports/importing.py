"""Start, watch, cancel and resume imports."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Event
from typing import IO

from sqlalchemy import Connection

from patternsmith.errors import UserError
from patternsmith.intake.documents import GUESS, Columns, Problem
from patternsmith.intake.preview import Preview, preview
from patternsmith.intake.reading import estimate_size, read_documents
from patternsmith.language.pipeline import DEFAULT_PARSER, pipeline_folder
from patternsmith.store import corpora, imports, jobs
from patternsmith.store.imports import ImportRow
from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.imports.uploads import discard_upload, keep_upload
from patternsmith.workflows.jobs import claim_job, release_job, run_job
from patternsmith.workflows.names import NotFoundError, tidy_name
from patternsmith.workflows.other_process import call_apart
from patternsmith.workflows.review.catching_up import offer_documents
from patternsmith.workflows.workspace import Workspace

_WATCH_SECONDS = 0.25
_PROBLEMS_NAMED = 50


def import_now(
    workspace: Workspace,
    corpus_name: str,
    paths: Sequence[Path],
    columns: Columns = GUESS,
    parser: str | None = None,
    watch: Callable[[ImportRow], None] = lambda _: None,
    executor: Executor | None = None,
) -> ImportRow:
    """Import in this process, taking turns with any worker, and return once it has ended.

    An interrupt cancels it. The same import, if it was killed, is carried on.
    """
    corpus_name = tidy_name(corpus_name, "corpus")
    total = _count_documents(paths, columns)
    paths = [path.absolute() for path in paths]
    parser = parser and _lasting_name(parser)
    with workspace.write() as db:
        corpus = corpora.ensure(db, corpus_name, parser or DEFAULT_PARSER)
        if parser and parser != corpus.parser:
            raise UserError(
                f'"{corpus.name}" is parsed with {corpus.parser}. '
                f"To use {parser}, import into a new corpus."
            )
        import_id = _unfinished(db, corpus.id, paths, columns) or imports.create(
            db, corpus.id, paths, columns, "running"
        )
        imports.set_total(db, import_id, total)
        jobs.request(db, "import", corpus.id)
        lease = jobs.claim(db, "import", corpus.id)
    try:
        with _watched(workspace, import_id, watch):
            while find_import(workspace, import_id).status == "running":
                if lease:
                    run_job(workspace, lease, partial(run_imports, executor=executor))
                else:
                    time.sleep(_WATCH_SECONDS)
                lease = claim_job(workspace, "import", corpus.id)
    except KeyboardInterrupt:
        cancel_import(workspace, import_id)
        raise
    finally:
        if lease:
            release_job(workspace, lease)
    return find_import(workspace, import_id)


def _count_documents(paths: Sequence[Path], columns: Columns) -> int:
    """Refuse files that would give nothing, before a corpus is made for them."""
    if total := estimate_size(paths, columns):
        return total
    problems = [str(item) for item in islice(read_documents(paths, columns), _PROBLEMS_NAMED)]
    raise UserError("\n".join([*problems, "No documents were found. Nothing was imported."]))


def _lasting_name(parser: str) -> str:
    """Check the parser, and name a folder so that it is found from anywhere."""
    pipeline_folder(parser)
    return str(Path(parser).resolve()) if Path(parser).is_dir() else parser


def _unfinished(db: Connection, corpus_id: int, paths: list[Path], columns: Columns) -> int | None:
    running = imports.of_corpus(db, corpus_id, "running")
    return next((row.id for row in running if (row.paths, row.columns) == (paths, columns)), None)


@contextmanager
def _watched(
    workspace: Workspace, import_id: int, watch: Callable[[ImportRow], None]
) -> Iterator[None]:
    done = Event()

    def report() -> None:
        while not done.wait(_WATCH_SECONDS):
            watch(find_import(workspace, import_id))

    with ThreadPoolExecutor(1) as thread:
        thread.submit(report)
        try:
            yield
        finally:
            done.set()


def upload_files(
    workspace: Workspace,
    corpus_name: str,
    files: Iterable[tuple[str, IO[bytes]]],
    credit: str = "",
) -> ImportRow:
    """Keep files for a corpus, new or not. Their import waits in preview until it is started."""
    corpus_name = tidy_name(corpus_name, "corpus")
    paths = keep_upload(workspace, files)
    with workspace.write() as db:
        corpus = corpora.ensure(db, corpus_name, DEFAULT_PARSER, credit)
        import_id = imports.create(db, corpus.id, paths, GUESS, "preview")
    return find_import(workspace, import_id)


def preview_import(workspace: Workspace, row: ImportRow, columns: Columns) -> Preview:
    """Another process reads the files, since even a small one may unpack to a great deal."""
    try:
        return call_apart(preview, [workspace.home / path for path in row.paths], columns)
    except MemoryError as error:
        raise UserError("Memory ran out on these files. Split the largest.") from error


def start_import(workspace: Workspace, import_id: int, columns: Columns | None = None) -> None:
    """Hand a previewed import to the worker, or resume one that failed."""
    with workspace.write() as db:
        row = _existing(db, import_id, lock=True)
        if row.status in ("done", "cancelled"):
            raise UserError("This import has ended. To add more, choose the files again.")
        if columns and _with_job_failure(db, row).can_change_columns:
            imports.set_columns(db, import_id, columns)
        imports.set_status(db, import_id, "running")
        jobs.request(db, "import", row.corpus_id)


def cancel_import(workspace: Workspace, import_id: int) -> None:
    """Stop it. The documents that it has stored stay."""
    with workspace.write() as db:
        row = _existing(db, import_id, lock=True)
        if row.status == "done":
            return
        imports.set_status(db, import_id, "cancelled")
        # If this import made the job fail, those behind it can now go ahead.
        jobs.request(db, "import", row.corpus_id)
        offer_documents(db, row.corpus_id)
    discard_upload(workspace, row.paths)


def find_import(workspace: Workspace, import_id: int) -> ImportRow:
    with workspace.read() as db:
        return _with_job_failure(db, _existing(db, import_id))


def imports_of(workspace: Workspace, corpus_id: int) -> list[ImportRow]:
    with workspace.read() as db:
        return [_with_job_failure(db, row) for row in imports.of_corpus(db, corpus_id)]


def unfinished_imports(workspace: Workspace, corpus_id: int) -> list[ImportRow]:
    ended = ("done", "cancelled")
    return [row for row in imports_of(workspace, corpus_id) if row.status not in ended]


def import_report(workspace: Workspace, row: ImportRow, start: int, count: int) -> list[Problem]:
    with workspace.read() as db:
        return imports.report(db, row.id, start, count)


def _existing(db: Connection, import_id: int, *, lock: bool = False) -> ImportRow:
    if row := imports.find(db, import_id, lock=lock):
        return row
    raise NotFoundError(f"There is no import number {import_id}.")


def _with_job_failure(db: Connection, row: ImportRow) -> ImportRow:
    failure = row.status == "running" and jobs.failure_of(db, "import", row.corpus_id)
    return replace(row, status="failed", error=failure) if failure else row
