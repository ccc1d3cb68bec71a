"""The web application."""

import mimetypes

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from patternsmith.resources import STATIC
from patternsmith.web import health, pages, people
from patternsmith.web.access import Access
from patternsmith.web.failures import HANDLERS
from patternsmith.web.guard import Guard
from patternsmith.web.repeats import Repeats
from patternsmith.web.request_log import RequestLog
from patternsmith.web.too_large import ExplainTooLarge
from patternsmith.workflows.workspace import Workspace

# The routes that take files allow more.
MAX_FORM_BYTES = 1024 * 1024
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(workspace: Workspace, *, shared: bool = False) -> ASGIApp:
    """`shared` says that other machines can reach it, so that everyone must sign in."""
    app = Repeats(ExplainTooLarge(unguarded_app(workspace)), workspace)
    return RequestLog(Guard(Access(app, workspace, shared=shared)))


def unguarded_app(workspace: Workspace) -> FastAPI:
    app = FastAPI(
        title="Patternsmith",
        openapi_url=None,
        max_body_size=MAX_FORM_BYTES,
        exception_handlers=HANDLERS,
    )
    app.state.workspace = workspace
    for router in (*pages.ROUTERS, *people.ROUTERS, health.router):
        app.include_router(router, include_in_schema=False)
    # Some Windows machines list these as plain text, and a browser then refuses to use them.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
