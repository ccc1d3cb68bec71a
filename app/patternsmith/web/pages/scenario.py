"""A project's scenario: its events and roles, its classes and its seeds."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, Request, Response

from patternsmith.patterns.frames import NAME_CLASSES
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import is_class
from patternsmith.project import edits
from patternsmith.project.questions import drafted_questions
from patternsmith.project.state import ProjectState
from patternsmith.web.parameters import Analyst, Fields, Open, Opened, Project, Text
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_to
from patternsmith.web.scenario_forms import class_edits, predicate_edits
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.editing import (
    apply_edits,
    apply_form,
    check_exists,
    dependents_of,
    remove,
    suggested_members,
    word_kind,
)
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.projects.typed import as_typed, items_of
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of

router = APIRouter(prefix="/projects/{project_id}/scenario")

SUGGESTED_MEMBERS = 24


@router.get("")
def scenario_page(request: Request, workspace: Open, project: Project) -> Response:
    state = state_of(workspace, project)
    seeds = [
        approved
        for approved in (state.approved | state.disabled).values()
        if approved.origin == "seed"
    ]
    context = {"seeds": seeds, "tree": list(_class_tree(state)), "matches": {}}
    if not (state.document_count and seeds):
        return show("scenario.html", workspace, project, **context)

    def counted(snapshot: Snapshot) -> dict[str, Any]:
        matches = {a.pattern.key: len(snapshot.hits(a.pattern).frames) for a in seeds}
        return context | {"matches": matches}

    return show_worked_out(request, workspace, project, "scenario.html", counted, tab="scenario")


@router.get("/event")
def predicate_page(workspace: Open, project: Project, name: Text = "") -> Response:
    if name:
        check_exists(state_of(workspace, project), "predicate", name)
    drafts = drafted_questions(state_of(workspace, project))
    return show("predicate.html", workspace, project, name=name, drafts=drafts)


@router.post("/event")
def save_predicate(
    request: Request, workspace: Open, project: Project, by: Analyst, form: Fields, seen: Opened
) -> Response:
    parser = find_corpus(workspace, project.corpus_id).parser
    apply_form(workspace, project.id, partial(predicate_edits, form, parser), by, seen)
    return go_to(request, f"/projects/{project.id}/scenario")


@router.get("/class")
def class_page(workspace: Open, project: Project, name: Text = "") -> Response:
    state = state_of(workspace, project)
    if name:
        check_exists(state, "class", name)
    lexicon = Lexicon(state.classes)
    others = [other for other in state.classes if name not in lexicon.reach(other)]
    members = [member for member in state.classes.get(name, []) if not is_class(member)]
    words = ", ".join(word if items_of(word) == [word] else as_typed(word) for word in members)
    kind = word_kind(workspace, project, name)
    context = {"choices": [*others, *NAME_CLASSES], "kind": kind, "words": words}
    return show("class.html", workspace, project, name=name, **context)


@router.get("/suggestions")
def suggestions(workspace: Open, project: Project, name: Text) -> Response:
    snapshot = snapshot_of(workspace, project)
    check_exists(snapshot.state, "class", name)
    ready = snapshot.state.document_count
    words = suggested_members(snapshot, name, SUGGESTED_MEMBERS) if ready else []
    return show("parts/suggestions.html", workspace, project, words=words)


@router.post("/class")
def save_class(
    request: Request, workspace: Open, project: Project, by: Analyst, form: Fields
) -> Response:
    parser = find_corpus(workspace, project.corpus_id).parser
    apply_edits(workspace, project.id, partial(class_edits, form, parser), by)
    return go_to(request, f"/projects/{project.id}/scenario")


@router.get("/remove")
def removal_page(
    workspace: Open, project: Project, removal: Annotated[edits.Removed, Query()]
) -> Response:
    dependents = dependents_of(state_of(workspace, project), removal)
    return show("removal.html", workspace, project, removal=removal, dependents=dependents)


@router.post("/remove")
def remove_part(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    removal: Annotated[edits.Removed, Form()],
) -> Response:
    remove(workspace, project.id, removal, by)
    return go_to(request, f"/projects/{project.id}/scenario")


def _class_tree(state: ProjectState) -> Iterator[tuple[int, str]]:
    """Each class once, with its depth, under the first class that holds it."""
    inner = {member for members in state.classes.values() for member in members}
    waiting = [(0, name) for name in sorted(state.classes, key=lambda name: name in inner)][::-1]
    seen = set()
    while waiting:
        depth, name = waiting.pop()
        if name not in seen:
            seen.add(name)
            yield depth, name
            waiting += [(depth + 1, m) for m in reversed(state.classes[name]) if m in state.classes]
