"""The worker as a process: on its own, or kept running beside a server."""

import logging
import multiprocessing
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path

from patternsmith.config import Config
from patternsmith.logs import announce, start_logging
from patternsmith.store.database import StorageError
from patternsmith.store.migration import is_current
from patternsmith.worker.lanes import Worker
from patternsmith.workflows.index_cache import prepare_to_learn
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

_LIFE_SIGN_SECONDS = 5.0
_RESTART_SECONDS = 1.0
_STOP_SECONDS = 10.0
# A step gives up the interpreter at each array operation, and by default waits 5 ms for it.
_SWITCH_SECONDS = 0.0005


def work(config: Config, alive_file: Path | None = None) -> None:
    """Run jobs until interrupted or terminated, or until a supervisor has gone."""
    start_logging(config, "worker")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Workspace(config) as workspace:
        if multiprocessing.parent_process() is None:
            announce(config, "The worker is waiting for jobs (Ctrl-C stops it)")
        prepare_to_learn()
        sys.setswitchinterval(_SWITCH_SECONDS)
        with Worker(workspace, warm=True) as worker:
            _wait_for_the_end(partial(_show_life, worker, workspace, alive_file))
    # An unfinished job has been handed back, so what it is parsing is of no use.
    for child in multiprocessing.active_children():
        _end(child, _STOP_SECONDS / 3)


def _end(process: BaseProcess, seconds: float) -> None:
    process.terminate()
    process.join(seconds)
    process.kill()
    process.join()


def _show_life(worker: Worker, workspace: Workspace, alive_file: Path | None) -> None:
    with suppress(StorageError):
        if alive_file and worker.is_alive and is_current(workspace.database):
            alive_file.touch()


def _wait_for_the_end(meanwhile: Callable[[], None]) -> None:
    supervisor = multiprocessing.parent_process()
    pause = supervisor.join if supervisor else time.sleep
    try:
        while supervisor is None or supervisor.is_alive():
            meanwhile()
            pause(_LIFE_SIGN_SECONDS)
    finally:
        # Ctrl-C reaches us and the supervisor, whose signal must not cut the hand-back short.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def supervised_worker(config: Config) -> Iterator[None]:
    """Keep a worker process running for the length of the block."""
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(config, stopping), daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(config: Config, stopping: threading.Event) -> None:
    while not stopping.is_set():
        process = multiprocessing.get_context("spawn").Process(target=work, args=(config,))
        process.start()
        while process.is_alive() and not stopping.is_set():
            process.join(0.1)
        _end(process, _STOP_SECONDS)
        if not stopping.wait(_RESTART_SECONDS):
            logger.warning("The worker ended with code %s. Starting another.", process.exitcode)
