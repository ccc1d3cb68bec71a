"""Projects, what they export and what they extract."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Response
from pydantic import Field

from patternsmith.errors import UserError
from patternsmith.patterns.pattern import Data
from patternsmith.patterns.scenario import Scenario
from patternsmith.patterns.scenario_file import name_place
from patternsmith.project.settings import Method, Settings
from patternsmith.store.projects import ProjectRow
from patternsmith.store.tables import MAX_ID
from patternsmith.web.parameters import Analyst, Open, Page, Text
from patternsmith.web.parameters import Project as Chosen
from patternsmith.web.project_pages import exported
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    list_projects,
    state_of,
    template_named,
)
from patternsmith.workflows.reports.reading import MAX_PASTED_CHARACTERS, read_pasted
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/api/projects", tags=["Projects"])


class NewProject(Data):
    name: str
    corpus_id: int = Field(ge=1, le=MAX_ID)
    scenario: str | Scenario = Field(description="A template's name, or a whole scenario.")
    method: Method = Settings().method


class Project(Data):
    id: int
    name: str
    corpus_id: int
    method: Method
    decisions: int
    patterns: int
    predicates: dict[str, list[str]] = Field(description="Each predicate's roles.")


class Pasted(Data):
    text: str = Field(description=f"Up to {MAX_PASTED_CHARACTERS:,} characters.")


class Filler(Data):
    role: str
    text: str
    start: int = Field(description="Offsets count characters of the text that was sent.")
    end: int
    confidence: float


class Event(Data):
    predicate: str
    pattern: str
    confidence: float
    sentence: str
    planned: bool
    fillers: list[Filler]


class Extracted(Data):
    relevance: float
    events: list[Event]


@router.get("")
def list_the_projects(workspace: Open, paging: Page) -> list[Project]:
    return [
        _described(workspace, row) for row in list_projects(workspace)[paging.start : paging.end]
    ]


@router.post("", status_code=201)
def make_a_project(workspace: Open, new: NewProject, by: Analyst) -> Project:
    scenario = template_named(new.scenario) if isinstance(new.scenario, str) else new.scenario
    for place, message in scenario.mistakes():
        raise UserError(f"The scenario has a mistake at {name_place(place)}: {message}")
    corpus, settings = find_corpus(workspace, new.corpus_id), Settings(method=new.method)
    return _described(
        workspace, create_project(workspace, new.name, corpus, scenario, settings, by)
    )


@router.get("/{project_id}")
def read_a_project(workspace: Open, project: Chosen) -> Project:
    return _described(workspace, project)


@router.get(
    "/{project_id}/export", response_class=Response, responses={200: {"content": {"*/*": {}}}}
)
def export(
    workspace: Open,
    project: Chosen,
    format_name: Annotated[Text, Query(alias="format")] = "base",
    reviewed_only: bool = False,
) -> Response:
    """A file from the Export page. `reviewed_only` leaves out automatic patterns."""
    return exported(workspace, project, format_name, reviewed_only)


@router.post("/{project_id}/extract")
def extract(workspace: Open, project: Chosen, pasted: Pasted) -> Extracted:
    """Apply the base as it now stands to one text. Nothing is stored."""
    reading = read_pasted(snapshot_of(workspace, project), pasted.text)
    events = [
        Event.model_validate(msgspec.to_builtins(e), extra="ignore") for e in reading.events()
    ]
    return Extracted(relevance=reading.relevance, events=events)


def _described(workspace: Workspace, project: ProjectRow) -> Project:
    state = state_of(workspace, project)
    return Project(
        id=project.id,
        name=project.name,
        corpus_id=project.corpus_id,
        method=state.settings.method,
        decisions=state.step,
        patterns=len(state.approved),
        predicates={name: list(roles) for name, roles in state.predicates.items()},
    )
