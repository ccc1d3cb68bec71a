"""What a stretch of a document refers to, under whichever parse the document has now."""

from bisect import bisect_right
from collections.abc import Hashable
from functools import cached_property

from patternsmith.extraction.events import Span
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Phrase
from patternsmith.project.corrections.records import Stretch, overlap


class Things:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._places: dict[tuple[int, int], int | None] = {}

    def of(self, words: Stretch) -> Hashable:
        """A value that is equal for all the mentions of one thing."""
        place = self._place(words)
        return (words.start, words.end) if place is None else self._referents[place]

    def phrase(self, words: Stretch) -> Phrase | None:
        """The phrase that best covers the words."""
        place = self._place(words)
        return None if place is None else self.document.parse.phrases[place]

    def mentions(self, words: Stretch) -> list[Stretch]:
        thing, phrases = self.of(words), self.document.parse.phrases
        return [words, *(p for p, of in zip(phrases, self._referents, strict=True) if of == thing)]

    def sentence(self, words: Stretch) -> Span:
        spans = self.document.parse.sentences
        return Span(*spans[sentence_at(self.document, words.start)]) if spans else Span(0, 0)

    @cached_property
    def _referents(self) -> list[Hashable]:
        """A name that is written twice is one thing, even where the parser did not link them."""
        document = self.document
        named = map(document.full_mention, document.parse.phrases)
        return [
            document.text_of(full).casefold() if full.name_class else referent
            for full, referent in zip(named, document.referents(), strict=True)
        ]

    def _place(self, words: Stretch) -> int | None:
        if (span := (words.start, words.end)) not in self._places:
            shares = {
                place: (min(p.end, words.end) - max(p.start, words.start))
                / (max(p.end, words.end) - min(p.start, words.start))
                for place, p in enumerate(self.document.parse.phrases)
                if overlap(p, words)
            }
            self._places[span] = max(shares, key=shares.__getitem__, default=None)
        return self._places[span]


def sentence_at(document: Document, offset: int) -> int:
    return max(bisect_right(document.parse.sentences, offset, key=lambda span: span[0]) - 1, 0)
