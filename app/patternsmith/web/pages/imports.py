"""One import: its preview, then its progress, then its report."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel, Field

from patternsmith.errors import UserError
from patternsmith.intake.documents import Columns
from patternsmith.store.tables import MAX_ID
from patternsmith.web.parameters import PAGE_SIZE, Id, Open, Page
from patternsmith.web.rendering import go_to, is_htmx, render
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import (
    cancel_import,
    find_import,
    import_report,
    preview_import,
    start_import,
)

router = APIRouter(prefix="/imports/{import_id}")

# A column's field reads "guess", "none", or its name after this prefix.
_NAMED = "column:"


class Choices(BaseModel):
    text: str = "guess"
    id: str = "guess"
    title: str = "guess"
    project: int = Field(default=0, ge=0, le=MAX_ID)
    """The project to go on to, when the files came with a new one."""

    @property
    def columns(self) -> Columns:
        return Columns(_column(self.text) or None, _column(self.id), _column(self.title))


def _column(field: str) -> str | None:
    if field.startswith(_NAMED):
        return field.removeprefix(_NAMED)
    return "" if field == "none" else None


@router.get("")
def import_page(
    request: Request, workspace: Open, import_id: Id, paging: Page, project: int = 0
) -> Response:
    row = find_import(workspace, import_id)
    if row.can_change_columns:
        return go_to(request, f"/imports/{import_id}/preview?project={project}")
    return render(
        "parts/import.html" if is_htmx(request) else "import.html",
        row=row,
        corpus=find_corpus(workspace, row.corpus_id),
        problems=import_report(workspace, row, paging.start, PAGE_SIZE),
        paging=paging,
    )


@router.get("/preview")
def preview_page(
    request: Request, workspace: Open, import_id: Id, choices: Annotated[Choices, Query()]
) -> Response:
    row = find_import(workspace, import_id)
    if not row.can_change_columns:
        return go_to(request, f"/imports/{import_id}")
    try:
        preview, refusal = preview_import(workspace, row, choices.columns), row.error
    except UserError as error:
        preview, refusal = None, str(error)
    return render(
        "parts/preview.html" if is_htmx(request) else "preview.html",
        row=row,
        corpus=find_corpus(workspace, row.corpus_id),
        preview=preview,
        choices=choices,
        refusal=refusal,
    )


@router.post("/start")
def start(
    request: Request, workspace: Open, import_id: Id, choices: Annotated[Choices, Form()]
) -> Response:
    start_import(workspace, import_id, choices.columns)
    if choices.project:
        return go_to(request, f"/projects/{choices.project}/review")
    return go_to(request, f"/imports/{import_id}")


@router.post("/resume")
def resume(request: Request, workspace: Open, import_id: Id) -> Response:
    start_import(workspace, import_id)
    return go_to(request, f"/imports/{import_id}")


@router.post("/cancel")
def cancel(request: Request, workspace: Open, import_id: Id) -> Response:
    cancel_import(workspace, import_id)
    return go_to(request, f"/imports/{import_id}")
