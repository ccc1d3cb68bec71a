"""Import the documents in the body of a request."""

from pathlib import Path

from patternsmith.intake.documents import Columns
from patternsmith.intake.limits import MB
from patternsmith.intake.posted import Documents, NewCorpus, read_posted, write_posted
from patternsmith.store.corpora import CorpusRow
from patternsmith.workflows.apart import run_apart
from patternsmith.workflows.corpora.finding import find_corpus, free_corpus_name
from patternsmith.workflows.imports.importing import start_import, upload_files
from patternsmith.workflows.workspace import Workspace

# A body up to this size is read far sooner than another process would start.
_SMALL_BODY_BYTES = 4 * MB


def import_posted(workspace: Workspace, body: Path, corpus: CorpusRow | None) -> CorpusRow:
    """Hand them to the worker. With no corpus, the body names a new one.

    The body's folder serves as scratch space.
    """
    lines, shape = body.with_name("documents.jsonl"), Documents if corpus else NewCorpus
    if body.stat().st_size <= _SMALL_BODY_BYTES:
        name, columns = _convert(workspace, body, shape, lines)
    else:
        name, columns = run_apart(_convert, workspace, body, shape, lines)
    name = corpus.name if corpus else free_corpus_name(workspace, name)
    with lines.open("rb") as stream:
        upload = upload_files(workspace, name, [(lines.name, stream)])
    start_import(workspace, upload.id, columns)
    return find_corpus(workspace, upload.corpus_id)


def _convert(
    _workspace: Workspace, body: Path, shape: type[Documents], lines: Path
) -> tuple[str, Columns]:
    posted = read_posted(body.read_bytes(), shape)
    with lines.open("wb") as file:
        columns = write_posted(posted.documents, file)
    return posted.name if isinstance(posted, NewCorpus) else "", columns
