"""A project's documents: ranked and searched, and one of them read with its events marked."""

from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response

from patternsmith.web.parameters import Analyst, Count, Open, Page, Project, Text, Typed
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_to, is_htmx
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.projects.editing import label_document
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.reports.reading import (
    Order,
    marked_sentences,
    rank_documents,
    sentence_at,
)
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of

router = APIRouter(prefix="/projects/{project_id}")

SENTENCES_ON_A_PAGE = 300
_LABELS = {"relevant": True, "irrelevant": False, "none": None}


@router.get("/documents")
def documents_page(
    workspace: Open, project: Project, paging: Page, q: Text = "", order: Order = "relevance"
) -> Response:
    rows, total = rank_documents(
        snapshot_of(workspace, project), q, order, paging.start, paging.end
    )
    context = {"rows": rows, "total": total, "paging": paging, "q": q, "order": order}
    corpus = find_corpus(workspace, project.corpus_id)
    return show("documents.html", workspace, project, corpus=corpus, **context)


@router.get("/document")
def reading_page(
    request: Request,
    workspace: Open,
    project: Project,
    doc: Annotated[Text, Query(alias="id")],
    at: Count | None = None,
) -> Response:
    """`at` is a character of the sentence to show."""
    document = find_document(workspace, find_corpus(workspace, project.corpus_id), doc)
    chosen, spans = sentence_at(document, at or 0), document.parse.sentences
    start = chosen - chosen % SENTENCES_ON_A_PAGE
    end = start + SENTENCES_ON_A_PAGE

    def read(snapshot: Snapshot) -> dict[str, Any]:
        reading = snapshot.extractor.read(document)
        events = [
            e for e in reading.events() if start <= sentence_at(document, e.sentence_start) < end
        ]
        return {
            "document": document,
            "relevance": reading.relevance,
            "events": events,
            "sentences": marked_sentences(reading, events, start, end),
            "shades": snapshot.extractor.base.weights.sentences is not None,
            "chosen": None if at is None else chosen,
            "earlier": spans[start - 1][0] if start else None,
            "later": spans[end][0] if end < len(spans) else None,
        }

    return show_worked_out(request, workspace, project, "reading.html", read, tab="documents")


@router.post("/label")
def label(
    request: Request,
    workspace: Open,
    project: Project,
    by: Analyst,
    doc: Typed,
    given: Annotated[Literal["relevant", "irrelevant", "none"], Form(alias="label")],
) -> Response:
    document = find_document(workspace, find_corpus(workspace, project.corpus_id), doc)
    label_document(workspace, project.id, document.id, _LABELS[given], by)
    if is_htmx(request):
        latest = find_project(workspace, project.id)
        return show("parts/label.html", workspace, latest, document=document)
    return go_to(request, f"/projects/{project.id}/document?{urlencode({'id': doc})}")
