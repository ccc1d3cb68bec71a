"""A worker has one lane for each kind of job, so that an import never holds up a review step."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from typing import Self

from patternsmith.store.database import StorageError
from patternsmith.store.jobs import Kind, Lease
from patternsmith.workflows.import_job import run_imports
from patternsmith.workflows.jobs import claim_job, release_job, run_job
from patternsmith.workflows.stepping import run_step
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

_STEP_POLL_SECONDS = 0.02
_IMPORT_POLL_SECONDS = 0.2
_RECONNECT_SECONDS = 1.0
_GRACE_SECONDS = 1.0


class Worker:
    """Runs jobs from entry until exit, and then hands back those that it could not finish."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._stopping = threading.Event()
        self._held: set[Lease] = set()
        self._lanes = [
            threading.Thread(target=lane, daemon=True) for lane in (self._steps, self._imports)
        ]

    def __enter__(self) -> Self:
        for lane in self._lanes:
            lane.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._stopping.set()
        for lane in self._lanes:
            lane.join(_GRACE_SECONDS)
        for lease in list(self._held):
            release_job(self._workspace, lease)

    def _steps(self) -> None:
        self._serve("step", run_step, _STEP_POLL_SECONDS)

    def _imports(self) -> None:
        # On Linux this reaches only this thread and the parsing processes that it starts.
        if sys.platform == "linux":
            os.nice(5)
        self._serve("import", run_imports, _IMPORT_POLL_SECONDS)

    def _serve(self, kind: Kind, work: Callable[[Workspace, Lease], None], pause: float) -> None:
        while not self._stopping.is_set():
            try:
                if lease := claim_job(self._workspace, kind):
                    self._run(lease, work)
                else:
                    self._stopping.wait(pause)
            except Exception as error:
                logger.error("%s", error, exc_info=not isinstance(error, StorageError))
                self._stopping.wait(_RECONNECT_SECONDS)

    def _run(self, lease: Lease, work: Callable[[Workspace, Lease], None]) -> None:
        self._held.add(lease)
        try:
            run_job(self._workspace, lease, work)
        finally:
            self._held.discard(lease)
