"""A project's pattern base, and its downloads."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from patternsmith.web.parameters import Id, Open, Page
from patternsmith.web.rendering import render
from patternsmith.workflows.exporting import export_project
from patternsmith.workflows.projects import find_project, state_of

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/base")
def base_page(workspace: Open, project_id: Id, paging: Page) -> Response:
    project = find_project(workspace, project_id)
    state = state_of(workspace, project)
    patterns = list(state.approved.values())[paging.start : paging.end]
    return render("pattern_base.html", project=project, state=state, rows=patterns, paging=paging)


@router.get("/export")
def download(
    workspace: Open, project_id: Id, format_name: Annotated[str, Query(alias="format")] = "base"
) -> Response:
    project = find_project(workspace, project_id)
    export = export_project(workspace, project, format_name)
    disposition = f"attachment; filename*=UTF-8''{quote(project.name + export.suffix, safe='')}"
    return Response(export.data, 200, {"Content-Disposition": disposition}, export.media_type)
