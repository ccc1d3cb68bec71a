"""A document's sentences, with their dates, their clauses and their standing in the story."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import TypeVar

from patternsmith.language.values.clauses import Clause, Clauses
from patternsmith.language.values.date_words import DateWords, find_date_words
from patternsmith.language.values.datelines import Dateline, find_dateline
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import PLACE, Frame, Phrase

_Item = TypeVar("_Item", Frame, Phrase)

# The sentences after the headline that say what a story is about.
_LEAD = 2
# How many sentences count as the story, where its whole is searched.
_TOP = 25


class Sentences:
    """Each sentence is read when it is first asked about, and only once."""

    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text
        self.sentences = document.parse.sentences
        self._date_words: dict[int, list[DateWords]] = {}
        self._clauses: dict[int, Clauses] = {}

    @cached_property
    def dateline(self) -> Dateline | None:
        return find_dateline(self.text)

    @cached_property
    def top(self) -> range:
        return range(min(len(self.sentences), self.body + _TOP))

    @cached_property
    def lead(self) -> range:
        """The headline and the first sentences."""
        return range(min(len(self.sentences), self.body + _LEAD))

    @cached_property
    def body(self) -> int:
        """The first sentence after the headline and the dateline."""
        start = self.dateline.end if self.dateline else 0
        if not start and (headline := re.match(r"[^\n]{1,250}(?<![.!\s])\s*\n\s*\n", self.text)):
            start = headline.end()
        return bisect_right(self.sentences, start, key=lambda sentence: sentence[1])

    def frames_in(self, sentence: int) -> list[Frame]:
        return self._frames.get(sentence, [])

    def phrases_in(self, sentence: int) -> list[Phrase]:
        return self._phrases.get(sentence, [])

    @cached_property
    def _frames(self) -> dict[int, list[Frame]]:
        return _by_sentence(self.document.parse.frames)

    @cached_property
    def _phrases(self) -> dict[int, list[Phrase]]:
        return _by_sentence(self.document.parse.phrases)

    def date_words(self, sentence: int) -> list[DateWords]:
        if sentence not in self._date_words:
            self._date_words[sentence] = list(find_date_words(self.text, *self.sentences[sentence]))
        return self._date_words[sentence]

    def clauses(self, sentence: int) -> Clauses:
        if sentence not in self._clauses:
            whole = [(words.start, words.end) for words in self.date_words(sentence)]
            # The comma in "Denver, Colorado" ends no clause.
            whole += [
                (first.end, second.start)
                for first, second in pairwise(self.phrases_in(sentence))
                if first.name_class == second.name_class == PLACE and second.start - first.end <= 2
            ]
            span, frames = self.sentences[sentence], self.frames_in(sentence)
            self._clauses[sentence] = Clauses(self.document, span, frames, whole)
        return self._clauses[sentence]

    def clause_of(self, frame: Frame) -> Clause:
        return self.clauses(frame.sentence).at(frame.start)


def _by_sentence(items: list[_Item]) -> dict[int, list[_Item]]:
    grouped: dict[int, list[_Item]] = {}
    for item in sorted(items, key=attrgetter("start")):
        grouped.setdefault(item.sentence, []).append(item)
    return grouped
