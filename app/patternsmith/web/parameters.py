"""What routes ask for."""

from dataclasses import dataclass
from typing import IO, Annotated

from fastapi import Depends, Path, Query, Request, UploadFile

from patternsmith.store.tables import MAX_ID
from patternsmith.workflows.names import local_analyst
from patternsmith.workflows.workspace import Workspace

PAGE_SIZE = 50


@dataclass(frozen=True)
class Paging:
    page: Annotated[int, Query(ge=1, le=MAX_ID // PAGE_SIZE)] = 1

    @property
    def start(self) -> int:
        return (self.page - 1) * PAGE_SIZE

    @property
    def end(self) -> int:
        return self.page * PAGE_SIZE


async def _workspace(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


Open = Annotated[Workspace, Depends(_workspace)]
Analyst = Annotated[str, Depends(local_analyst)]
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
Page = Annotated[Paging, Depends()]


def chosen_files(uploads: list[UploadFile] | None) -> list[tuple[str, IO[bytes]]]:
    """A file field that was left empty still sends a part, with no name."""
    return [(upload.filename, upload.file) for upload in uploads or [] if upload.filename]
