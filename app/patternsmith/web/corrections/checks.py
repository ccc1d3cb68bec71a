"""How good is the table? A random sample, one item at a time, and what it shows."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from patternsmith.extraction.checks.samples import SAMPLE_ROWS
from patternsmith.extraction.corrections.cards import card_of
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Analyst, Open, Project, Typed
from patternsmith.web.project_pages import show
from patternsmith.web.rendering import go_to
from patternsmith.workflows.corrections import checking
from patternsmith.workflows.corrections.completing import document_in
from patternsmith.workflows.reports.reading import marked_sentences
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.review.undoing import undo

router = APIRouter(prefix="/projects/{project_id}/check")

SENTENCES_SHOWN = 300


@router.get("")
def results_page(workspace: Open, project: Project) -> Response:
    check = checking.check_of(workspace, project)
    return show(
        "corrections/check.html",
        workspace,
        project,
        quality=check and checking.quality_of(workspace, project, check),
        choices=check and checking.cutoff_choices(check),
        sizes=(SAMPLE_ROWS, 2 * SAMPLE_ROWS, 4 * SAMPLE_ROWS),
    )


@router.post("")
def draw(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    size: Annotated[int, Form(ge=1, le=checking.MAX_SAMPLE_ROWS)] = SAMPLE_ROWS,
) -> Response:
    checking.draw_sample(workspace, project.id, by, size)
    return go_to(request, f"/projects/{project.id}/check/next")


@router.get("/next")
def next_page(request: Request, workspace: Open, project: Project) -> Response:
    check = checking.check_of(workspace, project)
    if check and (row := check.next_row):
        card = card_of(document_in(workspace, project, row.doc), row)
        return show("corrections/check_row.html", workspace, project, check=check, card=card)
    if check and (doc := check.next_document) is not None:
        reading = snapshot_of(workspace, project).extractor.read(
            document_in(workspace, project, doc)
        )
        sentences = marked_sentences(reading, [], 0, SENTENCES_SHOWN)
        context = {"document": reading.document, "sentences": sentences}
        return show("corrections/check_document.html", workspace, project, check=check, **context)
    return go_to(request, f"/projects/{project.id}/check")


@router.post("/document")
def judge_document(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    doc: Typed,
    verdict: Annotated[Literal["accept", "reject"], Form()],
) -> Response:
    checking.judge_document(workspace, project.id, doc, verdict == "accept", by)
    return go_to(request, f"/projects/{project.id}/check/next")


@router.post("/undo")
def undo_an_answer(
    request: Request, workspace: Open, project: Project, by: Analyst, entry: Annotated[int, Form()]
) -> Response:
    undo(workspace, project.id, entry, by)
    return go_to(request, f"/projects/{project.id}/check/next")


@router.post("/cutoff")
def set_cutoff(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    percent: Annotated[int, Form(ge=0, le=100)],
) -> Response:
    """A target of 0 takes the cut-off away."""
    with beside("cutoff"):
        checking.set_cutoff(workspace, project.id, percent / 100 or None, by)
    return go_to(request, f"/projects/{project.id}/check")
