"""Run heavy work in a process of its own, at low priority.

Reading files would otherwise hold the interpreter that pages and review steps need, and a file that
exhausts memory would take them down with it.
"""

import multiprocessing
import signal
from collections.abc import Callable
from typing import TypeVar

from patternsmith.config import Config
from patternsmith.workflows.other_process import call_apart, lower_priority
from patternsmith.workflows.workspace import Workspace

Result = TypeVar("Result")


def run_apart(work: Callable[..., Result], workspace: Workspace, *arguments: object) -> Result:
    """`work(workspace, *arguments)`, in a process that opens the same installation."""
    result: Result = call_apart(_run, work, workspace.config, *arguments)
    return result


def _run(work: Callable[..., Result], config: Config, *arguments: object) -> Result:
    lower_priority()
    signal.signal(signal.SIGTERM, _stop)
    try:
        with Workspace(config) as workspace:
            return work(workspace, *arguments)
    except KeyboardInterrupt:
        raise InterruptedError("The process was told to stop.") from None


def _stop(*_signal: object) -> None:
    """Unwind, so that the pool frees its semaphores, but without waiting for its batches."""
    for parser in multiprocessing.active_children():
        parser.kill()
    raise KeyboardInterrupt
