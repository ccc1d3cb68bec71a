"""Find documents by their words, and the sentences in them that hold those words."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from patternsmith.intake.text import storable
from patternsmith.patterns.documents import Document
from patternsmith.project.cards import Example, Mark
from patternsmith.store import search
from patternsmith.workflows.workspace import Workspace

OPENING_LENGTH = 240
SENTENCE_LENGTH = 500
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=...)(ations?|ments?|ing|ie[sd]|e[sd]?|s|y)$")


def search_documents(workspace: Workspace, corpus_id: int, query: str) -> list[int]:
    """The positions of the documents that hold every word, best first."""
    with workspace.read() as db:
        return search.positions(db, corpus_id, _tidy(query))


class Highlighter:
    """Finds a query's words in any inflection, roughly as the database's stemmer does."""

    def __init__(self, query: str) -> None:
        self.stems = {_stem(word) for words in search.terms_of(_tidy(query)) for word in words}
        self._initials = {stem[0] for stem in self.stems}

    def holds_all(self, text: str) -> bool:
        return self.stems <= {stem for stem, _ in self._found(text)}

    def best_sentence(self, document: Document) -> Example:
        """The sentence with most of the words, or else the document's opening."""
        opening = textwrap.shorten(
            document.text[: 2 * OPENING_LENGTH], OPENING_LENGTH, placeholder="…"
        )
        best, most = Example(doc=document.id, start=0, text=opening, marks=[]), 0
        for start, end in document.parse.sentences if self.stems else ():
            text = document.text[start : min(end, start + SENTENCE_LENGTH)]
            found = list(self._found(text))
            if (held := len({stem for stem, _ in found})) > most:
                marks = [Mark(slot=None, start=m.start(), end=m.end(), filler="") for _, m in found]
                best, most = Example(doc=document.id, start=start, text=text, marks=marks), held
            if most == len(self.stems):
                break
        return best

    def _found(self, text: str) -> Iterator[tuple[str, re.Match[str]]]:
        for word in _WORD.finditer(text):
            initial = word[0][0].lower()
            likely = initial in self._initials or not initial.isascii()
            if likely and (stem := _stem(word[0])) in self.stems:
                yield stem, word


def _tidy(query: str) -> str:
    return unicodedata.normalize("NFC", storable(query))


def _stem(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    stem = _ENDING.sub("", "".join(c for c in letters if not unicodedata.combining(c)))
    return re.sub(r"(.)\1$", r"\1", stem) or word
