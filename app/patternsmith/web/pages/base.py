"""A project's pattern base: its patterns, each one's matches, and each role's top patterns."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel

from patternsmith.patterns.base import ApprovedPattern, Tier
from patternsmith.patterns.pattern import slot_order
from patternsmith.project.edits import PatternMark
from patternsmith.web.parameters import (
    Analyst,
    Count,
    Fields,
    Open,
    Page,
    Paging,
    Project,
    Text,
    Typed,
    texts_in,
)
from patternsmith.web.pattern_form import pattern_from
from patternsmith.web.project_pages import show_worked_out
from patternsmith.web.rendering import go_back
from patternsmith.workflows.projects.editing import find_pattern, mark_patterns
from patternsmith.workflows.review.snapshot import Snapshot

router = APIRouter(prefix="/projects/{project_id}")


@dataclass(frozen=True)
class Row:
    approved: ApprovedPattern
    tier: Tier
    matches: int
    documents: int
    disabled: bool

    @property
    def predicates(self) -> list[str]:
        return self.approved.mapping.predicates if self.approved.mapping else []

    @property
    def kind(self) -> str:
        return self.approved.mapping.kind if self.approved.mapping else ""


class View(BaseModel):
    predicate: Text = ""
    """A predicate's name, or a dash for the patterns that have none."""
    kind: Literal["", "event", "detail"] = ""
    tier: Literal["", "primary", "secondary"] = ""
    origin: Literal["", "seed", "reviewed", "automatic", "written", "disabled"] = ""
    least: Count = 0
    sort: Literal["newest", "most", "fewest", "predicate", "tier", "origin"] = "newest"
    page: Annotated[Count, Query(ge=1)] = 1

    def keeps(self, row: Row) -> bool:
        return (
            self.predicate in ("", *(row.predicates or ["-"]))
            and self.kind in ("", row.kind)
            and self.tier in ("", row.tier)
            and self.origin in ("", row.approved.origin, "disabled" * row.disabled)
            and row.matches >= self.least
        )

    def rank(self, row: Row) -> tuple[str, int]:
        groups = {
            "predicate": ", ".join(row.predicates) or "~",
            "tier": row.tier,
            "origin": row.approved.origin,
        }
        by_yield = {"newest": 0, "fewest": row.matches}.get(self.sort, -row.matches)
        return groups.get(self.sort, ""), by_yield


@router.get("/base")
def base_page(
    request: Request, workspace: Open, project: Project, view: Annotated[View, Query()]
) -> Response:
    def listing(snapshot: Snapshot) -> dict[str, Any]:
        rows = sorted(
            filter(view.keeps, snapshot.once("rows", lambda: _rows(snapshot))), key=view.rank
        )
        back = urlencode(view.model_dump(exclude_defaults=True))
        return {"rows": rows, "view": view, "paging": Paging(view.page), "back": back}

    return show_worked_out(request, workspace, project, "pattern_base.html", listing, tab="base")


@router.post("/base")
def mark(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    form: Fields,
    how: Annotated[PatternMark, Form(alias="mark")],
    back: Typed = "",
) -> Response:
    mark_patterns(workspace, project.id, texts_in(form, "key"), how, by)
    page = "scenario" if form.get("then") == "scenario" else "base"
    return go_back(request, f"/projects/{project.id}/{page}", back)


@router.get("/matches")
def matches_page(
    request: Request,
    workspace: Open,
    project: Project,
    paging: Page,
    key: Text = "",
    pattern: Text = "",
    slot: Text = "",
) -> Response:
    """Of the approved pattern with this key, or of any pattern with this slot marked."""

    def matches(snapshot: Snapshot) -> dict[str, Any]:
        approved = None if pattern else find_pattern(snapshot.state, key)
        shown = approved.pattern if approved else pattern_from(pattern)
        mapped = approved.mapping.slots if approved and approved.mapping else []
        slots = sorted({*shown.slots, *mapped, *filter(None, [slot])}, key=slot_order)
        hits = snapshot.hits(shown, snapshot.tier_of(approved) if approved else None)
        examples = snapshot.matches(hits, slots, paging.start, paging.end)
        counts = {
            "total": len(hits.frames),
            "documents": snapshot.document_count(hits),
            "paging": paging,
        }
        what = {"approved": approved, "pattern": shown, "slots": slots}
        return counts | what | {"examples": examples, "slot": slot}

    return show_worked_out(request, workspace, project, "matches.html", matches, tab="base")


@router.get("/roles")
def top_patterns_page(
    request: Request, workspace: Open, project: Project, paging: Page, role: Count = 0
) -> Response:
    """`role` is a place among the scenario's roles."""

    def top(snapshot: Snapshot) -> dict[str, Any]:
        roles = snapshot.state.definitions.roles
        by_role = snapshot.once("top patterns", snapshot.learner.top_patterns) if roles else {}
        rows = by_role.get(roles[role], []) if role < len(roles) else []
        return {"roles": roles, "chosen": role, "rows": rows, "paging": paging}

    return show_worked_out(request, workspace, project, "top_patterns.html", top, tab="base")


def _rows(snapshot: Snapshot) -> list[Row]:
    state, rows = snapshot.state, []
    for key, approved in reversed((state.disabled | state.approved).items()):
        tier = snapshot.tier_of(approved)
        hits = snapshot.hits(approved.pattern, tier)
        rows.append(
            Row(
                approved,
                tier,
                len(hits.frames),
                snapshot.document_count(hits),
                key in state.disabled,
            )
        )
    return rows
