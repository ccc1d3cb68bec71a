"""One import: its preview, then its progress, then its report."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.intake.dates import DateOrder
from patternsmith.intake.documents import COLUMN_KINDS, Columns
from patternsmith.store.tables import MAX_ID
from patternsmith.web.parameters import (
    PAGE_SIZE,
    Analyst,
    Count,
    Fields,
    Id,
    Open,
    Page,
    text_in,
    texts_in,
)
from patternsmith.web.rendering import go_to, is_htmx, render
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.cancelling import withdraw_import
from patternsmith.workflows.imports.importing import (
    find_import,
    import_report,
    preview_import,
    start_import,
)
from patternsmith.workflows.names import NotFoundError

router = APIRouter(prefix="/imports/{import_id}")

# A column's field reads "guess", "none", or its name after this prefix.
_NAMED = "column:"
_ORDERS: dict[str, DateOrder | None] = {"guess": None, "dmy": "dmy", "mdy": "mdy"}

# The project to go on to, when the files came with a new one.
NextProject = Annotated[int, Form(ge=0, le=MAX_ID)]


def _choices(form: FormData, stored: Columns) -> Columns:
    """The stored choices, with those that the form makes for each layout."""
    layouts = {key: _layout_choices(form, key) for key in texts_in(form, "layout")}
    order = _ORDERS.get(text_in(form, "order"), stored.date_order)
    return replace(stored, date_order=order, layouts=stored.layouts | layouts)


def _layout_choices(form: FormData, key: str) -> Columns:
    def field(name: str) -> str:
        return next(iter(texts_in(form, f"{name}-{key}")), "guess")

    def column(kind: str) -> str | None:
        if field(kind).startswith(_NAMED):
            return field(kind).removeprefix(_NAMED)
        return "" if field(kind) == "none" else None

    chosen: dict[str, Any] = {kind: column(kind) for kind in COLUMN_KINDS}
    return Columns(
        **chosen, date_order=_ORDERS.get(field("order")), left_out=field("text") == "none"
    )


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
    request: Request, workspace: Open, import_id: Id, form: Fields, project: Count = 0
) -> Response:
    row = find_import(workspace, import_id)
    if not row.can_change_columns:
        return go_to(request, f"/imports/{import_id}")
    choices = _choices(form, row.columns)
    try:
        # Why it failed last time no longer holds once a choice has been changed.
        refusal = row.error if choices == row.columns else ""
        preview = preview_import(workspace, row, choices)
    except UserError as error:
        preview, refusal = None, str(error)
    return render(
        "parts/preview.html" if is_htmx(request) else "preview.html",
        row=row,
        corpus=find_corpus(workspace, row.corpus_id),
        preview=preview,
        choices=choices,
        next_project=project,
        refusal=refusal,
    )


@router.post("/start")
def start(
    request: Request, workspace: Open, import_id: Id, form: Fields, project: NextProject = 0
) -> Response:
    start_import(workspace, import_id, _choices(form, find_import(workspace, import_id).columns))
    if project:
        return go_to(request, f"/projects/{project}/review")
    return go_to(request, f"/imports/{import_id}")


@router.post("/resume")
def resume(request: Request, workspace: Open, import_id: Id) -> Response:
    start_import(workspace, import_id)
    return go_to(request, f"/imports/{import_id}")


@router.post("/cancel")
def cancel(
    request: Request, workspace: Open, by: Analyst, import_id: Id, project: NextProject = 0
) -> Response:
    """Leads back to the nearest thing that is left: the report, the corpus, or a list."""
    corpus_id = find_import(workspace, import_id).corpus_id
    withdraw_import(workspace, import_id, by)
    with suppress(NotFoundError):
        return go_to(request, f"/imports/{find_import(workspace, import_id).id}")
    with suppress(NotFoundError):
        return go_to(request, f"/corpora/{find_corpus(workspace, corpus_id).id}")
    return go_to(request, "/" if project else "/corpora")
