"""What the pages' downloads and the API's share."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from patternsmith.store.projects import ProjectRow
from patternsmith.web.project_pages import attachment
from patternsmith.workflows.exports.downloads import Exporter
from patternsmith.workflows.reports.events import View, Words
from patternsmith.workflows.workspace import Workspace


class _Wanted(View):
    format: Words = "base"
    reviewed_only: bool = Field(default=False, description="Leave out automatic patterns.")
    anonymous: bool = Field(
        default=False, description="Leave reviewers, notes and sentences out of a base."
    )


Wanted = Annotated[_Wanted, Query()]


def exported(workspace: Workspace, project: ProjectRow, wanted: _Wanted) -> Response:
    options = {"reviewed_only": wanted.reviewed_only, "anonymous": wanted.anonymous}
    export = Exporter.of(workspace, project, wanted, **options).download(wanted.format)
    return Response(export.data, 200, attachment(project.name + export.suffix), export.media_type)
