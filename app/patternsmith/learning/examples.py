"""Real sentences for cards, with their slots marked."""

from collections.abc import Collection, Container, Sequence

import numpy as np

from patternsmith.index.arrays import Ints
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.corpus import Corpus
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAME_CLASSES, Phrase
from patternsmith.patterns.lexicon import Members
from patternsmith.project.cards import DocumentName, Example, Mark

CONTEXT_LENGTH = 220
TITLE_LENGTH = 90


def draw(items: Ints, stories: Ints, count: int, random: np.random.Generator) -> Ints:
    """A fair sample of the items, no two from one story."""
    shuffled = random.permutation(len(items))
    firsts = np.sort(np.unique(stories[shuffled], return_index=True)[1])
    return items[shuffled[firsts[:count]]]


def frame_examples(
    corpus: Corpus, hits: Hits, frames: Ints, slots: Collection[str]
) -> list[Example]:
    index, examples = corpus.index, []
    positions = index.frame_document[frames].tolist()
    for number, position, document in zip(frames, positions, corpus.read(positions), strict=True):
        frame = document.parse.frames[number - index.first_frame[position]]
        trigger = document.text[frame.start : frame.end]
        marks = [Mark(slot=None, start=frame.start, end=frame.end, filler=trigger)]
        for fill in hits.fills[index.fill_frame[hits.fills] == number]:
            if (slot := index.vocabulary[index.fill_slot[fill]]) in slots:
                place = index.fill_phrase[fill] - index.first_phrase[position]
                marks.append(_mark(document, document.parse.phrases[place], slot, NAME_CLASSES))
        examples.append(_example(document, frame.sentence, marks))
    return examples


def phrase_examples(corpus: Corpus, phrases: Ints, slot: str, hints: Members) -> list[Example]:
    index, examples = corpus.index, []
    positions = index.phrase_document[phrases].tolist()
    for number, position, document in zip(phrases, positions, corpus.read(positions), strict=True):
        phrase = document.parse.phrases[number - index.first_phrase[position]]
        examples.append(
            _example(document, phrase.sentence, [_mark(document, phrase, slot, hints.names_taken)])
        )
    return examples


def document_names(corpus: Corpus, positions: Sequence[int]) -> list[DocumentName]:
    return [DocumentName(doc=d.id, title=title_of(d)) for d in corpus.read(positions)]


def title_of(document: Document) -> str:
    title = " ".join((document.source.title or document.text.strip().partition("\n")[0]).split())
    return title if len(title) <= TITLE_LENGTH else title[: TITLE_LENGTH - 1] + "…"


def _mark(document: Document, phrase: Phrase, slot: str, names: Container[str]) -> Mark:
    filler = document.text_of(document.filler_for(phrase, names))
    return Mark(slot=slot, start=phrase.start, end=phrase.end, filler=filler)


def _example(document: Document, sentence: int, marks: list[Mark]) -> Example:
    first, last = min(mark.start for mark in marks), max(mark.end for mark in marks)
    start, end = document.parse.sentences[sentence]
    if first - start > CONTEXT_LENGTH:
        start = max(
            document.text.find(" ", first - CONTEXT_LENGTH, first) + 1, first - CONTEXT_LENGTH
        )
    if end - last > CONTEXT_LENGTH:
        end = document.text.rfind(" ", last, last + CONTEXT_LENGTH)
    start, end = min(start, first), max(end, last)
    shifted = [
        mark.model_copy(update={"start": mark.start - start, "end": mark.end - start})
        for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end))
    ]
    return Example(doc=document.id, start=start, text=document.text[start:end], marks=shifted)
