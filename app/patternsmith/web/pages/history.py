"""A project's history, and the page on which an old decision is changed."""

from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from patternsmith.errors import UserError
from patternsmith.web.answer_form import classes_with, read_answer
from patternsmith.web.parameters import (
    Analyst,
    Fields,
    Id,
    Open,
    Opened,
    Page,
    Project,
    Text,
    Typed,
)
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_back, go_to
from patternsmith.workflows.projects.conflicts import at_revision
from patternsmith.workflows.projects.history import (
    history_of,
    past_decision,
    revise,
    superseding_entry,
    take_back,
)
from patternsmith.workflows.review.snapshot import Snapshot

router = APIRouter(prefix="/projects/{project_id}/history")


@router.get("")
def history_page(workspace: Open, project: Project, paging: Page, q: Text = "") -> Response:
    lines = history_of(workspace, project, q)
    back = urlencode({"q": q, "page": paging.page}) if q or paging.start else ""
    return show("history.html", workspace, project, lines=lines, paging=paging, q=q, back=back)


@router.get("/{number}")
def decision_page(
    request: Request, workspace: Open, project: Project, number: Id, back: Text = ""
) -> Response:
    def decision(snapshot: Snapshot) -> dict[str, Any]:
        card, answer = past_decision(workspace, project, number)
        line = next(
            line
            for line in history_of(workspace, project)
            if line.target == number and line.status == "stands"
        )
        return {
            "card": card,
            "answer": answer,
            "past": number,
            "line": line,
            "later": superseding_entry(workspace, project, number),
            "classes": classes_with(card, snapshot.state.classes),
            "back": back,
        }

    return show_worked_out(request, workspace, project, "decision.html", decision, tab="history")


@router.post("/{number}")
def change(
    request: Request,
    workspace: Open,
    project: Project,
    number: Id,
    by: Analyst,
    form: Fields,
    seen: Opened,
    back: Typed = "",
) -> Response:
    if form.get("verdict") == "skip":
        raise UserError("A past decision cannot be skipped. To withdraw it, use Take back.")
    then = at_revision(project, seen.opened)
    card, _ = past_decision(workspace, then, number)
    revise(workspace, project.id, number, read_answer(form, card, workspace, then), by, seen)
    if form.get("then") == "review":
        return go_to(request, f"/projects/{project.id}/review")
    return go_back(request, f"/projects/{project.id}/history", back)


@router.post("/{number}/take-back")
def withdraw(
    request: Request,
    workspace: Open,
    project: Project,
    number: Id,
    by: Analyst,
    seen: Opened,
    back: Typed = "",
) -> Response:
    take_back(workspace, project.id, number, by, seen)
    return go_back(request, f"/projects/{project.id}/history", back)
