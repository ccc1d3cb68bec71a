"""The review page: one card at a time."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from patternsmith.patterns.cards import PatternCard
from patternsmith.web.answer_form import read_answer
from patternsmith.web.parameters import Analyst, Id, Open
from patternsmith.web.rendering import go_to, is_htmx, render
from patternsmith.workflows.corpora import find_corpus
from patternsmith.workflows.importing import unfinished_imports
from patternsmith.workflows.projects import state_of
from patternsmith.workflows.review import (
    Review,
    StaleError,
    answer_card,
    current_review,
    describe,
    last_action,
    open_card,
    retry_step,
    undo,
)
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/projects/{project_id}")

# A response waits this long for the next card. If it has to go without, the page asks again.
_WAIT_SECONDS = 1.0
_SHORTEST_PAUSE = 0.01


@router.get("/review")
def review_page(workspace: Open, project_id: Id) -> Response:
    return _render("review.html", workspace, current_review(workspace, project_id), "")


@router.get("/card")
async def next_card(workspace: Open, project_id: Id, seen: int = 0) -> Response:
    """`seen` is a revision that had nothing to ask: there is no news until it has passed."""
    if seen:
        review = await run_in_threadpool(current_review, workspace, project_id)
        if review.card_id == seen and not review.failure:
            return Response(status_code=204)
    return await _when_ready(workspace, project_id)


@router.post("/decisions")
async def decide(
    request: Request, workspace: Open, project_id: Id, by: Analyst, card: Annotated[int, Form()]
) -> Response:
    form = await request.form()
    try:
        await run_in_threadpool(_answer, workspace, project_id, card, form, by)
    except StaleError as error:
        return await _after_refusal(request, workspace, project_id, error)
    return await _after_action(request, workspace, project_id)


@router.post("/undo")
async def take_back(
    request: Request, workspace: Open, project_id: Id, by: Analyst, entry: Annotated[int, Form()]
) -> Response:
    try:
        await run_in_threadpool(undo, workspace, project_id, entry, by)
    except StaleError as error:
        return await _after_refusal(request, workspace, project_id, error)
    return await _after_action(request, workspace, project_id)


@router.post("/retry")
async def retry(request: Request, workspace: Open, project_id: Id) -> Response:
    await run_in_threadpool(retry_step, workspace, project_id)
    return await _after_action(request, workspace, project_id)


def _answer(workspace: Workspace, project_id: int, card_id: int, form: FormData, by: str) -> None:
    _, card = open_card(workspace, project_id, card_id)
    answer_card(workspace, project_id, card_id, read_answer(form, card), by)


async def _after_action(request: Request, workspace: Workspace, project_id: int) -> Response:
    if is_htmx(request):
        return await _when_ready(workspace, project_id)
    return go_to(request, f"/projects/{project_id}/review")


async def _after_refusal(
    request: Request, workspace: Workspace, project_id: int, error: StaleError
) -> Response:
    template = "parts/review.html" if is_htmx(request) else "review.html"
    return await _when_ready(workspace, project_id, template, str(error))


async def _when_ready(
    workspace: Workspace, project_id: int, template: str = "parts/review.html", refusal: str = ""
) -> Response:
    start = time.monotonic()
    while True:
        review = await run_in_threadpool(current_review, workspace, project_id)
        waited = time.monotonic() - start
        if review.step or review.failure or waited > _WAIT_SECONDS:
            return await run_in_threadpool(_render, template, workspace, review, refusal)
        await asyncio.sleep(max(_SHORTEST_PAUSE, waited / 10))


def _render(template: str, workspace: Workspace, review: Review, refusal: str) -> Response:
    project = review.project
    state = state_of(workspace, project)
    last = last_action(workspace, project)
    card = review.step.card if review.step else None
    new = card.new_class if isinstance(card, PatternCard) else None
    return render(
        template,
        409 if refusal else 200,
        refusal=refusal,
        review=review,
        project=project,
        corpus=find_corpus(workspace, project.corpus_id),
        imports=unfinished_imports(workspace, project.corpus_id),
        state=state,
        step=review.step,
        card=card,
        classes=state.classes | ({new.name: new.members} if new else {}),
        last=last,
        last_in_words=last and describe(last.action, state.classes),
    )
