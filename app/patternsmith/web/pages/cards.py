"""What a card fetches on request: fresh counts, more examples, runners-up and a document's text."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.concurrency import run_in_threadpool

from patternsmith.errors import UserError
from patternsmith.project.cards import MAX_EXAMPLES, PatternCard
from patternsmith.web.answer_form import card_on_page, classes_with, read_answer
from patternsmith.web.failures import FieldError
from patternsmith.web.parameters import Count, Fields, Id, Open, Project, Revision, Text
from patternsmith.web.project_pages import show
from patternsmith.web.waiting import review_when_ready
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.projects.history import past_decision
from patternsmith.workflows.projects.narration import Narrator
from patternsmith.workflows.reports.reading import sentence_at
from patternsmith.workflows.review.answering import (
    edited_card,
)
from patternsmith.workflows.review.snapshot import snapshot_of

router = APIRouter(prefix="/projects/{project_id}")

MOST_EXAMPLES = 200
_WAIT_SECONDS = 10
_CONTEXT_CHARACTERS = 30_000


@router.post("/recount")
def recount(
    workspace: Open,
    project: Project,
    form: Fields,
    card: Revision = 0,
    pick: Revision = 0,
    past: Revision = 0,
    examples: Annotated[int, Form(ge=1)] = MAX_EXAMPLES,
) -> Response:
    """The head and examples of the open card, or of the past one, as its form now stands."""
    if past:
        then, (asked, _) = project, past_decision(workspace, project, past)
    else:
        then, asked = card_on_page(form, workspace, project.id, card, pick)
    snapshot = snapshot_of(workspace, project)
    if not (isinstance(asked, PatternCard) and snapshot.state.document_count):
        raise UserError("This card has no pattern to count.")
    edited = edited_card(asked, read_answer(form, asked, workspace, then))
    edited = Narrator(workspace, project).as_today(then.revision, edited)
    classes = classes_with(edited, snapshot.state.classes)
    for mistake in snapshot.state.definitions.model_copy(update={"classes": classes}).mistakes_in(
        edited.pattern, None
    ):
        raise FieldError("edit", f"That is no pattern: {mistake.message}")
    counted = snapshot.recount(edited, min(examples, MOST_EXAMPLES))
    return show(
        "cards/recount.html", workspace, project, card=counted, classes=classes, mark=past or card
    )


@router.get("/runners-up")
async def runners_up(workspace: Open, project_id: Id) -> Response:
    """Those of the latest revision, which can be later than the card behind the list."""
    review = await review_when_ready(workspace, project_id, _WAIT_SECONDS)
    if review.step is None:
        raise UserError("The runners-up are still being worked out. Try again in a moment.")
    listed = review.step.runners_up

    def listing() -> Response:
        snapshot = snapshot_of(workspace, review.project)
        cards = [snapshot.card_for(runner_up.pattern) for runner_up in listed]
        rows = [(card, classes_with(card, snapshot.state.classes)) for card in cards]
        return show("cards/runners_up.html", workspace, review.project, rows=rows)

    return await run_in_threadpool(listing)


@router.get("/text")
def text(
    workspace: Open, project: Project, doc: Annotated[Text, Query(alias="id")], at: Count = 0
) -> Response:
    """The bare text, which needs nothing learned and so opens at once."""
    document = find_document(workspace, find_corpus(workspace, project.corpus_id), doc)
    sentences = document.parse.sentences or [(0, 0)]
    start, end = sentences[sentence_at(document, at)]
    first, last = max(start - _CONTEXT_CHARACTERS, 0), end + _CONTEXT_CHARACTERS
    parts = document.text[first:start], document.text[start:end], document.text[end:last]
    cut = first > 0 or last < len(document.text)
    return show(
        "cards/text.html", workspace, project, document=document, parts=parts, at=at, cut=cut
    )
