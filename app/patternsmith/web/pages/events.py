"""The events that the base extracts, from the corpus or from pasted text."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from patternsmith.web.failures import beside
from patternsmith.web.parameters import Count, Open, Project, Text, Typed
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.workflows.reports.events import EventFilter, event_page
from patternsmith.workflows.reports.reading import marked_sentences, read_pasted
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/events")
def events_page(
    request: Request,
    workspace: Open,
    project: Project,
    q: Text = "",
    predicate: Text = "",
    role: Text = "",
    pattern: Text = "",
    least: Annotated[int, Query(ge=0, le=100)] = 0,
    starts: Annotated[list[Count], Query(alias="from", max_length=500)] = [],  # noqa: B006
) -> Response:
    """Pages differ in length, so the address lists where each of those so far began."""
    wanted = EventFilter(q, predicate, role, pattern, least / 100)
    filters = {"q": q, "predicate": predicate, "role": role, "pattern": pattern, "least": least}

    def listing(snapshot: Snapshot) -> dict[str, Any]:
        page = event_page(snapshot, wanted, starts[-1] if starts else 0)
        return {"page": page, "filters": filters, "starts": starts}

    return show_worked_out(request, workspace, project, "events.html", listing, tab="events")


@router.get("/try")
def try_page(workspace: Open, project: Project) -> Response:
    return show("try.html", workspace, project)


@router.post("/try")
def try_base(workspace: Open, project: Project, text: Typed = "") -> Response:
    with beside("text"):
        reading = read_pasted(snapshot_of(workspace, project), text)
    events = reading.events()
    return show(
        "parts/tried.html",
        workspace,
        project,
        events=events,
        relevance=reading.relevance,
        sentences=marked_sentences(reading, events, 0, len(reading.document.parse.sentences)),
    )
