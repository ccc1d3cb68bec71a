"""Answer with a page that reads the table of events, without waiting for a new table."""

from collections.abc import Callable
from typing import Any

from fastapi import Request, Response

from patternsmith.store.projects import ProjectRow
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.workflows.reports.table import Table, table_at_hand, table_of
from patternsmith.workflows.workspace import Workspace


def show_table(
    request: Request,
    workspace: Workspace,
    project: ProjectRow,
    template: str,
    context: Callable[[Table], dict[str, Any]],
    *,
    tab: str,
) -> Response:
    """Just after a decision, a browser gets the table from before it until the new one is ready."""
    table, is_current = table_at_hand(workspace, project)
    if table and is_current:
        return show(template, workspace, project, tab=tab, **context(table))

    def earlier(address: str) -> Response | None:
        shown = table and context(table) | {"renewed_at": address}
        return show(template, workspace, project, tab=tab, **shown) if shown else None

    def current(_: object) -> dict[str, Any]:
        return context(table_of(workspace, project))

    return show_worked_out(
        request, workspace, project, template, current, tab=tab, meanwhile=earlier
    )
