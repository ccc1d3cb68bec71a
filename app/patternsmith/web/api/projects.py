"""Projects, and what they export."""

from fastapi import APIRouter, Response
from pydantic import Field

from patternsmith.errors import UserError
from patternsmith.patterns.pattern import Data
from patternsmith.patterns.scenario import Scenario
from patternsmith.patterns.scenario_file import name_place
from patternsmith.project.settings import Method, Settings
from patternsmith.store.projects import ProjectRow
from patternsmith.store.tables import MAX_ID
from patternsmith.web.downloading import Wanted, exported
from patternsmith.web.parameters import Analyst, Open, Page
from patternsmith.web.parameters import Project as Chosen
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    list_projects,
    state_of,
    template_named,
)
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
def export(workspace: Open, project: Chosen, wanted: Wanted) -> Response:
    """A file from the Export page. The filters and `rows` apply to the formats for events."""
    return exported(workspace, project, wanted)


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
