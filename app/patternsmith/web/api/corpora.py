"""Corpora and their documents."""

import io
import json
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from patternsmith.intake.documents import Columns
from patternsmith.intake.limits import MAX_ID_CHARACTERS, MAX_WHOLE_FILE_BYTES
from patternsmith.patterns.pattern import Data
from patternsmith.store.corpora import CorpusRow
from patternsmith.web.parameters import Id, Open, Page, Text
from patternsmith.workflows.corpora.finding import (
    find_corpus,
    find_document,
    free_corpus_name,
    list_corpora,
    list_documents,
)
from patternsmith.workflows.imports.importing import imports_of, start_import, upload_files
from patternsmith.workflows.wording import import_outcome
from patternsmith.workflows.workspace import Workspace

router = APIRouter(prefix="/api/corpora", tags=["Corpora"])


class Document(Data):
    id: str = Field(min_length=1, max_length=MAX_ID_CHARACTERS)
    title: str = ""
    text: str


class Documents(Data):
    documents: list[Document] = Field(min_length=1)


class NewCorpus(Documents):
    name: str


class Corpus(Data):
    id: int
    name: str
    documents: int = Field(description="How many have been parsed so far.")
    importing: bool
    last_import: str = Field(description="Its result so far, or why it failed.")


class Excerpt(Data):
    id: str
    title: str
    excerpt: str


class Listing(Data):
    total: int
    documents: list[Excerpt]


@router.get("")
def list_the_corpora(workspace: Open, paging: Page) -> list[Corpus]:
    return [
        _described(workspace, row) for row in list_corpora(workspace)[paging.start : paging.end]
    ]


@router.post("", status_code=202, max_body_size=MAX_WHOLE_FILE_BYTES)
def make_a_corpus(workspace: Open, new: NewCorpus) -> Corpus:
    """The worker parses the documents. Read the corpus until `importing` is false."""
    return _import(workspace, free_corpus_name(workspace, new.name), new.documents)


@router.get("/{corpus_id}")
def read_a_corpus(workspace: Open, corpus_id: Id) -> Corpus:
    return _described(workspace, find_corpus(workspace, corpus_id))


@router.post("/{corpus_id}/documents", status_code=202, max_body_size=MAX_WHOLE_FILE_BYTES)
def add_documents(workspace: Open, corpus_id: Id, new: Documents) -> Corpus:
    """A document that the corpus already holds is passed over."""
    return _import(workspace, find_corpus(workspace, corpus_id).name, new.documents)


@router.get("/{corpus_id}/documents")
def list_or_search_documents(workspace: Open, corpus_id: Id, paging: Page, q: Text = "") -> Listing:
    """With `q`, those that hold all its words, best first."""
    corpus = find_corpus(workspace, corpus_id)
    rows, total = list_documents(workspace, corpus, q, paging.start, paging.end)
    found = [Excerpt(id=d.id, title=d.source.title, excerpt=excerpt.text) for d, excerpt in rows]
    return Listing(total=total, documents=found)


@router.get("/{corpus_id}/document")
def read_a_document(
    workspace: Open, corpus_id: Id, doc: Annotated[Text, Query(alias="id")]
) -> Document:
    document = find_document(workspace, find_corpus(workspace, corpus_id), doc)
    return Document.model_construct(id=document.id, title=document.source.title, text=document.text)


def _import(workspace: Workspace, name: str, documents: list[Document]) -> Corpus:
    lines = "".join(json.dumps(document.model_dump()) + "\n" for document in documents)
    upload = upload_files(workspace, name, [("documents.jsonl", io.BytesIO(lines.encode()))])
    start_import(workspace, upload.id, Columns(text="text", id="id", title="title"))
    return _described(workspace, find_corpus(workspace, upload.corpus_id))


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
