"""Who may do what. It is decided here, for every route, before a request's body is read.

A new route is closed without a line of its own: reading needs a viewer, and the rest an analyst.
"""

import logging
import re
from urllib.parse import quote, urlsplit

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from patternsmith.store.accounts import Account, Role
from patternsmith.store.database import StorageError
from patternsmith.web.failures import NO_DATABASE, is_api, show
from patternsmith.web.guard import SAFE_METHODS, is_local
from patternsmith.web.rendering import go_to, is_htmx
from patternsmith.web.visitor import signed_in
from patternsmith.workflows.accounts.signing_in import holder_of
from patternsmith.workflows.accounts.users import has_accounts
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

COOKIE = "patternsmith"
_PUBLIC = re.compile(r"/static/.*|/health|/ready")
# These match by prefix, so that no other spelling of a route's path falls outside its rule.
_OWN_ACCOUNT = re.compile(r"/account|/sign-out")
_ACCOUNTS = re.compile(r"/users")
_DELETING = re.compile(r"/(projects|corpora)/[^/]+/delete")
# These are posted only because they send more than an address can hold.
_STORES_NOTHING = re.compile(r"/projects/[0-9]+/(try|recount)|/merge")


def role_needed(method: str, path: str) -> Role:
    if method == "DELETE" or _DELETING.match(path) or _ACCOUNTS.match(path):
        return "admin"
    only_reads = method in SAFE_METHODS or _STORES_NOTHING.fullmatch(path)
    return "viewer" if only_reads or _OWN_ACCOUNT.match(path) else "analyst"


class Access:
    """Nobody signs in while the server is on loopback and no account has been seen."""

    def __init__(self, app: ASGIApp, workspace: Workspace, *, shared: bool) -> None:
        self._app = app
        self._workspace = workspace
        self._shared = shared

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _PUBLIC.fullmatch(scope["path"]):
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        try:
            account = request.state.account = await run_in_threadpool(self._identify, request)
        except StorageError as error:
            # Nobody is known yet, so where the database is stays in the log.
            logger.error("%s", error)
            await show(request, 503, NO_DATABASE)(scope, receive, send)
            return
        with signed_in(account):
            refusal = _refusal(request, account) if self._shared else _refusal_when_alone(request)
            await (refusal or self._app)(scope, receive, send)

    def _identify(self, request: Request) -> Account | None:
        # Once set it stays, so that removing the last account cannot throw a server open.
        self._shared = self._shared or has_accounts(self._workspace)
        if not self._shared:
            return None
        if token := _token_of(request):
            return holder_of(self._workspace, "token", token)
        cookie = request.cookies.get(COOKIE)
        return holder_of(self._workspace, "cookie", cookie) if cookie else None


def _token_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _is_about_accounts(path: str) -> bool:
    return bool(_OWN_ACCOUNT.match(path) or _ACCOUNTS.match(path))


def _refusal_when_alone(request: Request) -> Response | None:
    how = "patternsmith users add NAME --role admin"
    if not is_local(request.headers):
        advice = f"Open Patternsmith at 127.0.0.1 or localhost. To share it, first run: {how}"
        return show(request, 400, advice)
    if request.scope["path"] == "/sign-in":
        return go_to(request, "/")
    if _is_about_accounts(request.scope["path"]):
        return show(request, 404, f"There are no accounts. To add the first, run: {how}")
    return None


def _refusal(request: Request, account: Account | None) -> Response | None:
    path = request.scope["path"]
    if path == "/sign-in":
        return None
    if account is None:
        return _ask_to_sign_in(request)
    if _token_of(request) and _is_about_accounts(path):
        return show(request, 403, "A token cannot manage accounts. Sign in with a password.")
    if not account.may_act_as(needed := role_needed(request.method, path)):
        refusal = f"Nothing was changed. That needs the {needed} role, and yours is {account.role}."
        return show(request, 403, refusal)
    return None


def _ask_to_sign_in(request: Request) -> Response:
    if is_api(request) or _token_of(request):
        response = show(request, 401, "Send a valid API token: Authorization: Bearer TOKEN.")
    elif request.method not in SAFE_METHODS:
        # The page stays, with what was typed into it.
        advice = "Nothing was saved: you are signed out. Sign in in another tab, then try again."
        response = show(request, 401, advice)
    else:
        page = request.headers.get("referer", "/") if is_htmx(request) else str(request.url)
        return go_to(request, f"/sign-in?next={quote(_path_of(page), safe='/')}")
    response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _path_of(url: str) -> str:
    try:
        return urlsplit(url)._replace(scheme="", netloc="").geturl()
    except ValueError:
        return "/"
