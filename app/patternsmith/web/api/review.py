"""The next card, and decisions."""

from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from patternsmith.patterns.pattern import Data
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card, Step
from patternsmith.web.parameters import Analyst, Id, Open, Page, Project, Text
from patternsmith.web.waiting import review_when_ready
from patternsmith.workflows.projects.history import history_of, past_decision, revise, take_back
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.answering import StaleError, answer_card, entry_after

router = APIRouter(prefix="/api/projects/{project_id}", tags=["Review"])


class Next(Data):
    card_id: int = Field(description="To be sent with the answer.")
    step: Step | None = Field(description="Null while it is being worked out.")
    failure: str | None


class Decision(Data):
    card_id: int
    answer: Answer


class Saved(Data):
    entry: int = Field(description="The decision's number in the history.")


class Conflict(Data):
    detail: str
    entry: int | None = Field(description="The answer that came first. PUT to it to overrule it.")


class Past(Data):
    card: Card
    answer: Answer


class Entry(Data):
    entry: int
    by: str
    at: datetime
    what: str
    note: str
    status: Literal["stands", "undone", "changed"]


class History(Data):
    total: int
    entries: list[Entry]


@router.get("/card")
async def next_card(
    workspace: Open, project_id: Id, wait: Annotated[float, Query(ge=0, le=60)] = 0
) -> Next:
    """Waits up to `wait` seconds for the worker. A step with no card has nothing left to ask."""
    review = await review_when_ready(workspace, project_id, wait)
    return Next(card_id=review.card_id, step=review.step, failure=review.failure)


@router.post(
    "/decisions",
    status_code=201,
    response_model=Saved,
    responses={409: {"model": Conflict, "description": "The card is no longer open."}},
)
def answer_the_card(workspace: Open, project_id: Id, decision: Decision, by: Analyst) -> Any:
    """To accept a pattern with its suggested roles, send the card's `suggestion` as `mapping`."""
    try:
        answer_card(workspace, project_id, decision.card_id, decision.answer, by)
    except StaleError as error:
        return JSONResponse(Conflict(detail=str(error), entry=error.entry).model_dump(), 409)
    return Saved(
        entry=entry_after(workspace, find_project(workspace, project_id), decision.card_id)
    )


@router.get("/decisions")
def list_the_history(workspace: Open, project: Project, paging: Page, q: Text = "") -> History:
    """Newest first. With `q`, the entries that hold all its words."""
    lines = history_of(workspace, project, q)
    entries = [
        Entry(entry=e.number, by=e.by, at=e.at, what=line.words, note=line.note, status=line.status)
        for line in lines[paging.start : paging.end]
        if (e := line.entry)
    ]
    return History(total=len(lines), entries=entries)


@router.get("/decisions/{entry}")
def read_a_decision(workspace: Open, project: Project, entry: Id) -> Past:
    card, answer = past_decision(workspace, project, entry)
    return Past(card=card, answer=answer)


@router.put("/decisions/{entry}", status_code=204)
def change_a_decision(
    workspace: Open, project_id: Id, entry: Id, answer: Answer, by: Analyst
) -> Response:
    """Later decisions stay, and the history keeps both answers."""
    revise(workspace, project_id, entry, answer, by)
    return Response(status_code=204)


@router.post("/decisions/{entry}/take-back", status_code=204)
def take_a_decision_back(workspace: Open, project_id: Id, entry: Id, by: Analyst) -> Response:
    take_back(workspace, project_id, entry, by)
    return Response(status_code=204)
