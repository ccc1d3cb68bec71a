"""How a project learns, and renaming, copying and deleting it."""

from fastapi import APIRouter, Request, Response
from pydantic import ValidationError

from patternsmith.project.settings import Settings
from patternsmith.web.failures import NOT_FROM_THE_PAGE, FieldError, beside
from patternsmith.web.parameters import (
    Analyst,
    Fields,
    Open,
    Opened,
    Project,
    Typed,
    text_in,
    texts_in,
)
from patternsmith.web.project_pages import show
from patternsmith.web.rendering import go_to
from patternsmith.workflows.names import unused_name
from patternsmith.workflows.projects import housekeeping
from patternsmith.workflows.projects.editing import change_settings
from patternsmith.workflows.projects.lifecycle import list_projects, projects_on, state_of

router = APIRouter(prefix="/projects/{project_id}")

_SINGLE_FIELDS = ("method", "random_seed", "sentence_seeds", "patterns_per_role")
_ADVICE = {
    "random_seed": "Type a whole number, 0 or more.",
    "patterns_per_role": "Type a whole number, 1 or more.",
    "sentence_cutoff": "Type a number such as 0.5, or leave it empty.",
}


@router.get("/settings")
def settings_page(workspace: Open, project: Project) -> Response:
    others = [p.name for p in projects_on(workspace, project.corpus_id) if p.id != project.id]
    copy = unused_name(project.name, [p.name for p in list_projects(workspace)])
    return show("settings.html", workspace, project, others=others, copy_name=copy)


@router.post("/settings")
def save(
    request: Request, workspace: Open, project: Project, by: Analyst, form: Fields, seen: Opened
) -> Response:
    fields = state_of(workspace, project).settings.model_dump() | {
        **{name: text_in(form, name) for name in _SINGLE_FIELDS},
        "card_kinds": texts_in(form, "card_kinds"),
        "rivals": texts_in(form, "rivals"),
        "equation": 4 if text_in(form, "equation") == "4" else 5,
        "sentence_cutoff": text_in(form, "sentence_cutoff").replace(",", ".") or None,
        "reader": "reader" in form,
        "restrict_fillers": "restrict_fillers" in form,
    }
    if not fields["card_kinds"]:
        raise FieldError("card_kinds", "Tick at least one kind of card.")
    try:
        settings = Settings.model_validate(fields)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        raise FieldError(field, _ADVICE.get(field, NOT_FROM_THE_PAGE)) from error
    with beside("rivals"):
        change_settings(workspace, project.id, settings, by, seen)
    return go_to(request, f"/projects/{project.id}/settings")


@router.post("/rename")
def rename(
    request: Request, workspace: Open, project: Project, by: Analyst, name: Typed = ""
) -> Response:
    with beside("rename"):
        housekeeping.rename_project(workspace, project, name, by)
    return go_to(request, f"/projects/{project.id}/settings")


@router.post("/copy")
def copy(request: Request, workspace: Open, project: Project, name: Typed = "") -> Response:
    with beside("copy"):
        copied = housekeeping.copy_project(workspace, project, name)
    return go_to(request, f"/projects/{copied.id}/review")


@router.get("/delete")
def confirmation_page(workspace: Open, project: Project) -> Response:
    rivals = housekeeping.rivalled_by(workspace, project)
    return show("delete_project.html", workspace, project, rivals=rivals)


@router.post("/delete")
def delete(request: Request, workspace: Open, project: Project, by: Analyst) -> Response:
    housekeeping.delete_project(workspace, project, by)
    return go_to(request, "/")
