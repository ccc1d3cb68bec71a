"""Run an import in a process of its own, at low priority.

Reading files would otherwise hold the interpreter that review steps need, and a file that
exhausts memory would take them down with it.
"""

import multiprocessing
import os
import signal
from concurrent.futures.process import BrokenProcessPool

from patternsmith.config import Config
from patternsmith.language.pool import parsing_pool
from patternsmith.store.jobs import Lease
from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.workspace import Workspace

_NICENESS = 10


def run_imports_apart(workspace: Workspace, lease: Lease) -> None:
    try:
        with parsing_pool(1) as process:
            process.submit(_run, workspace.config, lease).result()
    except BrokenProcessPool as error:
        raise MemoryError("A parsing process was killed. It may have run out of memory.") from error


def _run(config: Config, lease: Lease) -> None:
    # The parsing processes that this one starts inherit its priority.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    signal.signal(signal.SIGTERM, _stop)
    try:
        with Workspace(config) as workspace:
            run_imports(workspace, lease)
    except KeyboardInterrupt:
        raise InterruptedError("The import's process was told to stop.") from None


def _stop(*_signal: object) -> None:
    """Unwind, so that the pool frees its semaphores, but without waiting for its batches."""
    for parser in multiprocessing.active_children():
        parser.kill()
    raise KeyboardInterrupt
