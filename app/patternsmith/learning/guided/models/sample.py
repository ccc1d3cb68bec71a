"""The documents that role-level learning looks at, so that a step's cost has a bound."""

from dataclasses import dataclass

import numpy as np

from patternsmith.index.arrays import Flags, Ints, random_for
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.parameters import Sampling


@dataclass(frozen=True)
class Sample:
    """An array "by sampled phrase" has one entry for each of `phrases`."""

    holds: Flags
    """By document."""
    phrases: Ints
    """All the phrases of those documents, in order."""
    scale: float
    """How many likely documents each one in the sample stands for."""
    _document: Ints
    _shift: Ints
    """By document, what takes a phrase from its number in the index to its place here."""

    def has(self, phrases: Ints) -> Flags:
        return self.holds.take(self._document.take(phrases))

    def places(self, phrases: Ints) -> Ints:
        """Where these phrases, which must be in the sample, stand in `phrases`."""
        places: Ints = phrases + self._shift.take(self._document.take(phrases))
        return places


def draw_sample(corpus: Corpus, is_likely: Flags, judged: Ints) -> Sample:
    """The likely stories, or a fixed fair sample of them, and the documents already judged."""
    index = corpus.index
    order = corpus.remember("order", None, lambda: _shuffled(index.size))
    likely = order[(is_likely & index.is_first_copy)[order]]
    lengths = np.diff(index.first_phrase)[likely]
    drawn = likely[np.cumsum(lengths) - lengths < Sampling.most_phrases]
    holds = np.zeros(index.size, bool)
    holds[drawn] = holds[judged] = True
    held = np.diff(index.first_phrase) * holds
    return Sample(
        holds,
        index.phrases_of(np.flatnonzero(holds)),
        max(len(likely), 1) / max(len(drawn), 1),
        index.phrase_document,
        np.cumsum(held) - held - index.first_phrase[:-1],
    )


def _shuffled(count: int) -> Ints:
    """A large corpus is drawn from in runs of neighbours, so that little of its index is read."""
    run = max(count // Sampling.runs, 1)
    runs = random_for(0, "focus").permutation(-(-count // run))
    order: Ints = (runs[:, None] * run + np.arange(run)).ravel()
    return order[order < count]
