"""The documents that role-level learning looks at, so that a step's cost has a bound."""

from dataclasses import dataclass

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints, random_for, ranges
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.corpus import Corpus

LEAST_RELEVANCE = 0.1
MOST_PHRASES = 90_000


@dataclass(frozen=True)
class Focus:
    """Arrays called local run over `phrases`."""

    index: CorpusIndex
    holds: Flags
    """By document."""
    phrases: Ints
    shift: Ints
    """By document, what turns a phrase's number into its local place."""
    referent: Ints
    """Local, and to local places."""
    relevance: Floats
    """Local: that of the phrase's document."""
    scale: float
    """How many likely documents each one in focus stands for."""

    def local(self, phrases: Ints) -> Ints:
        """The local places of those of the phrases that are in focus."""
        documents = self.index.phrase_document[phrases]
        places: Ints = (phrases + self.shift[documents])[self.holds[documents]]
        return places


def focus_on(corpus: Corpus, relevance: Floats, judged: Ints) -> Focus:
    """The likely stories, or a fixed fair sample of them, and the documents already judged."""
    index = corpus.index
    order = corpus.remember("order", None, lambda: random_for(0, "focus").permutation(index.size))
    likely = order[((relevance >= LEAST_RELEVANCE) & index.is_first_copy)[order]]
    lengths = np.diff(index.first_phrase)
    sample = likely[np.cumsum(lengths[likely]) - lengths[likely] < MOST_PHRASES]
    holds = np.zeros(index.size, bool)
    holds[sample] = holds[judged] = True
    documents = np.flatnonzero(holds)
    phrases = ranges(index.first_phrase[documents], index.first_phrase[documents + 1])
    shift = np.cumsum(lengths * holds) - lengths * holds - index.first_phrase[:-1]
    owners = index.phrase_document[phrases]
    referent = index.referent[phrases] + shift[owners]
    scale = max(len(likely), 1) / max(len(sample), 1)
    return Focus(index, holds, phrases, shift, referent, relevance[owners], scale)
