"""Load what the next decision will need before it is made."""

import socket

from sqlalchemy import Connection

from patternsmith.store import projects, steps
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.review.stepping import learner_of
from patternsmith.workflows.workspace import Workspace


def warm_up(workspace: Workspace) -> None:
    """Work out again, and throw away, the open card of the project that was changed last."""
    # No job counts these tries, so a warm-up that killed its worker must be left out next time.
    marker = workspace.home / f"warming-{socket.gethostname()}"
    with workspace.read() as db:
        project = _last_changed(db)
    try:
        if project and not marker.exists():
            marker.touch()
            learner_of(workspace, project).step()
    finally:
        marker.unlink(missing_ok=True)


def _last_changed(db: Connection) -> ProjectRow | None:
    def changed_at(project: ProjectRow) -> float:
        return projects.entries_after(db, project.id, project.revision - 1)[0].at.timestamp()

    in_review = (projects.find(db, project_id) for project_id in steps.with_card(db))
    return max(filter(None, in_review), key=changed_at, default=None)
