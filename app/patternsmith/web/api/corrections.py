"""Corrections to events, incidents and names, and the sample check."""

from functools import partial
from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from patternsmith.errors import UserError
from patternsmith.extraction.checks.samples import SAMPLE_ROWS
from patternsmith.extraction.corrections.cards import card_of
from patternsmith.patterns.pattern import Data
from patternsmith.patterns.scenario import Definitions, Name
from patternsmith.project.cards import EventCard
from patternsmith.project.corrections import ruling
from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.corrections.records import EventEdits, EventRecord, Words
from patternsmith.web.parameters import Analyst, Open, Project, Text
from patternsmith.workflows.corrections import checking
from patternsmith.workflows.corrections.completing import document_in
from patternsmith.workflows.corrections.events import document_events, rule
from patternsmith.workflows.corrections.incidents import rule_on_incidents
from patternsmith.workflows.corrections.names import free_name, join_names
from patternsmith.workflows.projects.conflicts import Seen, at_revision
from patternsmith.workflows.projects.lifecycle import state_of

router = APIRouter(prefix="/api/projects/{project_id}", tags=["Corrections"])


class Logged(Data):
    entry: int = Field(description="Its number in the history, by which it can be taken back.")


class Correctable(Data):
    revision: int = Field(description="To be sent with a correction.")
    events: list[EventRecord]
    doubtful: list[EventRecord] = Field(description="Hidden by a cut-off until they are confirmed.")
    deleted: list[EventRecord]


class Correction(Data):
    doc: str
    event: str = Field(description="Its id.")
    act: Literal["confirm", "delete", "split", "join"] = "confirm"
    edits: EventEdits = EventEdits()
    moved: list[Words] = Field([], description="In a split, the fillers and triggers that move.")
    copied: list[Words] = Field([], description="In a split, the fillers that both events have.")
    other: str = Field("", description="In a join, the id of the other event.")
    revision: int = Field(0, ge=0, description="That at which the event was read; 0 is the latest.")
    note: str = Field("", max_length=2000)


class Addition(Data):
    doc: str
    predicate: str
    trigger: Words | None = Field(None, description="The word that states the event.")
    edits: EventEdits = Field(description="Its fillers go in `added`.")


class Regrouping(Data):
    act: Literal["join", "split"]
    events: list[str] = Field(
        min_length=1, max_length=1000, description="One of each incident, or those to split off."
    )


class SameName(Data):
    name: Name
    others: list[Name] = Field(min_length=1, max_length=100)


class OwnName(Data):
    name: Name


class Drawing(Data):
    rows: int = Field(SAMPLE_ROWS, ge=1, le=checking.MAX_SAMPLE_ROWS)


class Check(Data):
    quality: checking.Quality | None = Field(description="Null until a sample is drawn.")
    next_row: EventCard | None = None
    next_document: str | None = None
    cutoff: float | None


class RowAnswer(Data):
    event: str = Field(description="The id of the next row's event.")
    act: Literal["confirm", "delete"] = "confirm"
    edits: EventEdits = EventEdits()


class DocumentAnswer(Data):
    doc: str
    missed: bool = Field(description="Whether it reports an event.")


class Target(Data):
    precision: float | None = Field(gt=0, le=1, description="Null takes the cut-off away.")


@router.get("/corrections")
def read_events_to_correct(workspace: Open, project: Project, doc: Text) -> Correctable:
    """One document's events, with the offsets by which corrections point to their fillers."""
    found = document_events(workspace, project, document_in(workspace, project, doc))
    return Correctable(
        revision=project.revision, events=found.rows, doubtful=found.doubtful, deleted=found.deleted
    )


