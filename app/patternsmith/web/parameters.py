"""What routes ask for."""

from dataclasses import dataclass
from typing import IO, Annotated

from fastapi import Depends, Form, Path, Query, Request, UploadFile
from pydantic import AfterValidator
from starlette.datastructures import FormData

from patternsmith.intake.text import storable
from patternsmith.patterns.pattern import Kind
from patternsmith.store.projects import ProjectRow
from patternsmith.store.tables import MAX_ID
from patternsmith.web.failures import FieldError
from patternsmith.workflows.corpora.searching import Search
from patternsmith.workflows.names import local_analyst
from patternsmith.workflows.projects.conflicts import Seen
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.reports.events import Day
from patternsmith.workflows.workspace import Workspace

PAGE_SIZE = 25
MAX_NOTE_CHARACTERS = 2000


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


async def _analyst(request: Request) -> str:
    account = request.state.account
    return account.name if account else local_analyst()


Open = Annotated[Workspace, Depends(_workspace)]
Analyst = Annotated[str, Depends(_analyst)]
Id = Annotated[int, Path(ge=1, le=MAX_ID)]
Page = Annotated[Paging, Depends()]
Count = Annotated[int, Query(ge=0, le=MAX_ID)]
Revision = Annotated[int, Form(ge=0, le=MAX_ID)]
Text = Annotated[str, Query(max_length=2000), AfterValidator(storable)]
Typed = Annotated[str, Form(), AfterValidator(storable)]


def _search(q: Text = "", since: Day = None, until: Day = None) -> Search:
    return Search(q, since, until)


def _project(workspace: Open, project_id: Id) -> ProjectRow:
    return find_project(workspace, project_id)


async def _form(request: Request) -> FormData:
    if request.method == "GET":
        return FormData([*request.query_params.multi_items()])
    return await request.form()


async def _seen(opened: Revision = 0, warned: Revision = 0) -> Seen:
    return Seen(opened, warned)


# What a form that uses the `opened_at` macro has seen of the project.
Opened = Annotated[Seen, Depends(_seen)]
Sought = Annotated[Search, Depends(_search)]
Project = Annotated[ProjectRow, Depends(_project)]
# For forms whose fields depend on the scenario, and so cannot be declared.
Fields = Annotated[FormData, Depends(_form)]


def text_in(form: FormData, name: str) -> str:
    value = form.get(name)
    return storable(value).strip().replace("\r\n", "\n") if isinstance(value, str) else ""


def texts_in(form: FormData, name: str) -> list[str]:
    return [storable(value) for value in form.getlist(name) if isinstance(value, str)]


def note_in(form: FormData) -> str:
    if len(note := text_in(form, "note")) > MAX_NOTE_CHARACTERS:
        raise FieldError("note", f"A note can have at most {MAX_NOTE_CHARACTERS:,} characters.")
    return note


def kind_in(form: FormData, default: Kind = "event") -> Kind:
    kinds: dict[str, Kind] = {"event": "event", "detail": "detail"}
    return kinds.get(text_in(form, "kind"), default)


def chosen_files(uploads: list[UploadFile] | None) -> list[tuple[str, IO[bytes]]]:
    """A file field that was left empty still sends a part, with no name."""
    return [(upload.filename, upload.file) for upload in uploads or [] if upload.filename]
