"""A document: its text, where it came from, and what the parser made of it."""

import re
from collections.abc import Container
from datetime import date
from typing import Any

from msgspec import Struct, field

from patternsmith.patterns.frames import Parse, Phrase

WORD = re.compile(r"[^\W\d_]{2,30}")


class Source(Struct, frozen=True):
    """What is known of a document besides its text. What is not known is empty."""

    title: str = ""
    published: date | None = None
    url: str = ""
    publisher: str = ""
    origin: str = ""
    """Where it was read from: "news.zip/a.csv, line 7"."""
    columns: dict[str, Any] = {}
    """The record's other fields. They may hold an answer key, so they are only ever displayed."""


class Document(Struct):
    """Offsets count characters of `text`. `parse` is empty until the parser has read it."""

    id: str
    text: str
    source: Source = field(default_factory=Source)
    parse: Parse = field(default_factory=lambda: Parse([], [], []))

    def sentence_words(self) -> list[set[str]]:
        return [set(WORD.findall(self.text[a:b].lower())) for a, b in self.parse.sentences]

    def referents(self) -> list[int]:
        """For each phrase, the first that names the same thing.

        That is one name, or one common noun in one form: "a bus" and "the buses" differ.
        """
        first: dict[int | tuple[str, str], int] = {}
        referents = []
        for place, phrase in enumerate(self.parse.phrases):
            full = self.full_mention(phrase)
            form = (full.head, self.text[full.end - 1 : full.end].lower())
            referents.append(first.setdefault(phrase.entity if full.name_class else form, place))
        return referents

    def full_mention(self, phrase: Phrase) -> Phrase:
        return self.parse.phrases[phrase.entity]

    def filler_for(self, phrase: Phrase, name_classes: Container[str]) -> Phrase:
        """The full mention. A title ("mayor") stands for its name only in a role for names."""
        full = self.full_mention(phrase)
        is_title = full.name_class and not phrase.name_class
        return phrase if is_title and full.name_class not in name_classes else full

    def text_of(self, phrase: Phrase) -> str:
        return self.text[phrase.start : phrase.end]
