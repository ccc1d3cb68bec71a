"""Save a form that was opened at an earlier revision, without reverting what was saved since.

Each value is merged by itself. One that the analyst left alone follows the other window. One that
both changed is a conflict, and stands only when the form is sent again after the warning.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from patternsmith.errors import UserError
from patternsmith.project.state import ProjectState
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.workspace import Workspace

Value = TypeVar("Value")


@dataclass(frozen=True)
class Seen:
    """The revisions that a form's sender has seen. A caller with no form leaves both at 0."""

    opened: int = 0
    warned: int = 0
    """The revision at which they were told of a conflict."""


NO_FORM = Seen()


class ConflictError(UserError):
    def __init__(self, news: str, revision: int) -> None:
        super().__init__(
            f"Nothing was saved. Since you opened this page, {news}. "
            "Save again to put yours in its place, or reload the page to keep it."
        )
        self.revision = revision


def at_revision(project: ProjectRow, revision: int) -> ProjectRow:
    """The project as it was. A revision that it never had gives the latest."""
    return replace(project, revision=revision) if 0 < revision < project.revision else project


class Versions:
    """A project's state when a form was opened, and now."""

    def __init__(self, workspace: Workspace, project: ProjectRow, seen: Seen) -> None:
        self.now = state_of(workspace, project)
        self.opened = state_of(workspace, at_revision(project, seen.opened))
        self._known = state_of(workspace, at_revision(project, seen.warned or seen.opened))
        self._revision = project.revision
        self._conflicts: list[str] = []

    def merged(
        self, read: Callable[[ProjectState], Value], mine: Value, news: Callable[[Value], str]
    ) -> Value:
        """The value to save. `news` says in words what another window has made it."""
        theirs = read(self.now)
        if mine == read(self.opened):
            return theirs
        if theirs not in (mine, read(self.opened), read(self._known)):
            self._conflicts.append(news(theirs))
        return mine

    def refuse_conflicts(self) -> None:
        if self._conflicts:
            news = f"another window has saved this: {'; '.join(self._conflicts)}"
            raise ConflictError(news, self._revision)
