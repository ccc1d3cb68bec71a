"""The list of corpora, one corpus, and one document."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile

from patternsmith.intake.limits import MAX_UPLOAD_BYTES
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Id, Open, Page, Sought, Typed, chosen_files
from patternsmith.web.rendering import go_to, render
from patternsmith.workflows.corpora.finding import (
    find_corpus,
    find_document,
    free_corpus_name,
    list_corpora,
    list_documents,
    unused_corpus_name,
)
from patternsmith.workflows.corpora.fitness import corpus_advice
from patternsmith.workflows.imports.importing import imports_of, upload_files
from patternsmith.workflows.imports.reparsing import reparsing_of
from patternsmith.workflows.projects.housekeeping import copy_corpus, delete_corpus, rename_corpus
from patternsmith.workflows.projects.lifecycle import projects_on

router = APIRouter(prefix="/corpora")


@router.get("")
def corpora_page(workspace: Open, paging: Page) -> Response:
    return render("corpora.html", corpora=list_corpora(workspace), paging=paging)


@router.post("", max_body_size=MAX_UPLOAD_BYTES)
def create(
    request: Request,
    workspace: Open,
    name: Annotated[str, Form()] = "",
    files: list[UploadFile] | None = None,
) -> Response:
    with beside("name"):
        name = free_corpus_name(workspace, name)
    with beside("files"):
        upload = upload_files(workspace, name, chosen_files(files))
    return go_to(request, f"/imports/{upload.id}")


@router.get("/{corpus_id}")
def corpus_page(workspace: Open, corpus_id: Id, paging: Page, search: Sought) -> Response:
    corpus = find_corpus(workspace, corpus_id)
    documents, total = list_documents(workspace, corpus, search, paging.start, paging.end)
    return render(
        "corpus.html",
        corpus=corpus,
        corpus_advice=corpus_advice(workspace, corpus),
        imports=imports_of(workspace, corpus_id),
        reparsing=reparsing_of(workspace, corpus_id),
        projects=projects_on(workspace, corpus_id),
        documents=documents,
        total=total,
        search=search,
        copy_name=unused_corpus_name(workspace, corpus.name),
        paging=paging,
    )


@router.post("/{corpus_id}/rename")
def rename(request: Request, workspace: Open, corpus_id: Id, name: Typed = "") -> Response:
    corpus = find_corpus(workspace, corpus_id)
    with beside("rename"):
        rename_corpus(workspace, corpus, name)
    return go_to(request, f"/corpora/{corpus_id}")


@router.post("/{corpus_id}/copy")
def copy(request: Request, workspace: Open, corpus_id: Id, name: Typed = "") -> Response:
    corpus = find_corpus(workspace, corpus_id)
    with beside("copy"):
        copied = copy_corpus(workspace, corpus, name)
    return go_to(request, f"/corpora/{copied.id}")


@router.get("/{corpus_id}/delete")
def confirmation_page(workspace: Open, corpus_id: Id) -> Response:
    corpus = find_corpus(workspace, corpus_id)
    return render("delete_corpus.html", corpus=corpus, projects=projects_on(workspace, corpus_id))


@router.post("/{corpus_id}/delete")
def delete(request: Request, workspace: Open, corpus_id: Id) -> Response:
    delete_corpus(workspace, find_corpus(workspace, corpus_id))
    return go_to(request, "/corpora")


@router.post("/{corpus_id}/files", max_body_size=MAX_UPLOAD_BYTES)
def add_files(
    request: Request, workspace: Open, corpus_id: Id, files: list[UploadFile] | None = None
) -> Response:
    corpus = find_corpus(workspace, corpus_id)
    with beside("files"):
        upload = upload_files(workspace, corpus.name, chosen_files(files))
    return go_to(request, f"/imports/{upload.id}")


@router.get("/{corpus_id}/progress")
def progress(workspace: Open, corpus_id: Id) -> Response:
    corpus, imports = find_corpus(workspace, corpus_id), imports_of(workspace, corpus_id)
    return render("parts/parsing.html", corpus=corpus, imports=imports)


@router.get("/{corpus_id}/document")
def document_page(
    workspace: Open, corpus_id: Id, document_id: Annotated[str, Query(alias="id")]
) -> Response:
    """The id is a parameter, since it may hold slashes and dots."""
    corpus = find_corpus(workspace, corpus_id)
    document = find_document(workspace, corpus, document_id)
    return render("document.html", corpus=corpus, document=document)
