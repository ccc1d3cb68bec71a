"""What a card fetches on request: fresh counts, more examples, runners-up and a document's text."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from patternsmith.errors import UserError
from patternsmith.project.cards import MAX_EXAMPLES, PatternCard
from patternsmith.web.answer_form import classes_with, read_answer
from patternsmith.web.failures import FieldError
from patternsmith.web.parameters import Count, Fields, Open, Project, Text
from patternsmith.web.project_pages import show
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.projects.history import past_decision
from patternsmith.workflows.reports.reading import sentence_at
from patternsmith.workflows.review.answering import (
    StaleError,
    current_review,
    edited_card,
    open_card,
)
from patternsmith.workflows.review.snapshot import snapshot_of

router = APIRouter(prefix="/projects/{project_id}")

MOST_EXAMPLES = 200
_CONTEXT_CHARACTERS = 30_000


@router.get("/recount")
def recount(
    workspace: Open,
    project: Project,
    form: Fields,
    card: Count = 0,
    pick: Count = 0,
    past: Count = 0,
    examples: Annotated[int, Query(ge=1)] = MAX_EXAMPLES,
) -> Response:
    """The head and examples of the open card, or of the past one, as its form now stands."""
    try:
        if past:
            asked, _ = past_decision(workspace, project, past)
        else:
            _, asked = open_card(workspace, project.id, card, pick)
    except StaleError:
        return Response(status_code=204)
    snapshot = snapshot_of(workspace, project)
    if not (isinstance(asked, PatternCard) and snapshot.state.document_count):
        raise UserError("This card has no pattern to count.")
    edited = edited_card(asked, read_answer(form, asked, workspace, project))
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
def runners_up(workspace: Open, project: Project, card: Count) -> Response:
    step = current_review(workspace, project.id).step
    places = range(1, len(step.runners_up) + 1 if step else 1)
    open_card(workspace, project.id, card)
    cards = [open_card(workspace, project.id, card, place)[1] for place in places]
    classes = snapshot_of(workspace, project).state.classes
    rows = [(runner_up, classes_with(runner_up, classes)) for runner_up in cards]
    return show("cards/runners_up.html", workspace, project, rows=rows, card_id=card)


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
