"""Say what is one thing: reports of one incident, and names."""

from collections import defaultdict
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, Response

from patternsmith.web.failures import beside
from patternsmith.web.parameters import Analyst, Fields, Open, Project, Text, Typed, texts_in
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_back, go_to
from patternsmith.workflows.corrections.incidents import like_incidents, rule_on_incidents
from patternsmith.workflows.corrections.names import free_name, join_names, names_in_table
from patternsmith.workflows.review.snapshot import Snapshot

router = APIRouter(prefix="/projects/{project_id}")

NAMES_SUGGESTED = 1000


@router.get("/corrections/incidents")
def incidents_to_join(workspace: Open, project: Project, event: Text, q: Text = "") -> Response:
    found = like_incidents(workspace, project, event, q)
    return show(
        "corrections/like_incidents.html", workspace, project, event=event, found=found, q=q
    )


@router.post("/corrections/incidents")
def regroup(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    form: Fields,
    act: Annotated[Literal["join", "split"], Form()],
    back: Typed = "",
) -> Response:
    rule_on_incidents(workspace, project.id, act, texts_in(form, "event"), by)
    return go_back(request, f"/projects/{project.id}/events", back)


@router.get("/names")
def names_page(request: Request, workspace: Open, project: Project, other: Text = "") -> Response:
    def names(snapshot: Snapshot) -> dict[str, Any]:
        groups = defaultdict(list)
        for joined, name in snapshot.state.names.items():
            groups[name].append(joined)
        common = names_in_table(workspace, project).most_common(NAMES_SUGGESTED)
        return {"groups": groups, "common": common, "other": other}

    return show_worked_out(
        request, workspace, project, "corrections/names.html", names, tab="events"
    )


@router.post("/names")
def join(
    request: Request, workspace: Open, project: Project, by: Analyst, name: Typed, other: Typed
) -> Response:
    with beside("names"):
        join_names(workspace, project.id, name, [other], by)
    return go_to(request, f"/projects/{project.id}/names")


@router.post("/names/free")
def free(request: Request, workspace: Open, project: Project, by: Analyst, name: Typed) -> Response:
    free_name(workspace, project.id, name, by)
    return go_to(request, f"/projects/{project.id}/names")