@router.post("/corrections", status_code=201)
def correct_an_event(workspace: Open, project: Project, given: Correction, by: Analyst) -> Logged:
    """The edits are made first. Unless the event is deleted, all that is left is confirmed."""
    then = at_revision(project, given.revision)
    found = document_events(workspace, then, document_in(workspace, project, given.doc))
    shown = [found.find(name) for name in [given.event, *[given.other] * (given.act == "join")]]

    def make(definitions: Definitions) -> EventsRuled:
        ruled = ruling.confirming(shown[0], given.edits, definitions)
        if given.act == "delete":
            ruled = ruling.deleting(shown[0])
        elif given.act == "split":
            ruled = ruling.splitting(ruled.events[0], given.moved, given.copied)
        elif given.act == "join":
            ruled = ruling.joining(ruled.events[0], shown[1])
        return ruled.model_copy(update={"note": given.note})

    return Logged(entry=rule(workspace, project.id, shown, make, by, Seen(then.revision)))


@router.post("/corrections/additions", status_code=201)
def add_an_event(workspace: Open, project: Project, given: Addition, by: Analyst) -> Logged:
    doc = document_in(workspace, project, given.doc).id
    make = partial(ruling.adding, doc, given.predicate, given.trigger, given.edits)
    return Logged(entry=rule(workspace, project.id, [], make, by))


@router.post("/corrections/incidents", status_code=201)
def join_or_split_incidents(
    workspace: Open, project: Project, given: Regrouping, by: Analyst
) -> Logged:
    return Logged(entry=rule_on_incidents(workspace, project.id, given.act, given.events, by))


@router.get("/names")
def list_joined_names(workspace: Open, project: Project) -> dict[str, str]:
    """Each name that is written as another, with that other."""
    return state_of(workspace, project).names


@router.post("/names", status_code=201)
def join_some_names(workspace: Open, project: Project, given: SameName, by: Analyst) -> Logged:
    return Logged(entry=join_names(workspace, project.id, given.name, given.others, by))


@router.post("/names/free", status_code=201)
def free_a_name(workspace: Open, project: Project, given: OwnName, by: Analyst) -> Logged:
    return Logged(entry=free_name(workspace, project.id, given.name, by))


@router.get("/check")
def read_the_check(workspace: Open, project: Project) -> Check:
    """What the latest sample shows so far, and what is to be judged next."""
    cutoff = state_of(workspace, project).cutoff
    if not (check := checking.check_of(workspace, project)):
        return Check(quality=None, cutoff=cutoff)
    row = check.next_row
    return Check(
        quality=checking.quality_of(workspace, project, check),
        next_row=card_of(document_in(workspace, project, row.doc), row) if row else None,
        next_document=check.next_document,
        cutoff=cutoff,
    )


@router.post("/check", status_code=201)
def draw_a_sample(workspace: Open, project: Project, given: Drawing, by: Analyst) -> Logged:
    return Logged(entry=checking.draw_sample(workspace, project.id, by, given.rows))


@router.post("/check/rows", status_code=201)
def judge_the_next_row(workspace: Open, project: Project, given: RowAnswer, by: Analyst) -> Logged:
    """The answer is a correction like any other, to the row as it was drawn."""
    row = checking.open_check(workspace, project).next_row
    if row is None or row.id != given.event:
        raise UserError("Nothing was saved: that is not the sample's next row.")

    def make(definitions: Definitions) -> EventsRuled:
        is_wrong = given.act == "delete"
        return (
            ruling.deleting(row) if is_wrong else ruling.confirming(row, given.edits, definitions)
        )

    return Logged(entry=rule(workspace, project.id, [row], make, by, Seen(project.revision)))


@router.post("/check/documents", status_code=201)
def judge_the_next_document(
    workspace: Open, project: Project, given: DocumentAnswer, by: Analyst
) -> Logged:
    return Logged(entry=checking.judge_document(workspace, project.id, given.doc, given.missed, by))


@router.post("/check/cutoff", status_code=201)
def set_the_cutoff(workspace: Open, project: Project, given: Target, by: Analyst) -> Logged:
    """The lowest cut-off at which the judged sample reaches this precision."""
    return Logged(entry=checking.set_cutoff(workspace, project.id, given.precision, by))
