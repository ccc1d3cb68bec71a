"""Templates to responses."""

from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from patternsmith.patterns.frames import NAME_CLASSES
from patternsmith.patterns.pattern import CLASS_PREFIX
from patternsmith.patterns.wording import in_words, label_of, pieces_of, slot_in_words
from patternsmith.resources import TEMPLATES
from patternsmith.web.marking import runs_of
from patternsmith.web.visitor import current_account
from patternsmith.workflows.projects.typed import as_typed
from patternsmith.workflows.wording import counted, import_outcome, import_progress


def _role_words(roles: dict[str, str]) -> dict[str, str]:
    """Each slot's role as if it were a class, so that a pattern's words name it."""
    return {slot: CLASS_PREFIX + role.replace("_", " ") for slot, role in roles.items()}


_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
)
_environment.globals["name_classes"] = NAME_CLASSES
_environment.filters.update(
    as_typed=as_typed,
    counted=counted,
    import_outcome=import_outcome,
    import_progress=import_progress,
    in_words=in_words,
    label=label_of,
    number="{:,}".format,
    percent="{:.0%}".format,
    pieces=pieces_of,
    role_words=_role_words,
    runs=runs_of,
    slot_in_words=slot_in_words,
    spaced=lambda name: name.replace("_", " "),
)


def render(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    html = _environment.get_template(template).render(context, account=current_account.get())
    # The back button must not bring back a card that has been answered.
    return HTMLResponse(html.encode(errors="replace"), status, {"Cache-Control": "no-store"})


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def go_to(request: Request, path: str) -> Response:
    if is_htmx(request):
        return Response(status_code=204, headers={"HX-Redirect": path})
    return RedirectResponse(path, 303)
