"""What leaves a project as a file, and what comes back from one."""

import tempfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import StreamingResponse

from patternsmith.errors import UserError
from patternsmith.intake.limits import MAX_UPLOAD_BYTES, MB
from patternsmith.patterns.scenario_file import write_scenario
from patternsmith.web.downloading import Wanted, exported
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Open, Project
from patternsmith.web.project_pages import attachment, show
from patternsmith.web.rendering import go_to, render
from patternsmith.workflows.exports import archives
from patternsmith.workflows.exports.downloads import DOWNLOADS
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.projects.editing import scenario_of
from patternsmith.workflows.projects.lifecycle import state_of

router = APIRouter()


@router.get("/projects/{project_id}/downloads")
def downloads_page(workspace: Open, project: Project) -> Response:
    return show("downloads.html", workspace, project, formats=DOWNLOADS)


@router.get("/projects/{project_id}/export")
def download(workspace: Open, project: Project, wanted: Wanted) -> Response:
    return exported(workspace, project, wanted)


@router.get("/projects/{project_id}/scenario.toml")
def download_scenario(workspace: Open, project: Project) -> Response:
    text = write_scenario(scenario_of(state_of(workspace, project)))
    return Response(text, 200, attachment(f"{project.name}.toml"), "application/toml")


@router.get("/projects/{project_id}/archive")
def download_archive(workspace: Open, project: Project) -> Response:
    file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        archives.write_archive(workspace, project, file)
    except BaseException:
        file.close()
        raise
    headers = attachment(project.name + archives.SUFFIX) | {"Content-Length": str(file.tell())}
    return StreamingResponse(_drain(file), 200, headers, "application/zip")


@router.get("/restore")
def restore_page() -> Response:
    return render("restore.html")


@router.post("/restore", max_body_size=MAX_UPLOAD_BYTES)
def restore(request: Request, workspace: Open, archive: UploadFile | None = None) -> Response:
    with beside("archive"):
        if archive is None or not archive.filename:
            raise UserError("Choose the archive's file first.")
        project = restore_archive(workspace, archive.file, archive.filename)
    return go_to(request, f"/projects/{project.id}/review")


def _drain(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MB), b"")
