"""The review page: one card at a time."""

import hashlib
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.project.answers import Answer, Verdict
from patternsmith.project.cards import Card
from patternsmith.web.answer_form import card_on_page, classes_with, read_answer
from patternsmith.web.parameters import Analyst, Count, Fields, Id, Open, Typed, text_in
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_back, go_to, is_htmx
from patternsmith.web.waiting import review_when_ready
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.corpora.fitness import corpus_advice
from patternsmith.workflows.imports.importing import imports_of
from patternsmith.workflows.projects.history import undone_answer
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.answering import (
    Review,
    StaleError,
    answer_shown,
    bring_back_skipped,
    current_review,
    open_card,
    retry_step,
)
from patternsmith.workflows.review.undoing import redo, undo
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/projects/{project_id}")

# A response waits this long for the next card. If it has to go without, the page asks again.
_WAIT_SECONDS = 1.0
_MOST_RUNNERS_UP = 50
# Advice on the corpus takes room from the card, so it goes after this many decisions.
_ADVISED_DECISIONS = 3
_VERDICTS: dict[str, Verdict] = {v: v for v in ("accept", "topic-only", "reject")}

Number = Annotated[int, Form()]


@dataclass(frozen=True)
class Refusal:
    message: str
    entry: int | None = None
    """The answer that came first, if this one can overrule it."""
    fields: tuple[tuple[str, str], ...] = ()


@router.get("/review")
def review_page(
    request: Request, workspace: Open, project_id: Id, card: Count = 0, pick: Count = 0
) -> Response:
    """`pick` is a runner-up of the card `card`, to be shown in its place."""
    review = current_review(workspace, project_id)
    if not (pick and card == review.card_id and review.step and review.step.card):
        return _render("review.html", workspace, review, None)

    def picked(_snapshot: object) -> dict[str, Any]:
        return _context(workspace, review, open_card(workspace, project_id, card, pick)[1], pick)

    return show_worked_out(request, workspace, review.project, "review.html", picked, tab="review")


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
    request: Request,
    workspace: Open,
    project_id: Id,
    by: Analyst,
    form: Fields,
    card: Number,
    pick: Number = 0,
) -> Response:
    def answer() -> Refusal | None:
        asked = None
        try:
            project, asked = card_on_page(form, workspace, project_id, card, pick)
            given = read_answer(form, asked, workspace, project)
            answer_shown(workspace, project_id, card, [(asked, given)], by)
        except StaleError as error:
            return _refusal(error, form if asked else None)
        return None

    if refusal := await run_in_threadpool(answer):
        template = "parts/review.html" if is_htmx(request) else "review.html"
        return await _when_ready(workspace, project_id, template, refusal)
    return await _after_action(request, workspace, project_id)


@router.post("/decisions/several")
async def decide_several(
    request: Request, workspace: Open, project_id: Id, by: Analyst, form: Fields, card: Number
) -> Response:
    """Each accepted runner-up gets its suggested mapping. A refusal leaves the list as it is."""

    def answer() -> None:
        answers = []
        for place in range(1, _MOST_RUNNERS_UP):
            if verdict := _VERDICTS.get(text_in(form, f"verdict-{place}")):
                _, asked = card_on_page(form, workspace, project_id, card, place)
                mapping = getattr(asked, "suggestion", None)
                answers.append((asked, Answer(verdict=verdict, mapping=mapping)))
        if not answers:
            raise UserError("Mark at least one of the runners-up first.")
        answer_shown(workspace, project_id, card, answers, by)

    await run_in_threadpool(answer)
    return await _after_action(request, workspace, project_id)


@router.post("/undo")
@router.post("/redo")
async def take_back(
    request: Request,
    workspace: Open,
    project_id: Id,
    by: Analyst,
    entry: Number,
    page: Annotated[str, Form(pattern="^[a-z]*$")] = "",
    back: Typed = "",
) -> Response:
    """`page` is the one to go back to, when that is not the review, and `back` its query."""
    reverse = redo if request.url.path.endswith("/redo") else undo
    try:
        await run_in_threadpool(reverse, workspace, project_id, entry, by)
    except StaleError as error:
        if page or not is_htmx(request):
            raise
        return await run_in_threadpool(_fresh_buttons, workspace, project_id, str(error))
    if page:
        return go_back(request, f"/projects/{project_id}/{page}", back)
    return await _after_action(request, workspace, project_id)


@router.post("/retry")
async def retry(request: Request, workspace: Open, project_id: Id) -> Response:
    await run_in_threadpool(retry_step, workspace, project_id)
    return await _after_action(request, workspace, project_id)


@router.post("/skipped")
async def unskip(request: Request, workspace: Open, project_id: Id, by: Analyst) -> Response:
    await run_in_threadpool(bring_back_skipped, workspace, project_id, by)
    return await _after_action(request, workspace, project_id)


def _refusal(error: StaleError, form: FormData | None) -> Refusal:
    if not (form and error.entry) or form.get("verdict") == "skip":
        return Refusal(str(error))
    fields = tuple((name, value) for name, value in form.multi_items() if isinstance(value, str))
    return Refusal(str(error), error.entry, (*fields, ("then", "review")))


def _fresh_buttons(workspace: Workspace, project_id: int, message: str) -> Response:
    """The card stays, with whatever was typed on it."""
    project = find_project(workspace, project_id)
    return show("parts/undo_refused.html", workspace, project, 409, message=message)


async def _after_action(request: Request, workspace: Workspace, project_id: int) -> Response:
    if is_htmx(request):
        return await _when_ready(workspace, project_id)
    return go_to(request, f"/projects/{project_id}/review")


async def _when_ready(
    workspace: Workspace,
    project_id: int,
    template: str = "parts/review.html",
    refusal: Refusal | None = None,
) -> Response:
    review = await review_when_ready(workspace, project_id, _WAIT_SECONDS)
    return await run_in_threadpool(_render, template, workspace, review, refusal)


def _render(
    template: str, workspace: Workspace, review: Review, refusal: Refusal | None
) -> Response:
    context = _context(workspace, review, review.step.card if review.step else None, 0)
    status = 409 if refusal else 200
    return show(template, workspace, review.project, status, **context | {"refusal": refusal})


def _context(workspace: Workspace, review: Review, card: Card | None, pick: int) -> dict[str, Any]:
    project = review.project
    state, corpus = state_of(workspace, project), find_corpus(workspace, project.corpus_id)
    is_early = corpus.document_count and state.step < _ADVISED_DECISIONS
    suggested = Answer(verdict="accept", mapping=getattr(card, "suggestion", None))
    return {
        "refusal": None,
        "review": review,
        "corpus": corpus,
        "corpus_advice": is_early and corpus_advice(workspace, corpus),
        "imports": imports_of(workspace, project.corpus_id),
        "step": review.step,
        "card": card,
        "draft_key": card and _draft_key(project.id, card),
        "pick": pick,
        "past": 0,
        "answer": (card and undone_answer(workspace, project, card)) or suggested,
        "classes": classes_with(card, state.classes),
        "resting": any(not state.is_open(t) and t not in state.answered for t in state.skipped),
    }


def _draft_key(project_id: int, card: Card) -> str:
    """The browser keeps what is typed under this key. It is the same when the card comes back."""
    asked = project_id, card.topics, getattr(card, "new_class", None)
    return hashlib.sha256(ascii(asked).encode()).hexdigest()[:20]
