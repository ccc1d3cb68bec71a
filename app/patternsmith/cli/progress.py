"""An import's progress: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from patternsmith.cli.output import say
from patternsmith.store.imports import ImportRow
from patternsmith.workflows.wording import import_progress

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def showing_progress() -> Iterator[Callable[[ImportRow], None]]:
    if not sys.stderr.isatty():
        yield _line_writer()
        return
    columns = BarColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Counting the documents", total=None)
        yield lambda row: bar.update(
            task, total=row.total, completed=row.documents_read, description=import_progress(row)
        )


def _line_writer() -> Callable[[ImportRow], None]:
    last = time.monotonic()

    def write(row: ImportRow) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(import_progress(row))

    return write
