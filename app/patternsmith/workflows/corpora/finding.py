"""Look at corpora and their documents."""

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.patterns.documents import Document
from patternsmith.project.cards import Example
from patternsmith.store import corpora
from patternsmith.store.corpora import CorpusRow
from patternsmith.workflows.corpora.searching import Highlighter, Search, search_documents
from patternsmith.workflows.names import NotFoundError, not_found, tidy_name, unused_name
from patternsmith.workflows.workspace import Workspace


def find_corpus(workspace: Workspace, key: int | str) -> CorpusRow:
    """By id or by name."""
    with workspace.read() as db:
        if corpus := corpora.find(db, key if isinstance(key, int) else tidy_name(key, "corpus")):
            return corpus
        raise not_found("corpus", key, [corpus.name for corpus in corpora.every(db)])


def list_corpora(workspace: Workspace) -> list[CorpusRow]:
    with workspace.read() as db:
        return corpora.every(db)


def find_document(workspace: Workspace, corpus: CorpusRow, document_id: str) -> Document:
    with workspace.read() as db:
        position = corpora.position_of(db, corpus.id, storable(document_id))
        if position is None:
            raise NotFoundError(f'{corpus.name} has no document "{document_id}".')
        return corpora.read_documents(db, corpus.id, [position])[0]


def list_documents(
    workspace: Workspace, corpus: CorpusRow, search: Search, start: int, end: int
) -> tuple[list[tuple[Document, Example]], int]:
    """One page of the documents or of a search, each with an excerpt, and how many there are."""
    positions = search_documents(workspace, corpus, search)
    documents, words = workspace.documents(corpus.id, positions[start:end]), Highlighter(search.q)
    return [(document, words.best_sentence(document)) for document in documents], len(positions)


def free_corpus_name(workspace: Workspace, name: str) -> str:
    name = tidy_name(name, "corpus")
    if any(corpus.name == name for corpus in list_corpora(workspace)):
        raise UserError(f'There is already a corpus called "{name}". Open it to add files.')
    return name


def unused_corpus_name(workspace: Workspace, wanted: str) -> str:
    return unused_name(wanted, {corpus.name for corpus in list_corpora(workspace)})
