"""The progress of long work: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from patternsmith.cli.output import say
from patternsmith.store.imports import ImportRow
from patternsmith.workflows.imports.reparsing import Reparsing
from patternsmith.workflows.wording import import_progress
from patternsmith.workflows.workspace import Workspace

_SECONDS_BETWEEN_LINES = 5

Show = Callable[[int, int | None, str], None]
"""Shows how many documents are done, of how many, with a description."""


@contextmanager
def showing_progress() -> Iterator[Callable[[ImportRow], None]]:
    with _display() as show:
        yield lambda row: show(row.documents_read, row.total, import_progress(row))


@contextmanager
def showing_reparsing() -> Iterator[Callable[[Reparsing], None]]:
    with _display() as show:
        yield lambda job: show(job.done, job.total, f"{job.done:,} of {job.total:,} parsed again")


def wait_for_the_reader(workspace: Workspace, project_id: int) -> None:
    from patternsmith.workflows.review.teaching import wait_for_reader

    with _display() as show:
        failure = wait_for_reader(
            workspace,
            project_id,
            lambda doing, share: show(
                round(100 * share), 100, f"{doing or 'Waiting'}: {share:.0%}"
            ),
        )
    if failure:
        say(f"Going on without the reader. {failure}")


@contextmanager
def _display() -> Iterator[Show]:
    if not sys.stderr.isatty():
        yield _line_writer()
        return
    columns = BarColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Counting the documents", total=None)
        yield lambda done, total, text: bar.update(
            task, total=total, completed=done, description=text
        )


def _line_writer() -> Show:
    last = time.monotonic()

    def write(_done: int, _total: int | None, text: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(text)

    return write
