"""The list of projects, and the form for a new one."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from patternsmith.errors import UserError
from patternsmith.intake.limits import MAX_UPLOAD_BYTES
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.scenario import Scenario
from patternsmith.patterns.scenario_file import templates
from patternsmith.project.settings import Method, Settings
from patternsmith.store.tables import MAX_ID
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Analyst, Id, Open, Page, chosen_files
from patternsmith.web.rendering import go_to, render
from patternsmith.workflows.corpora.finding import find_corpus, list_corpora, unused_corpus_name
from patternsmith.workflows.imports.importing import upload_files
from patternsmith.workflows.projects.base_files import BASE_SUFFIXES, base_from
from patternsmith.workflows.projects.bases import project_from_base
from patternsmith.workflows.projects.lifecycle import (
    MAX_SCENARIO_BYTES,
    create_project,
    free_project_name,
    list_projects,
    scenario_from,
    state_of,
    template_named,
)

router = APIRouter()


@router.get("/")
@router.get("/projects")
def projects_page(workspace: Open, paging: Page) -> Response:
    projects = list_projects(workspace)
    return render(
        "projects.html",
        rows=[(p, state_of(workspace, p)) for p in projects[paging.start : paging.end]],
        corpora={corpus.id: corpus for corpus in list_corpora(workspace)},
        paging=paging,
        total=len(projects),
    )


@router.get("/projects/new")
def new_project_page(workspace: Open, corpus: int = 0) -> Response:
    return render(
        "new_project.html",
        corpora=list_corpora(workspace),
        chosen_corpus=corpus,
        templates=templates(),
    )


@router.get("/projects/{project_id}")
def project_page(request: Request, project_id: Id) -> Response:
    return go_to(request, f"/projects/{project_id}/review")


@router.post("/projects", max_body_size=MAX_UPLOAD_BYTES)
def create(
    request: Request,
    workspace: Open,
    by: Analyst,
    name: Annotated[str, Form()] = "",
    corpus_id: Annotated[int, Form(alias="corpus", ge=0, le=MAX_ID)] = 0,
    files: list[UploadFile] | None = None,
    template: Annotated[str, Form()] = "",
    scenario_file: UploadFile | None = None,
    method: Annotated[Method | None, Form()] = None,
) -> Response:
    """With no corpus picked, the files become one, and its preview comes before the first card."""
    with beside("name"):
        name = free_project_name(workspace, name)
    with beside("scenario"):
        start = _start(name, template, scenario_file)
    with beside("corpus"):
        upload = None
        if not corpus_id:
            corpus_name = unused_corpus_name(workspace, name)
            upload = upload_files(workspace, corpus_name, chosen_files(files))
        corpus = find_corpus(workspace, upload.corpus_id if upload else corpus_id)
    settings = Settings(method=method) if method else Settings()
    if isinstance(start, PatternBase):
        project = project_from_base(workspace, name, corpus, start, by, settings)
    else:
        project = create_project(workspace, name, corpus, start, settings, by)
    if upload:
        return go_to(request, f"/imports/{upload.id}?project={project.id}")
    page = "base" if isinstance(start, PatternBase) else "review" if start.seeds else "seeds"
    return go_to(request, f"/projects/{project.id}/{page}")


def _start(name: str, template: str, file: UploadFile | None) -> Scenario | PatternBase:
    if template:
        return Scenario(name=name) if template == "empty" else template_named(template)
    if file is None or not file.filename:
        raise UserError("Pick a template, or choose a scenario file.")
    if file.filename.lower().endswith(BASE_SUFFIXES):
        return base_from(file.file, file.filename)
    return scenario_from(file.file.read(MAX_SCENARIO_BYTES + 1), file.filename)
