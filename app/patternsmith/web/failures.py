"""Errors as the user sees them. With htmx only the message is swapped in, so a form keeps its
contents; without it, the message has a page of its own. The API gets JSON."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.patterns.scenario_file import name_place
from patternsmith.store.database import StorageError
from patternsmith.store.receipts import RepeatedError, has_written
from patternsmith.web.rendering import is_htmx, render
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.conflicts import ConflictError
from patternsmith.workflows.review.answering import StaleError

logger = logging.getLogger(__name__)

_STATUSES = {NotFoundError: 404, StaleError: 409, ConflictError: 409, StorageError: 503}
NO_DATABASE = "Nothing was changed: the database is down or its disk is full. Try again shortly."
NOT_FROM_THE_PAGE = (
    "Nothing was changed: the form held a choice that this page does not offer. "
    "Reload the page, and try again."
)
_AFTER_WRITING = "Some or all of your change was saved first: reload the page to see how much."
_MESSAGES = {
    404: "There is no such page.",
    405: "That address cannot be used in this way.",
}


class FieldError(UserError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def beside(field: str) -> Iterator[None]:
    """Show the block's errors beside this field."""
    try:
        yield
    except (ConflictError, StorageError):
        raise
    except UserError as error:
        raise FieldError(field, str(error)) from error


def is_api(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.startswith("/api/") and path != "/api/docs"


def show(request: Request, status: int, message: str, target: str = "#notice") -> Response:
    if is_api(request):
        return JSONResponse({"detail": storable(message)}, status)
    if not is_htmx(request):
        return render("error.html", status, message=message)
    response = render("parts/message.html", status, message=message)
    response.headers.update({"HX-Retarget": target, "HX-Reswap": "innerHTML"})
    return response


def user_error(request: Request, error: UserError) -> Response:
    if isinstance(error, FieldError):
        return show(request, 422, str(error), f"#{error.field}-error")
    if isinstance(error, StorageError):
        logger.error("%s", error)
        if has_written():
            return show(request, 503, f"The database failed. {_AFTER_WRITING}")
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
    response = show(request, status, str(error))
    if isinstance(error, ConflictError):
        response.headers["Patternsmith-Warned"] = str(error.revision)
    return response


def _repeated(request: Request, _error: RepeatedError) -> Response:
    return already_done(request)


def already_done(request: Request) -> Response:
    response = show(request, 409, "A request with this key was carried out already.")
    response.headers["Idempotent-Replayed"] = "true"
    return response


def _http_error(request: Request, error: HTTPException) -> Response:
    message = _MESSAGES.get(error.status_code, error.detail)
    # Starlette's own refusal gives its limit, but no way round it.
    if message.startswith("Too many files"):
        message += " Put them in one .zip, and upload that."
    response = show(request, error.status_code, message)
    response.headers.update(error.headers or {})
    return response


def _invalid_request(request: Request, error: RequestValidationError) -> Response:
    # Of the types that a field may have, the one that it comes nearest to has the deepest mistake.
    first, *others = error.errors()
    same_field = (other for other in others if other["loc"][:2] == first["loc"][:2])
    mistake = max([first, *same_field], key=lambda found: len(found["loc"]))
    if mistake["loc"][0] == "path":
        return show(request, 404, _MESSAGES[404])
    if is_api(request):
        return show(request, 422, f"Nothing was changed. {_in_words(mistake)}.")
    if mistake["type"] == "string_too_long":
        most = mistake["ctx"]["max_length"]
        return show(request, 422, f"That text is too long. It can have {most:,} characters.")
    if mistake["loc"][0] == "query":
        return show(request, 422, "That address is damaged, or a filter in it is out of range.")
    return show(request, 422, NOT_FROM_THE_PAGE)


def _in_words(mistake: dict[str, Any]) -> str:
    place = mistake["loc"][1:] or mistake["loc"]
    if mistake["type"] == "json_invalid":
        return f"The body is not JSON, at character {place[0]}: {mistake['ctx']['error']}"
    return f"{name_place(place)[:200]}: {mistake['msg']}"


def _crash(request: Request, _error: Exception) -> Response:
    fault = "Patternsmith ran into a fault. The server's log has the details."
    return show(request, 500, f"{fault} {_AFTER_WRITING}" if has_written() else fault)


HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Any]] = {
    UserError: user_error,
    RepeatedError: _repeated,
    HTTPException: _http_error,
    RequestValidationError: _invalid_request,
    Exception: _crash,
}
