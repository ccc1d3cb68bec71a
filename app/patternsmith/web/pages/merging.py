"""Merge two pattern bases. Nothing is stored: the files are sent again for the download."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from patternsmith.errors import UserError
from patternsmith.patterns.base import PatternBase, write_base
from patternsmith.patterns.merging import merge_bases
from patternsmith.web.failures import beside
from patternsmith.web.project_pages import attachment
from patternsmith.web.rendering import is_htmx, render
from patternsmith.workflows.projects.base_files import MAX_BASE_BYTES, base_from

router = APIRouter(prefix="/merge")


@router.get("")
def merge_page() -> Response:
    return render("merge.html", merged=None)


@router.post("", max_body_size=3 * MAX_BASE_BYTES)
def merge(
    request: Request,
    first: UploadFile | None = None,
    second: UploadFile | None = None,
    download: Annotated[bool, Form()] = False,
) -> Response:
    merged = merge_bases(_base("first", first), _base("second", second))
    if download:
        headers = attachment("merged.base.json")
        return Response(write_base(merged.base), 200, headers, "application/json")
    return render("parts/merged.html" if is_htmx(request) else "merge.html", merged=merged)


def _base(field: str, file: UploadFile | None) -> PatternBase:
    with beside(field):
        if file is None or not file.filename:
            raise UserError("Choose a pattern base's file.")
        return base_from(file.file, file.filename)
