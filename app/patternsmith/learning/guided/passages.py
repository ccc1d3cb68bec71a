"""The passages that the reader is asked about: the likeliest part of the likeliest documents."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from patternsmith.index.arrays import Floats, best_first, random_for
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.parameters import Teaching
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAMES

PASSAGE_WORDS = 170
# A sentence of this many words that comes before the likeliest one is read with it.
LEAD_IN_WORDS = 40
READ_AT_ONCE = 50


class Passage(NamedTuple):
    doc: str
    start: int
    text: str
    """The document's characters from `start` on, with ordinary capitals."""


def likeliest_passages(corpus: Corpus, relevance: Floats, promise: Floats) -> Iterator[Passage]:
    """One for each story, the most relevant first. `promise` ranks a document's sentences."""
    index = corpus.index
    likeliest = list(best_first((relevance + 1) * index.is_first_copy))
    by_chance = random_for(0, "passages").permutation(likeliest).tolist()
    every = Teaching.chance_passages
    mixed = (
        p for n, own in enumerate(likeliest) for p in [own, by_chance[n]][: 1 + (n % every == 0)]
    )
    order = list(dict.fromkeys(mixed))
    for first in range(0, len(order), READ_AT_ONCE):
        positions = order[first : first + READ_AT_ONCE]
        for position, document in zip(positions, corpus.read(positions), strict=True):
            if len(own := promise[slice(*index.first_sentence[position : position + 2])]):
                yield passage_around(document, int(own.argmax()))


def passage_around(document: Document, likeliest: int) -> Passage:
    """The opening, which says who is who, unless the likeliest sentence lies beyond it."""
    spans = document.parse.sentences
    lengths = np.array([len(document.text[start:end].split()) for start, end in spans])
    first = 0
    if lengths[: likeliest + 1].sum() > PASSAGE_WORDS:
        first = likeliest - int(likeliest > 0 and lengths[likeliest - 1] <= LEAD_IN_WORDS)
    count = max(int((np.cumsum(lengths[first:]) <= PASSAGE_WORDS).sum()), likeliest - first + 1)
    start, end = spans[first][0], spans[first + count - 1][1]
    # One endless sentence must not use up the reader's budget.
    end = min(end, start + 12 * PASSAGE_WORDS)
    return Passage(document.id, start, for_reading(document, start, end))


def for_reading(document: Document, start: int, end: int) -> str:
    """Of the same length. The reader does far worse on capitals and on hard-wrapped lines."""
    text = document.text[start:end].replace("\n", " ")
    if not text.isupper() or len(text.lower()) != len(text):
        return text
    letters, parse = list(text.lower()), document.parse
    names = (p for p in parse.phrases if p.name_class in NAMES and not p.pronoun)
    for first, after in [
        *((p.start, p.end) for p in names),
        *((s, s + 1) for s, _ in parse.sentences),
    ]:
        for at in range(max(first - start, 0), min(after - start, len(text))):
            if at == first - start or not text[at - 1].isalpha():
                letters[at] = text[at]
    return "".join(letters)
