"""Corpora and their documents."""

import tempfile
from collections.abc import AsyncIterator
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import anyio
from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from patternsmith.intake.limits import MAX_WHOLE_FILE_BYTES
from patternsmith.intake.posted import Documents, NewCorpus
from patternsmith.patterns import documents
from patternsmith.patterns.pattern import Data
from patternsmith.store.corpora import CorpusRow
from patternsmith.web.parameters import Id, Open, Page, Sought, Text
from patternsmith.workflows.corpora.finding import (
    find_corpus,
    find_document,
    list_corpora,
    list_documents,
)
from patternsmith.workflows.imports.importing import imports_of
from patternsmith.workflows.imports.posting import import_posted
from patternsmith.workflows.wording import import_outcome
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/api/corpora", tags=["Corpora"])


class Heading(Data):
    id: str
    title: str
    published: date | None
    url: str | None
    publisher: str | None


class Document(Heading):
    text: str


class Corpus(Data):
    id: int
    name: str
    documents: int = Field(description="How many have been parsed so far.")
    importing: bool
    last_import: str = Field(description="Its result so far, or why it failed.")


class Excerpt(Heading):
    excerpt: str


class Listing(Data):
    total: int
    documents: list[Excerpt]


async def _saved_body(request: Request, workspace: Open) -> AsyncIterator[Path]:
    """FastAPI would check a body where it holds up every request, and list all its mistakes."""
    with tempfile.TemporaryDirectory(prefix="posted-", dir=workspace.home) as folder:
        async with await anyio.open_file(body := Path(folder, "body"), "wb") as file:
            async for part in request.stream():
                await file.write(part)
        yield body


SavedBody = Annotated[Path, Depends(_saved_body, scope="function")]


def _taking(shape: type[Documents]) -> dict[str, Any]:
    """The options of a route whose body has this shape."""
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{shape.__name__}"}}}
    return {
        "status_code": 202,
        "max_body_size": MAX_WHOLE_FILE_BYTES,
        "openapi_extra": {"requestBody": {"required": True, "content": content}},
    }


@router.get("")
def list_the_corpora(workspace: Open, paging: Page) -> list[Corpus]:
    return [
        _described(workspace, row) for row in list_corpora(workspace)[paging.start : paging.end]
    ]


@router.post("", **_taking(NewCorpus))
def make_a_corpus(workspace: Open, body: SavedBody) -> Corpus:
    """The worker parses the documents. Read the corpus until `importing` is false."""
    return _described(workspace, import_posted(workspace, body, None))


@router.get("/{corpus_id}")
def read_a_corpus(workspace: Open, corpus_id: Id) -> Corpus:
    return _described(workspace, find_corpus(workspace, corpus_id))


@router.post("/{corpus_id}/documents", **_taking(Documents))
def add_documents(workspace: Open, corpus_id: Id, body: SavedBody) -> Corpus:
    """A document that the corpus already holds is passed over."""
    return _described(workspace, import_posted(workspace, body, find_corpus(workspace, corpus_id)))


@router.get("/{corpus_id}/documents")
def list_or_search_documents(
    workspace: Open, corpus_id: Id, paging: Page, search: Sought
) -> Listing:
    """`q` is words, or an id, file name or title. `since` and `until` are days of publication."""
    corpus = find_corpus(workspace, corpus_id)
    rows, total = list_documents(workspace, corpus, search, paging.start, paging.end)
    found = [Excerpt(**_heading(document), excerpt=excerpt.text) for document, excerpt in rows]
    return Listing(total=total, documents=found)


@router.get("/{corpus_id}/document")
def read_a_document(
    workspace: Open, corpus_id: Id, doc: Annotated[Text, Query(alias="id")]
) -> Document:
    document = find_document(workspace, find_corpus(workspace, corpus_id), doc)
    return Document.model_construct(**_heading(document), text=document.text)


def _heading(document: documents.Document) -> dict[str, Any]:
    source = document.source
    known = {name: getattr(source, name) or None for name in ("published", "url", "publisher")}
    return {"id": document.id, "title": source.title, **known}


def _described(workspace: Workspace, corpus: CorpusRow) -> Corpus:
    imports = imports_of(workspace, corpus.id)
    # Counted after the imports were read, so that a finished one is counted whole.
    count = find_corpus(workspace, corpus.id).document_count
    return Corpus(
        id=corpus.id,
        name=corpus.name,
        documents=count,
        importing=any(row.status == "running" for row in imports),
        last_import=(imports[-1].error or import_outcome(imports[-1])) if imports else "",
    )
