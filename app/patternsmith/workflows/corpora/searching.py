"""Find documents by their words, names and dates, and the sentences that hold those words."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from patternsmith.patterns.documents import Document
from patternsmith.project.cards import Example, Mark
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.search import index
from patternsmith.store.search.query import Query
from patternsmith.store.search.terms import WORD, term_for
from patternsmith.workflows.workspace import Workspace

OPENING_LENGTH = 240
SENTENCE_LENGTH = 500


@dataclass(frozen=True)
class Search:
    q: str = ""
    """Words and phrases, or a document's id, file name or title."""
    since: date | None = None
    until: date | None = None
    """With either day, a document that has no date of publication is left out."""

    @property
    def given(self) -> dict[str, str]:
        return {name: str(value) for name, value in vars(self).items() if value}


def search_documents(workspace: Workspace, corpus: CorpusRow, search: Search) -> Sequence[int]:
    """The positions of those found: best first if there are words, and otherwise in order."""
    found: Sequence[int] = range(corpus.document_count)
    with workspace.read() as db:
        if search.q.strip():
            found = index.positions(db, corpus.id, Query(search.q))
        if search.since or search.until:
            days = search.since or date.min, search.until or date.max
            dated = set(index.published_between(db, corpus.id, *days))
            found = [position for position in found if position in dated]
    return found


class Highlighter:
    def __init__(self, typed: str) -> None:
        self._words = Query(typed).words
        self._word_of = {term: forms for forms in self._words for term in forms}

    def best_sentence(self, document: Document) -> Example:
        """The sentence with most of the words, or else the document's opening."""
        opening = textwrap.shorten(
            document.text[: 2 * OPENING_LENGTH], OPENING_LENGTH, placeholder="…"
        )
        best, most = Example(doc=document.id, start=0, text=opening, marks=[]), 0
        for start, end in document.parse.sentences if self._words else ():
            text = document.text[start : min(end, start + SENTENCE_LENGTH)]
            found = [word for word in WORD.finditer(text) if term_for(word[0]) in self._word_of]
            if (held := len({self._word_of[term_for(word[0])] for word in found})) > most:
                marks = [Mark(slot=None, start=w.start(), end=w.end(), filler="") for w in found]
                best, most = Example(doc=document.id, start=start, text=text, marks=marks), held
            if most == len(self._words):
                break
        return best
