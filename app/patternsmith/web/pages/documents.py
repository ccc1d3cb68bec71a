"""A project's documents: ranked and searched, and one of them read with its events marked."""

from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response

from patternsmith.web.parameters import Analyst, Count, Open, Page, Project, Sought, Text, Typed
from patternsmith.web.project_pages import show, show_worked_out
from patternsmith.web.rendering import go_to
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.corrections.events import document_events
from patternsmith.workflows.corrections.offers import offers_for
from patternsmith.workflows.projects.editing import label_document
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
    workspace: Open, project: Project, paging: Page, search: Sought, order: Order = "relevance"
) -> Response:
    rows, total = rank_documents(
        snapshot_of(workspace, project), search, order, paging.start, paging.end
    )
    context = {"rows": rows, "total": total, "paging": paging, "search": search, "order": order}
    corpus = find_corpus(workspace, project.corpus_id)
    return show("documents.html", workspace, project, corpus=corpus, **context)


@router.get("/document")
def reading_page(
    request: Request,
    workspace: Open,
    project: Project,
    doc: Annotated[Text, Query(alias="id")],
    at: Count | None = None,
    event: Text = "",
) -> Response:
    """`at` is a character of the sentence to show, and `event` the id of one to open."""
    document = find_document(workspace, find_corpus(workspace, project.corpus_id), doc)
    chosen, spans = sentence_at(document, at or 0), document.parse.sentences
    start = chosen - chosen % SENTENCES_ON_A_PAGE
    end = start + SENTENCES_ON_A_PAGE

    def read(snapshot: Snapshot) -> dict[str, Any]:
        reading = snapshot.extractor.read(document)
        events = document_events(workspace, project, document)
        listed = [e for e in events.every if start <= sentence_at(document, e.start) < end]
        return {
            "listed": listed,
            "document": document,
            "relevance": reading.relevance,
            "events": events,
            "opened": event,
            "offers": {e.id: offers_for(document, e, snapshot.state) for e in listed},
            "sentences": marked_sentences(reading, list(events.in_table.values()), start, end),
            "back": urlencode({"id": document.id, "at": spans[start][0]} if start else {"id": doc}),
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
    return go_to(request, f"/projects/{project.id}/document?{urlencode({'id': doc})}")
