"""What a search asks for: words in any inflection, and phrases in quotes."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from patternsmith.intake.text import storable
from patternsmith.store.search.terms import as_line, name_term, term_for, terms_in

MAX_PHRASES = 40
_QUOTES = re.compile(r'["“”]')

Forms = tuple[str, ...]
"""The terms of one word's inflections. A regular word has just one, its stem."""


class Query:
    """Nothing but the quotes is an operator. "AT&T" is a phrase, and so is a lone word."""

    def __init__(self, typed: str) -> None:
        typed = storable(typed).strip()
        pieces: list[str] = []
        for place, part in enumerate(_QUOTES.split(typed)):
            pieces += [part] if place % 2 else part.split()
        phrases = (tuple(map(_forms_of, terms_in(piece))) for piece in pieces)
        self.phrases = list(dict.fromkeys(filter(None, phrases)))[:MAX_PHRASES]
        self.words = list(dict.fromkeys(forms for phrase in self.phrases for forms in phrase))
        self.name = name_term(typed.strip('"“”'))
        self._patterns = [re.compile(pattern_for(phrase)) for phrase in self.phrases]

    def is_in(self, text: str) -> bool:
        line = as_line(terms_in(text))
        return all(pattern.search(line) for pattern in self._patterns)


def pattern_for(phrase: tuple[Forms, ...]) -> str:
    """A regular expression for a line of terms, which Python and PostgreSQL read alike."""
    return as_line([f"(?:{'|'.join(map(re.escape, forms))})" for forms in phrase])


def _forms_of(term: str) -> Forms:
    return tuple(sorted(_irregular_forms().get(term, {term})))


@cache
def _irregular_forms() -> dict[str, set[str]]:
    related = defaultdict[str, set[str]](set)
    for line in Path(__file__).with_name("irregular_forms.txt").read_text("utf-8").splitlines():
        for word in [] if line.startswith("#") else line.split(","):
            terms = set(map(term_for, word.split()))
            for term in terms:
                related[term] |= terms
    return dict(related)
