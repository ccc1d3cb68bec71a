"""A worker's threads: two for steps, one for each other kind of job, and two that work ahead.

So no long job holds up a card. Much of a step is array arithmetic, during which the other step's
thread can use another core.
"""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from patternsmith.store.database import StorageError
from patternsmith.store.jobs import Kind, Lease
from patternsmith.workflows.apart import run_apart
from patternsmith.workflows.corpora.filling import discard
from patternsmith.workflows.imports import reparsing
from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.jobs import claim_job, release_job, run_job
from patternsmith.workflows.reports.preparing import TablePreparer
from patternsmith.workflows.review.foresight import foresee
from patternsmith.workflows.review.stepping import run_step
from patternsmith.workflows.review.teaching import run_reading
from patternsmith.workflows.review.warming import warm_up
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

Work = Callable[[Workspace, Lease], None]

_IDLE_POLL_SECONDS = 0.015
# For a minute after a step somebody is reviewing, and the next answer is looked for more often.
_REVIEWING_SECONDS = 60.0
_REVIEWING_POLL_SECONDS = 0.003
_SECOND_STEP_POLL_SECONDS = 0.1
_IMPORT_POLL_SECONDS = 0.2
_UPKEEP_POLL_SECONDS = 1.0
_RECONNECT_SECONDS = 1.0
_GRACE_SECONDS = 1.0


def run_imports_apart(workspace: Workspace, lease: Lease) -> None:
    run_apart(run_imports, workspace, lease)


def run_reparsing(workspace: Workspace, lease: Lease) -> None:
    run_apart(reparsing.parse_the_rest, workspace, lease)
    reparsing.switch_over(workspace, lease, warm=True)


class Worker:
    """Runs jobs from entry until exit, and then hands back those that it could not finish."""

    def __init__(self, workspace: Workspace, *, warm: bool = False) -> None:
        self._workspace = workspace
        self._warm = warm
        self._stopping = threading.Event()
        self._reviewing_until = 0.0
        self._held: set[Lease] = set()
        self._lanes = [
            threading.Thread(target=self._serve, args=(turn, pause), daemon=True)
            for turn, pause in (
                (self._step, _REVIEWING_POLL_SECONDS),
                (self._second_step, _SECOND_STEP_POLL_SECONDS),
                (partial(self._run, "import", run_imports_apart), _IMPORT_POLL_SECONDS),
                (
                    partial(self._run, "read", partial(run_reading, apart=True)),
                    _UPKEEP_POLL_SECONDS,
                ),
                (self._reparse, _UPKEEP_POLL_SECONDS),
                (partial(self._run, "discard", discard), _UPKEEP_POLL_SECONDS),
                (partial(foresee, workspace, self._has_no_time), _SECOND_STEP_POLL_SECONDS),
                (TablePreparer(workspace, self._is_stepping).turn, _UPKEEP_POLL_SECONDS),
            )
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

    @property
    def is_alive(self) -> bool:
        return all(lane.is_alive() for lane in self._lanes)

    def _is_stepping(self) -> bool:
        return any(lease.kind == "step" for lease in list(self._held))

    def _has_no_time(self) -> bool:
        return self._stopping.is_set() or self._is_stepping()

    def _serve(self, turn: Callable[[], bool], pause: float) -> None:
        while not self._stopping.is_set():
            try:
                if not turn():
                    self._stopping.wait(pause)
            except Exception as error:
                logger.error("%s", error, exc_info=not isinstance(error, StorageError))
                self._stopping.wait(_RECONNECT_SECONDS)

    def _step(self) -> bool:
        if self._run("step", run_step):
            self._reviewing_until = time.monotonic() + _REVIEWING_SECONDS
            return True
        if self._warm:
            try:
                warm_up(self._workspace)
            finally:
                self._warm = False
        if time.monotonic() > self._reviewing_until:
            self._stopping.wait(_IDLE_POLL_SECONDS)
        return False

    def _second_step(self) -> bool:
        """Only while the first lane is busy, since a thread keeps the memory that a step took."""
        return (self._warm or self._is_stepping()) and self._run("step", run_step)

    def _reparse(self) -> bool:
        reparsing.queue_outdated(self._workspace)
        return self._run("reparse", run_reparsing)

    def _run(self, kind: Kind, work: Work) -> bool:
        if (lease := claim_job(self._workspace, kind)) is None:
            return False
        self._held.add(lease)
        try:
            run_job(self._workspace, lease, work)
        finally:
            self._held.discard(lease)
        return True
