"""Where a project stands with the reader, which its review and its settings show."""

from fastapi import APIRouter, Request, Response

from patternsmith.web.parameters import Open, Project
from patternsmith.web.project_pages import show
from patternsmith.web.rendering import go_to
from patternsmith.workflows.review.teaching import request_reading

router = APIRouter(prefix="/projects/{project_id}/reader")


@router.get("")
def progress(workspace: Open, project: Project) -> Response:
    return show("parts/reader.html", workspace, project)


@router.post("")
def try_again(request: Request, workspace: Open, project: Project) -> Response:
    request_reading(workspace, project.id)
    return go_to(request, f"/projects/{project.id}/settings")
