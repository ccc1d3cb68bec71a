"""The web application."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from patternsmith.resources import STATIC
from patternsmith.web.failures import HANDLERS
from patternsmith.web.guard import Guard
from patternsmith.web.pages import base, corpora, imports, projects, review
from patternsmith.workflows.workspace import Workspace

# The routes that take files allow more.
MAX_FORM_BYTES = 1024 * 1024


def create_app(workspace: Workspace) -> ASGIApp:
    app = FastAPI(
        title="Patternsmith",
        openapi_url=None,
        max_body_size=MAX_FORM_BYTES,
        exception_handlers=HANDLERS,
    )
    app.state.workspace = workspace
    for page in (projects, review, base, corpora, imports):
        app.include_router(page.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    return Guard(app)
