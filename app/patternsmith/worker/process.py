"""The worker as a process: on its own, or kept running beside a server."""

import importlib
import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from patternsmith.config import Config
from patternsmith.worker.lanes import Worker
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0
_STOP_SECONDS = 10.0


def work(config: Config) -> None:
    """Run jobs until interrupted or terminated, or until a supervisor has gone."""
    logging.basicConfig(format="%(asctime)s worker %(levelname)s %(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), Workspace(config) as workspace:
        # Loaded now, so that the first decision does not wait for it.
        importlib.import_module("patternsmith.learning.methods")
        with Worker(workspace):
            _wait_for_the_end()
    # An unfinished import has been handed back, so what these are parsing is of no use.
    for parser in multiprocessing.active_children():
        parser.kill()


def _wait_for_the_end() -> None:
    supervisor = multiprocessing.parent_process()
    try:
        while supervisor is None or supervisor.is_alive():
            time.sleep(0.2)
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
        process.terminate()
        process.join(_STOP_SECONDS)
        process.kill()
        process.join()
        if not stopping.wait(_RESTART_SECONDS):
            logger.warning("The worker ended with code %s. Starting another.", process.exitcode)
