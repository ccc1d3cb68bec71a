"""Templates to responses."""

from typing import Any
from urllib.parse import parse_qsl, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from patternsmith.patterns.frames import NAME_CLASSES
from patternsmith.patterns.pattern import CLASS_PREFIX, Mapping, slot_order
from patternsmith.patterns.wording import in_words, label_of, pieces_of, slot_in_words
from patternsmith.resources import TEMPLATES
from patternsmith.web.marking import runs_of
from patternsmith.web.visitor import current_account, may_act_as
from patternsmith.workflows.projects.typed import as_typed
from patternsmith.workflows.reports.events import place_in_full
from patternsmith.workflows.wording import counted, day_in_words, import_outcome, import_progress


def _slot_roles(mapping: Mapping | None, predicate: str | None = None) -> dict[str, str]:
    """Each slot's roles in words, in one predicate or in all: "post or organisation"."""
    roles: dict[str, dict[str, None]] = {}
    for slot, name, role, _ in mapping.assignments if mapping else ():
        if predicate in (None, name):
            roles.setdefault(slot, {})[role.replace("_", " ")] = None
    return {slot: " or ".join(roles[slot]) for slot in sorted(roles, key=slot_order)}


def _role_words(roles: dict[str, str]) -> dict[str, str]:
    """Each slot's role as if it were a class, so that a pattern's words name it."""
    return {slot: CLASS_PREFIX + role.replace("_", " ") for slot, role in roles.items()}


_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
)
_environment.globals.update(name_classes=NAME_CLASSES, may=may_act_as)
_environment.filters.update(
    as_typed=as_typed,
    counted=counted,
    day_in_words=day_in_words,
    import_outcome=import_outcome,
    import_progress=import_progress,
    in_words=in_words,
    label=label_of,
    number="{:,}".format,
    percent="{:.0%}".format,
    pieces=pieces_of,
    place_in_full=place_in_full,
    role_words=_role_words,
    runs=runs_of,
    slot_in_words=slot_in_words,
    slot_roles=_slot_roles,
    spaced=lambda name: name.replace("_", " "),
)


def compile_templates() -> None:
    """Ahead of time, since that is most of what the first look at a page costs."""
    for name in _environment.list_templates(["html"]):
        _environment.get_template(name)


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


def go_back(request: Request, path: str, query: str) -> Response:
    """Go to a list as it was left. `query` holds its filters, order and page."""
    kept = urlencode(parse_qsl(query))
    return go_to(request, f"{path}?{kept}" if kept else path)
