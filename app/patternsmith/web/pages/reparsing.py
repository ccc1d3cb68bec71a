"""The progress of parsing a corpus again, which its own page and its projects' pages show."""

from fastapi import APIRouter, Request, Response

from patternsmith.web.parameters import Id, Open
from patternsmith.web.rendering import go_to, is_htmx, render
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.reparsing import reparsing_of, request_reparsing

router = APIRouter(prefix="/corpora/{corpus_id}/reparsing")


@router.get("")
def progress(workspace: Open, corpus_id: Id) -> Response:
    return render("parts/reparsing.html", reparsing=reparsing_of(workspace, corpus_id))


@router.post("")
def try_again(request: Request, workspace: Open, corpus_id: Id) -> Response:
    request_reparsing(workspace, find_corpus(workspace, corpus_id).id)
    if is_htmx(request):
        return progress(workspace, corpus_id)
    return go_to(request, f"/corpora/{corpus_id}")
