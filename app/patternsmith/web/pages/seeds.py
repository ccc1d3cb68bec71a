"""Find a seed, and the editor for any pattern: from an example, from a suggestion or by hand."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from patternsmith.errors import UserError
from patternsmith.patterns.pattern import ANYTHING, Pattern
from patternsmith.project.edits import Edit
from patternsmith.project.state import ProjectState
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Analyst, Count, Fields, Open, Page, Project, Text, text_in
from patternsmith.web.pattern_form import MAX_ROWS, SLOT_CHOICES, pattern_from, read_draft
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_to
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects import drafts
from patternsmith.workflows.projects.editing import apply_edits, find_pattern
from patternsmith.workflows.projects.typed import Typing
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
    if not (q.strip() or keywords.strip()):
        return show("seeds.html", workspace, project, **context)

    def found(snapshot: Snapshot) -> dict[str, Any]:
        if keywords.strip():
            return context | {"offers": drafts.seeds_from_keywords(snapshot, keywords)}
        rows, total = rank_documents(snapshot, q, "match", paging.start, paging.end)
        return context | {"rows": rows, "total": total}

    return show_worked_out(request, workspace, project, "seeds.html", found, tab="scenario")


@router.get("/editor")
def editor_page(
    request: Request, workspace: Open, project: Project, start: Annotated[Start, Query()]
) -> Response:
    def editor(snapshot: Snapshot) -> dict[str, Any]:
        context = {"start": start, "example": None, "frames": [], "slot_choices": SLOT_CHOICES}
        if start.text.strip() or start.doc:
            return context | _from_example(snapshot, start)
        if start.key:
            return context | {"draft": drafts.draft_of(find_pattern(snapshot.state, start.key))}
        if start.pattern:
            draft = drafts.suggested_draft(snapshot, pattern_from(start.pattern))
            roles = snapshot.state.definitions.roles
            if start.slot and start.role is not None and start.role < len(roles):
                draft = drafts.with_role(draft, start.slot, *roles[start.role])
        else:
            slots = [drafts.SlotDraft("subj"), drafts.SlotDraft("obj", ANYTHING)]
            draft = drafts.Draft(
                Pattern(verb=ANYTHING), slots, drafts.first_predicate(snapshot.state)
            )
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
        draft = read_draft(form, typing)
    except UserError as error:
        return show("parts/draft.html", workspace, project, problem=str(error))
    found, nearest = drafts.try_pattern(snapshot, draft, typing)
    context = {"problem": "", "draft": draft, "found": found, "nearest": nearest}
    # A slot keeps the colour and number of its row.
    context["rows"] = [text_in(form, f"slot-{row}") for row in range(MAX_ROWS)]
    return show("parts/draft.html", workspace, project, classes=typing.classes, **context)


@router.post("/editor")
def save(
    request: Request, workspace: Open, project: Project, by: Analyst, form: Fields
) -> Response:
    parser = find_corpus(workspace, project.corpus_id).parser

    def writing(state: ProjectState) -> list[Edit]:
        typing = Typing(state.classes, parser)
        draft = read_draft(form, typing)
        if any(slot.role for slot in draft.slots):
            with beside("predicate"):
                tidy_name(draft.predicate, "event")
        with beside("trigger"):
            return drafts.edits_for(draft, state, typing)

    apply_edits(workspace, project.id, writing, by)
    page = "scenario" if form.get("origin") == "seed" else "base"
    return go_to(request, f"/projects/{project.id}/{page}")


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
