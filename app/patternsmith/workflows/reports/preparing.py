"""Make a changed project's events and base in a quiet moment, so that pages need only read them."""

import time
from collections.abc import Callable
from contextlib import suppress

from patternsmith.store import corpora, projects
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.reports.kept_bases import base_file_of
from patternsmith.workflows.reports.kept_extractions import Keeper
from patternsmith.workflows.review.snapshot import Snapshot
from patternsmith.workflows.workspace import Workspace

# An analyst who answers sooner than this is working through cards, not looking at the table.
QUIET_SECONDS = 2.0
# A page that wants the table waits for this work, so it is not left standing for longer.
LONGEST_PAUSE_SECONDS = 1.5
_PAUSE_SECONDS = 0.02


class _OvertakenError(Exception):
    """The table is no longer wanted, or cards keep the worker busy."""


class TablePreparer:
    """It takes no job, since nothing is lost without it: a page can extract the table itself."""

    def __init__(self, workspace: Workspace, is_busy: Callable[[], bool]) -> None:
        """`is_busy` says whether the process has more urgent work, such as a card."""
        self._workspace, self._is_busy = workspace, is_busy
        self._seen: dict[int, tuple[ProjectRow, CorpusRow | None]] | None = None
        self._due: dict[int, float] = {}

    def turn(self) -> bool:
        """Prepare one table, if any is due, and say whether one was."""
        self._look()
        due = next((key for key, at in self._due.items() if at <= time.monotonic()), None)
        if due is None or self._is_busy():
            return False
        del self._due[due]
        try:
            with suppress(NotFoundError):
                self._prepare(find_project(self._workspace, due))
        except _OvertakenError:
            self._due[due] = time.monotonic() + QUIET_SECONDS
        return True

    def _look(self) -> None:
        """Only changes count, so a table that kills the worker is not tried again after that."""
        with self._workspace.read() as db:
            held = {corpus.id: corpus for corpus in corpora.every(db)}
            now = {row.id: (row, held.get(row.corpus_id)) for row in projects.every(db)}
        for project_id, standing in now.items():
            if self._seen is not None and self._seen.get(project_id) != standing:
                self._due[project_id] = time.monotonic() + QUIET_SECONDS
        self._seen = now

    def _prepare(self, project: ProjectRow) -> None:
        workspace = self._workspace
        if not state_of(workspace, project).document_count:
            return
        keeper = Keeper.of(workspace, project)

        def give_way() -> None:
            if not self._is_busy():
                return
            deadline = time.monotonic() + LONGEST_PAUSE_SECONDS
            while self._is_busy() and time.monotonic() < deadline:
                time.sleep(_PAUSE_SECONDS)
            latest = Keeper.of(workspace, find_project(workspace, project.id))
            if self._is_busy() or latest.stem != keeper.stem:
                raise _OvertakenError

        # A snapshot that was kept would hold its corpus's index in memory.
        snapshot = Snapshot(workspace, project)
        keeper.prepare(snapshot, give_way)
        give_way()
        base_file_of(snapshot)
