"""An event's editor, in an opened row and in the reading view."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response
from starlette.datastructures import FormData

from patternsmith.extraction.corrections.cards import card_of
from patternsmith.patterns.documents import Document
from patternsmith.patterns.scenario import Definitions
from patternsmith.project.corrections import ruling
from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.corrections.records import EventRecord
from patternsmith.store.projects import ProjectRow
from patternsmith.web.corrections import fields
from patternsmith.web.failures import beside
from patternsmith.web.pages.seeds import Start
from patternsmith.web.parameters import Analyst, Count, Fields, Open, Opened, Project, Text, Typed
from patternsmith.web.pattern_form import SLOT_CHOICES
from patternsmith.web.project_pages import show
from patternsmith.web.rendering import go_to, is_htmx
from patternsmith.workflows.corrections.completing import document_in
from patternsmith.workflows.corrections.events import document_events, rule
from patternsmith.workflows.corrections.offers import offers_for
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.history import take_back
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.answering import StaleError
from patternsmith.workflows.review.undoing import undo
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/projects/{project_id}/corrections")

# Where the form stands: in a row of the table, in the reading view, or in the sample check.
Place = Annotated[Literal["row", "document", "check"], Form()]
Verdict = Annotated[Literal["accept", "reject", "split", "join"], Form()]


@router.get("/event")
def editor(workspace: Open, project: Project, doc: Text, event: Text) -> Response:
    return _editor(workspace, project, document_in(workspace, project, doc), event)


@router.post("/event")
def correct(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    form: Fields,
    seen: Opened,
    verdict: Verdict,
    place: Place = "document",
) -> Response:
    event = fields.read_record(form, "shown")
    document = document_in(workspace, project, event.doc)
    with beside(f"event-{event.id}"):
        shown = [event, fields.read_record(form, "other")] if verdict == "join" else [event]
        make = partial(_ruling, form, verdict, shown, document)
        entry = rule(workspace, project.id, shown, make, by, seen)
    if place == "check":
        return go_to(request, f"/projects/{project.id}/check/next")
    if place == "row" and is_htmx(request):
        latest = find_project(workspace, project.id)
        return _editor(workspace, latest, document, event.id, saved=entry, changed=True)
    return _to_document(request, project, event.doc, at=event.start, event=event.id)


@router.post("/addition")
def add(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    form: Fields,
    seen: Opened,
    doc: Typed,
    predicate: Typed,
) -> Response:
    document = document_in(workspace, project, doc)
    with beside("addition"):
        make = partial(
            ruling.adding, document.id, predicate, *fields.read_new_event(form, document)
        )
        entry = rule(workspace, project.id, [], make, by, seen)
    added = workspace.log(find_project(workspace, project.id))[entry - 1].action
    assert isinstance(added, EventsRuled)
    [event] = added.events
    return _to_document(request, project, document.id, at=event.start, event=event.id)


@router.post("/undo")
def undo_in_row(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    doc: Typed,
    event: Typed,
    entry: Annotated[int, Form()],
) -> Response:
    """The row's own correction is taken back, even if other rows were corrected after it."""
    document = document_in(workspace, project, doc)
    try:
        undo(workspace, project.id, entry, by)
    except StaleError:
        # It is not found if another window has taken it back already.
        with suppress(NotFoundError):
            take_back(workspace, project.id, entry, by)
    if not is_htmx(request):
        return _to_document(request, project, doc, event=event)
    return _editor(workspace, find_project(workspace, project.id), document, event, changed=True)


@router.get("/pattern")
def offered_pattern(
    workspace: Open, project: Project, doc: Text, event: Text, start: Count
) -> Response:
    document, state = document_in(workspace, project, doc), state_of(workspace, project)
    record = document_events(workspace, project, document).find(event)
    for offer in offers_for(document, record, state):
        if offer.filler.start == start:
            context: dict[str, Any] = {
                "draft": offer.draft,
                "example": None,
                "frames": [],
                "start": Start(),
            }
            return show(
                "editor.html", workspace, project, tab="base", slot_choices=SLOT_CHOICES, **context
            )
    raise NotFoundError("No pattern is on offer for those words now. The base may have it already.")


def _ruling(
    form: FormData,
    verdict: str,
    shown: list[EventRecord],
    document: Document,
    definitions: Definitions,
) -> EventsRuled:
    """A split or a join first makes the form's other edits, so that none is lost."""
    event = shown[0]
    if verdict == "reject":
        return ruling.deleting(event)
    confirmed = ruling.confirming(event, fields.read_edits(form, event, document), definitions)
    if verdict == "split":
        sides = (fields.read_sides(form, event, side) for side in ("moved", "copied"))
        return ruling.splitting(confirmed.events[0], *sides)
    return ruling.joining(confirmed.events[0], shown[1]) if verdict == "join" else confirmed


def _editor(
    workspace: Workspace, project: ProjectRow, document: Document, event_id: str, **news: Any
) -> Response:
    events = document_events(workspace, project, document)
    context: dict[str, Any] = {"saved": 0, "changed": False, "document": document, **news}
    if event := events.get(event_id):
        context["card"] = card_of(document, event, around=1)
        context["offers"] = offers_for(document, event, state_of(workspace, project))
    return show("corrections/row.html", workspace, project, events=events, event=event, **context)


def _to_document(request: Request, project: ProjectRow, doc: str, **shown: object) -> Response:
    query = urlencode({"id": doc, **shown})
    return go_to(request, f"/projects/{project.id}/document?{query}")
