"""Sign in and out."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.store.database import StorageError
from patternsmith.web.access import COOKIE
from patternsmith.web.parameters import Open
from patternsmith.web.rendering import go_to, render
from patternsmith.workflows.accounts.signing_in import ThrottledError, sign_in, sign_out
from patternsmith.workflows.workspace import Workspace

router = APIRouter()

Text = Annotated[str, Form()]
# Browsers read "//", "/\" and a slash after white space as the start of another site.
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]{0,2000}")


@router.get("/sign-in")
def sign_in_page(page: Annotated[str, Query(alias="next")] = "/") -> Response:
    return render("people/sign_in.html", page=page, name="", refusal="")


@router.post("/sign-in")
def submit(
    request: Request, workspace: Open, name: Text = "", password: Text = "", page: Text = "/"
) -> Response:
    try:
        page = page if _OWN_PAGE.fullmatch(page) else "/"
        return with_new_cookie(request, workspace, name, password, page)
    except StorageError:
        raise
    except UserError as error:
        response = render("people/sign_in.html", 401, page=page, name=name, refusal=str(error))
        if isinstance(error, ThrottledError):
            response.status_code = 429
            response.headers["Retry-After"] = str(error.seconds)
        return response


@router.post("/sign-out")
def leave(request: Request, workspace: Open) -> Response:
    sign_out(workspace, request.cookies[COOKIE])
    response = go_to(request, "/sign-in")
    response.delete_cookie(COOKIE)
    return response


def with_new_cookie(
    request: Request, workspace: Workspace, name: str, password: str, page: str
) -> Response:
    secret = sign_in(workspace, name, password, address_of(request))
    # The Origin header shows TLS even behind a proxy that has not been named as trusted.
    over_tls = request.url.scheme == "https" or request.headers.get("origin", "")[:6] == "https:"
    response = go_to(request, page)
    seconds = round(workspace.config.sign_in_hours * 60 * 60)
    response.set_cookie(COOKIE, secret, seconds, secure=over_tls, httponly=True, samesite="lax")
    return response


def address_of(request: Request) -> str:
    return storable(request.client.host[:100] if request.client else "") or "unknown"
