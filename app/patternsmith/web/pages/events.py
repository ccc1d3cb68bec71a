"""The table of events, and what the base extracts from pasted text."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response

from patternsmith.patterns.documents import Source
from patternsmith.store.projects import ProjectRow
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Open, Project, Typed
from patternsmith.web.project_pages import show
from patternsmith.web.table_page import HELPERS, PageView, TablePage
from patternsmith.web.table_responses import show_table
from patternsmith.workflows.exports.downloads import Exporter
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.reports.events import Day
from patternsmith.workflows.reports.reading import marked_sentences, read_pasted
from patternsmith.workflows.reports.table import Row, Table, table_at_hand, table_of
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/projects/{project_id}")

Viewed = Annotated[PageView, Query()]


@router.get("/events")
def events_page(request: Request, workspace: Open, project: Project, view: Viewed) -> Response:
    def listing(table: Table) -> dict[str, Any]:
        page = TablePage(table, state_of(workspace, project), view)
        return _context(workspace, project, page, page.shown)

    return show_table(request, workspace, project, "events.html", listing, tab="events")


@router.get("/events/row")
def one_row(workspace: Open, project: Project, view: Viewed) -> Response:
    """The row that `open` names, if it is still there, with the view's counts."""
    state = state_of(workspace, project)
    if not state.document_count:
        raise NotFoundError("The project has no documents yet, so it has no events.")
    table = table_at_hand(workspace, project)[0] or table_of(workspace, project)
    page = TablePage(table, state, view)
    context = _context(workspace, project, page, list(filter(None, [page.row(view.open)])))
    return show("table/one_row.html", workspace, project, **context)


def _context(
    workspace: Workspace, project: ProjectRow, page: TablePage, shown: Sequence[Row]
) -> dict[str, Any]:
    others = Exporter(workspace, project, page.view).layout(page.table, shown).others
    return HELPERS | {"page": page, "view": page.view, "shown": shown, "others": others}


@router.get("/try")
def try_page(workspace: Open, project: Project) -> Response:
    return show("try.html", workspace, project)


@router.post("/try")
def try_base(
    workspace: Open, project: Project, text: Typed = "", published: Annotated[Day, Form()] = None
) -> Response:
    with beside("text"):
        reading = read_pasted(snapshot_of(workspace, project), text)
    reading.document.source = Source(published=published)
    events = reading.events()
    return show(
        "parts/tried.html",
        workspace,
        project,
        events=events,
        relevance=reading.relevance,
        sentences=marked_sentences(reading, events, 0, len(reading.document.parse.sentences)),
    )
