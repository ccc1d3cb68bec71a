"""A corpus as arrays, and the matcher over them."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from patternsmith.index.arrays import (
    Flags,
    Ints,
    Sparse,
    boundaries,
    distinct,
    incidence,
    is_in,
    ranges,
)
from patternsmith.index.segment import encode_segment, join_segments
from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon, Members
from patternsmith.patterns.pattern import Pattern

NOTHING = 0  # The number of the empty string.
ABSENT = -1
Result = TypeVar("Result")


@dataclass(frozen=True)
class Hits:
    """A pattern's matches."""

    frames: Ints
    fills: Ints
    """The frames' fills, less those that fail their slot's constraint."""
    stories: Ints
    """H(p): each story once, as the position of its first document."""
    _selections: dict[Hashable, tuple[object, Any]] = field(default_factory=dict, compare=False)

    def remember(self, name: Hashable, given: object, select: Callable[[], Result]) -> Result:
        """A pattern's matches outlast a step, so what is selected from them is kept with them."""
        known = self._selections.get(name)
        if known is None or known[0] != given:
            known = self._selections[name] = given, select()
        selected: Result = known[1]
        return selected


class CorpusIndex:
    """A fill is one phrase in one slot of one frame. Texts are numbers in a sorted vocabulary."""

    def __init__(self, segments: Iterable[bytes], ids: list[str], stories: Ints) -> None:
        self.vocabulary, self.terms, tables = join_segments(segments)
        self.ids = ids
        self.size = len(ids)
        self.story = np.asarray(stories, np.int32)
        self.is_first_copy: Flags = self.story == np.arange(self.size)
        self._copies = np.bincount(self.story, minlength=self.size)
        phrases, frames, fills = tables["phrases"], tables["frames"], tables["fills"]

        self.sentence_document = tables["sentences"]["document"]
        shape = (len(self.sentence_document), len(self.vocabulary))
        self.sentence_words = incidence(tables["words"]["sentence"], tables["words"]["word"], shape)

        self.phrase_sentence = phrases["sentence"]
        self.phrase_document = self.sentence_document[self.phrase_sentence]
        self.phrase_start = phrases["start"]
        self.phrase_end = phrases["end"]
        self.referent = phrases["referent"]
        # A phrase with no title or affiliation has its own number there.
        self.title = phrases["title"]
        self.affiliation = phrases["affiliation"]
        self.head = phrases["head"]
        self.term = phrases["term"]
        self.name_class = phrases["name_class"]
        self.description = phrases["description"]
        self.modifier = phrases["modifier"]
        self.word_before = phrases["word_before"]
        self.word_after = phrases["word_after"]
        self.unresolved: Flags = phrases["unresolved"] == 1

        self.frame_sentence = frames["sentence"]
        self.frame_document = self.sentence_document[self.frame_sentence]
        self.trigger = frames["trigger"]
        self.voice = frames["voice"]
        self.infinitive = frames["infinitive"]
        self.governor = frames["governor"]
        self.is_noun: Flags = frames["is_noun"] == 1
        self.negated: Flags = frames["negated"] == 1
        self.planned: Flags = frames["planned"] == 1

        self.fill_frame = fills["frame"]
        self.fill_phrase = fills["phrase"]
        self.fill_slot = fills["slot"]

        self.first_sentence = boundaries(self.sentence_document, self.size)
        self.first_phrase = boundaries(self.phrase_document, self.size)
        self.first_frame = boundaries(self.frame_document, self.size)
        self.first_fill = boundaries(self.fill_frame, len(self.trigger)).astype(np.int32)
        self._by_trigger = np.argsort(self.trigger, kind="stable").astype(np.int32)
        self._first_by_trigger = boundaries(self.trigger[self._by_trigger], len(self.vocabulary))
        self.frame_counts = np.diff(self._first_by_trigger)

    @classmethod
    def of(cls, documents: Sequence[Document], stories: Ints | None = None) -> "CorpusIndex":
        ids = [document.id for document in documents]
        return cls(
            [encode_segment(documents)], ids, np.arange(len(ids)) if stories is None else stories
        )

    @cached_property
    def positions(self) -> dict[str, int]:
        return {doc: position for position, doc in enumerate(self.ids)}

    @cached_property
    def document_words(self) -> Sparse:
        sentences = np.arange(len(self.sentence_document))
        holds = incidence(self.sentence_document, sentences, (self.size, len(sentences)))
        matrix = holds @ self.sentence_words
        matrix.data[:] = 1
        return matrix

    def number(self, text: str) -> int:
        if (number := self._numbers_found.get(text)) is None:
            place = bisect_left(self.vocabulary, text)
            number = place if self.vocabulary[place : place + 1] == [text] else ABSENT
            self._numbers_found[text] = number
        return number

    @cached_property
    def _numbers_found(self) -> dict[str, int]:
        """Every step looks up the same few thousand words."""
        return {}

    def numbers(self, texts: Iterable[str]) -> Ints:
        return np.array(sorted({self.number(text) for text in texts} - {ABSENT}), np.int32)

    def is_among(self, numbers: Ints, texts: Iterable[str]) -> Flags:
        wanted = np.zeros(len(self.vocabulary), bool)
        wanted[self.numbers(texts)] = True
        return wanted.take(numbers)

    def texts(self, numbers: Iterable[int]) -> list[str]:
        return [self.vocabulary[number] for number in numbers]

    def phrase_at(self, doc: str, start: int, end: int) -> int:
        """The phrase that best covers these characters of a document, or ABSENT if none does."""
        if (doc, start, end) not in self._phrases_found:
            self._phrases_found[doc, start, end] = self._find_phrase(doc, start, end)
        return self._phrases_found[doc, start, end]

    @cached_property
    def _phrases_found(self) -> dict[tuple[str, int, int], int]:
        """Every step looks up all the judged phrases again."""
        return {}

    def _find_phrase(self, doc: str, start: int, end: int) -> int:
        if (position := self.positions.get(doc)) is None:
            return ABSENT
        own = slice(*self.first_phrase[position : position + 2])
        starts, ends = self.phrase_start[own], self.phrase_end[own]
        shared = np.minimum(ends, end) - np.maximum(starts, start)
        overlap = shared / (np.maximum(ends, end) - np.minimum(starts, start))
        return int(own.start + overlap.argmax()) if (shared > 0).any() else ABSENT

    def phrases_within(self, doc: str, start: int, end: int) -> Ints:
        if (position := self.positions.get(doc)) is None:
            return np.zeros(0, int)
        own = np.arange(*self.first_phrase[position : position + 2])
        within: Ints = own[(self.phrase_start[own] >= start) & (self.phrase_end[own] <= end)]
        return within

    def phrases_of(self, documents: Ints) -> Ints:
        return ranges(self.first_phrase[documents], self.first_phrase[documents + 1])

    def fills_of(self, frames: Ints) -> Ints:
        return ranges(self.first_fill[frames], self.first_fill[frames + 1])

    def fits(self, phrases: Ints, members: Members) -> Flags:
        if members.anything:
            return np.ones(len(phrases), bool)
        fitting = self.is_among(self.head.take(phrases), members.words)
        if members.name_classes:
            fitting |= self.is_among(self.name_class.take(phrases), members.name_classes)
        if members.endings:
            last_words = self.numbers(ending.rpartition(" ")[2] for ending in members.endings)
            terms = distinct(self.term[phrases[np.isin(self.head[phrases], last_words)]])
            ending = [t for t in terms if f" {self.terms[t]}".endswith(members.endings)]
            fitting |= np.isin(self.term[phrases], ending)
        return fitting

    def match(self, pattern: Pattern, lexicon: Lexicon, negated: bool = False) -> Hits:
        """The frames that are not negated or, on request, those that are."""
        frames = self._frames_on_any(lexicon.members(pattern.trigger))
        frames = frames[
            (self.is_noun[frames] == bool(pattern.noun)) & (self.negated[frames] == negated)
        ]
        frames = frames[self._has_form(frames, pattern, lexicon)]
        fills = self.fills_of(frames)
        for slot, constraint in pattern.slots.items():
            in_slot = self.fill_slot[fills] == self.number(slot)
            fitting = in_slot & self.fits(self.fill_phrase[fills], lexicon.members(constraint))
            frames = distinct(self.fill_frame[fills[fitting]])
            fills = fills[(fitting | ~in_slot) & is_in(self.fill_frame[fills], frames)]
        return Hits(frames, fills, distinct(self.story[self.frame_document[frames]]))

    def document_count(self, stories: Ints) -> int:
        """With every copy, as pages and downloads count documents."""
        return int(self._copies[stories].sum())

    def within(self, hits: Hits, sentences: Flags) -> Hits:
        frames = hits.frames[sentences[self.frame_sentence[hits.frames]]]
        fills = hits.fills[sentences[self.frame_sentence[self.fill_frame[hits.fills]]]]
        return Hits(frames, fills, distinct(self.story[self.frame_document[frames]]))

    def fills_in(self, hits: Hits, slot: str) -> Ints:
        fills: Ints = hits.fills[self.fill_slot[hits.fills] == self.number(slot)]
        return fills

    def frames_on(self, triggers: Ints) -> Ints:
        first = self._first_by_trigger
        return np.sort(self._by_trigger[ranges(first[triggers], first[triggers + 1])])

    def _frames_on_any(self, triggers: Members) -> Ints:
        if triggers.anything:
            return np.arange(len(self.trigger))
        return self.frames_on(self.numbers(triggers.words))

    def _has_form(self, frames: Ints, pattern: Pattern, lexicon: Lexicon) -> Flags:
        keep = np.ones(len(frames), bool)
        if pattern.voice:
            keep &= self.voice[frames] == self.number(pattern.voice)
        if pattern.infinitive:
            keep &= self.infinitive[frames] != NOTHING
        if pattern.infinitive and pattern.infinitive != "any":
            keep &= self.infinitive[frames] == self.number(pattern.infinitive)
        if pattern.governor:
            keep &= self.governor[frames] != NOTHING
            if not (governors := lexicon.members(pattern.governor)).anything:
                keep &= np.isin(self.governor[frames], self.numbers(governors.words))
        return keep
