"""Events as users get them: from `apply`, Python, the API, the pages and the downloads."""

from datetime import date
from typing import Self

from msgspec import Struct, field

from patternsmith.patterns.documents import Source
from patternsmith.patterns.values import Value, When, Where


class Span(Struct, frozen=True):
    """Characters of the document's text."""

    start: int
    end: int


class Filler(Struct):
    """`start` and `end` are those of the full mention, for a pronoun or short name too."""

    role: str
    text: str
    start: int
    end: int
    confidence: float
    pattern: str
    """The key of the approved pattern, or the name of the class, that extracted it."""
    reasons: dict[str, float] = {}
    """What each piece of evidence added to the log-odds, where a confidence model scored it."""
    value: Value | None = None
    inferred: bool = False
    """Whether the words at `found_at` are only a pronoun or a short name."""
    found_at: Span | None = None
    name_class: str | None = None


class Mention(Struct):
    """One match of an approved pattern."""

    sentence: str
    sentence_start: int
    pattern: str
    trigger: Span


class Citation(Struct):
    """Where an event was reported."""

    title: str | None = None
    published: date | None = None
    url: str | None = None
    publisher: str | None = None

    @classmethod
    def of(cls, source: Source) -> Self:
        return cls(
            source.title or None, source.published, source.url or None, source.publisher or None
        )


class Event(Struct):
    """One occurrence as one document reports it.

    `pattern`, `sentence` and `sentence_start` are those of its leading mention.
    """

    doc: str
    predicate: str
    pattern: str
    confidence: float
    sentence: str
    sentence_start: int
    fillers: list[Filler]
    planned: bool = False
    negated: bool = False
    alleged: bool = False
    mentions: list[Mention] = []
    when: When | None = None
    where: Where | None = None
    source: Citation = field(default_factory=Citation)
    keywords: list[str] = []
    """What its document is mostly about."""

    def holds(self, position: int) -> bool:
        """Whether that character of the document is in one of its mentions' sentences."""
        return any(0 <= position - m.sentence_start < len(m.sentence) for m in self.mentions)
