"""What a project's pages share: their context, and an answer at once when the work takes long."""

import contextvars
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response

from patternsmith.store.projects import ProjectRow
from patternsmith.web.rendering import is_htmx, render
from patternsmith.workflows.imports.reparsing import reparsing_of
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of
from patternsmith.workflows.review.teaching import teaching_of
from patternsmith.workflows.review.undoing import undoing
from patternsmith.workflows.workspace import Workspace

PATIENCE_SECONDS = 0.09

_threads = ThreadPoolExecutor(4, "page")
_running: dict[tuple[int, str], Future[Response]] = {}


def show(
    template: str, workspace: Workspace, project: ProjectRow, status: int = 200, /, **context: Any
) -> Response:
    snapshot = snapshot_of(workspace, project)
    shared = {
        "project": project,
        "here": f"/projects/{project.id}",
        "state": snapshot.state,
        "classes": snapshot.state.classes,
        "reparsing": reparsing_of(workspace, project.corpus_id),
        "teaching": partial(teaching_of, workspace, project),
        "undoing": snapshot.once("undoing", lambda: undoing(workspace, project)),
        "back": "",
    }
    return render(template, status, **(shared | context))


def show_worked_out(
    request: Request,
    workspace: Workspace,
    project: ProjectRow,
    template: str,
    work: Callable[[Snapshot], dict[str, Any]],
    *,
    tab: str,
    meanwhile: Callable[[str], Response | None] = lambda _: None,
) -> Response:
    """The page that `work` gives the context for.

    After a decision that can take seconds. A browser then gets the page's frame, which fetches
    the rest, or what `meanwhile` makes of the address to fetch. Other clients wait.
    """
    snapshot = snapshot_of(workspace, project)
    address = f"{request.url.path}?{request.url.query}"
    if not snapshot.state.document_count:
        return show("no_documents.html", workspace, project, tab=tab, address=address)

    def page() -> Response:
        return show(template, workspace, project, tab=tab, **work(snapshot))

    key = id(workspace), address
    if is_htmx(request) or "text/html" not in request.headers.get("accept", ""):
        # Whatever the frame set going is kept, so it is quicker to wait than to start again.
        wait(filter(None, [_running.get(key)]))
        return page()
    # Rendered first, since the work would slow it down.
    frame = meanwhile(address) or show("waiting.html", workspace, project, tab=tab, address=address)
    future = _running[key] = _threads.submit(contextvars.copy_context().run, page)
    future.add_done_callback(lambda _: _running.pop(key, None))
    return future.result() if wait([future], PATIENCE_SECONDS).done else frame


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
