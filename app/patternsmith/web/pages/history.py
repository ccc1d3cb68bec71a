"""A project's history, and the page on which an old decision is changed."""

from typing import Any

from fastapi import APIRouter, Request, Response

from patternsmith.web.answer_form import classes_with, read_answer
from patternsmith.web.parameters import Analyst, Fields, Id, Open, Page, Project, Text
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_to
from patternsmith.workflows.projects.history import history_of, past_decision, revise, take_back
from patternsmith.workflows.review.snapshot import Snapshot

router = APIRouter(prefix="/projects/{project_id}/history")


@router.get("")
def history_page(workspace: Open, project: Project, paging: Page, q: Text = "") -> Response:
    lines = history_of(workspace, project, q)
    return show("history.html", workspace, project, lines=lines, paging=paging, q=q)


@router.get("/{number}")
def decision_page(request: Request, workspace: Open, project: Project, number: Id) -> Response:
    def decision(snapshot: Snapshot) -> dict[str, Any]:
        card, answer = past_decision(workspace, project, number)
        line = next(
            line
            for line in history_of(workspace, project)
            if line.target == number and line.status == "stands"
        )
        classes = classes_with(card, snapshot.state.classes)
        return {"card": card, "answer": answer, "past": number, "line": line, "classes": classes}

    return show_worked_out(request, workspace, project, "decision.html", decision, tab="history")


@router.post("/{number}")
def change(
    request: Request, workspace: Open, project: Project, number: Id, by: Analyst, form: Fields
) -> Response:
    card, _ = past_decision(workspace, project, number)
    revise(workspace, project.id, number, read_answer(form, card, workspace, project), by)
    page = "review" if form.get("then") == "review" else "history"
    return go_to(request, f"/projects/{project.id}/{page}")


@router.post("/{number}/take-back")
def withdraw(
    request: Request, workspace: Open, project: Project, number: Id, by: Analyst
) -> Response:
    take_back(workspace, project.id, number, by)
    return go_to(request, f"/projects/{project.id}/history")
