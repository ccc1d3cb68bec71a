"""Find a seed, and the editor for any pattern: from an example, from a suggestion or by hand."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from patternsmith.errors import UserError
from patternsmith.project.edits import Edit
from patternsmith.web.failures import beside
from patternsmith.web.parameters import (
    Analyst,
    Count,
    Fields,
    Open,
    Opened,
    Page,
    Project,
    Text,
    text_in,
)
from patternsmith.web.pattern_form import MAX_ROWS, SLOT_CHOICES, pattern_from, read_draft
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_back
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.corpora.fitness import corpus_advice
from patternsmith.workflows.corpora.searching import Search
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects import drafts
from patternsmith.workflows.projects.conflicts import Versions
from patternsmith.workflows.projects.editing import apply_form, find_pattern
from patternsmith.workflows.projects.typed import Typing
from patternsmith.workflows.projects.writing import edits_for
from patternsmith.workflows.reports.reading import parse_pasted, rank_documents, sentence_at
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of

router = APIRouter(prefix="/projects/{project_id}")


class Start(BaseModel):
    """What the editor starts from: a typed sentence, one of a document's, or a pattern."""

    origin: Literal["seed", "written"] = "written"
    text: Text = ""
    doc: Text = ""
    at: Count = 0
    word: Text = ""
    """What was searched for, whose frame comes first."""
    frame: Count = 0
    pattern: Text = ""
    key: Text = ""
    slot: Text = ""
    role: Count | None = None
    """A place among the scenario's roles: the one that `slot` is to fill."""
    back: Text = ""
    """The query of the list that the editor was opened from."""


@router.get("/seeds")
def seeds_page(
    request: Request,
    workspace: Open,
    project: Project,
    paging: Page,
    q: Text = "",
    keywords: Text = "",
) -> Response:
    context = {"q": q, "keywords": keywords, "paging": paging, "offers": [], "rows": [], "total": 0}
    corpus = find_corpus(workspace, project.corpus_id)
    context["corpus_advice"] = corpus_advice(workspace, corpus)
    if not (q.strip() or keywords.strip()):
        return show("seeds.html", workspace, project, **context)

    def found(snapshot: Snapshot) -> dict[str, Any]:
        if keywords.strip():
            return context | {"offers": drafts.seeds_from_keywords(snapshot, keywords)}
        rows, total = rank_documents(snapshot, Search(q), "match", paging.start, paging.end)
        return context | {"rows": rows, "total": total}

    return show_worked_out(request, workspace, project, "seeds.html", found, tab="scenario")


@router.get("/editor")
def editor_page(
    request: Request, workspace: Open, project: Project, start: Annotated[Start, Query()]
) -> Response:
    def editor(snapshot: Snapshot) -> dict[str, Any]:
        state = snapshot.state
        context = {"start": start, "example": None, "frames": [], "slot_choices": SLOT_CHOICES}
        if start.text.strip() or start.doc:
            return context | _from_example(snapshot, start)
        if start.key:
            return context | {"draft": drafts.draft_of(find_pattern(state, start.key), state)}
        if start.pattern:
            draft = drafts.suggested_draft(snapshot, pattern_from(start.pattern))
            roles = snapshot.state.definitions.roles
            if start.slot and start.role is not None and start.role < len(roles):
                draft = drafts.with_role(draft, start.slot, *roles[start.role])
        else:
            draft = drafts.blank_draft(state)
        return context | {"draft": replace(draft, origin=start.origin)}

    tab = "scenario" if start.origin == "seed" else "base"
    return show_worked_out(request, workspace, project, "editor.html", editor, tab=tab)


@router.get("/editor/preview")
def preview(workspace: Open, project: Project, form: Fields) -> Response:
    snapshot = snapshot_of(workspace, project)
    typing = Typing(snapshot.state.classes, find_corpus(workspace, project.corpus_id).parser)
    try:
        if not snapshot.state.document_count:
            raise UserError("The project has no documents to match yet.")
        draft = read_draft(form, typing, snapshot.state)
    except UserError as error:
        return show("parts/draft.html", workspace, project, problem=str(error))
    found, nearest = drafts.try_pattern(snapshot, draft, typing)
    context = {"problem": "", "draft": draft, "found": found, "nearest": nearest}
    # A slot keeps the colour and number of its row.
    context["rows"] = [text_in(form, f"slot-{row}") for row in range(MAX_ROWS)]
    return show("parts/draft.html", workspace, project, classes=typing.classes, **context)


@router.post("/editor")
def save(
    request: Request, workspace: Open, project: Project, by: Analyst, form: Fields, seen: Opened
) -> Response:
    parser = find_corpus(workspace, project.corpus_id).parser

    def writing(versions: Versions) -> list[Edit]:
        typing = Typing(versions.now.classes, parser, versions.opened.classes)
        draft = read_draft(form, typing, versions.opened)
        with beside("predicate"):
            events = [
                replace(event, name=tidy_name(event.name, "event"))
                for event in draft.events
                if event.roles
            ]
        with beside("trigger"):
            return edits_for(replace(draft, events=events), versions, typing)

    apply_form(workspace, project.id, writing, by, seen)
    page = "scenario" if form.get("then") == "scenario" else "base"
    return go_back(request, f"/projects/{project.id}/{page}", text_in(form, "back"))


def _from_example(snapshot: Snapshot, start: Start) -> dict[str, Any]:
    workspace, corpus_id = snapshot.workspace, snapshot.project.corpus_id
    if start.doc:
        document = find_document(workspace, find_corpus(workspace, corpus_id), start.doc)
        frames = drafts.frames_in(document, sentence_at(document, start.at), start.word)
    else:
        document = parse_pasted(workspace, corpus_id, start.text)
        frames = drafts.frames_in(document, None)
    if start.frame >= len(frames):
        return {"draft": None}
    draft, example = drafts.draft_from(document, frames[start.frame], snapshot.state)
    words = [document.text[frame.start : frame.end] for frame in frames]
    return {"draft": replace(draft, origin=start.origin), "example": example, "frames": words}
