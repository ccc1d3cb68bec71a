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

    def places(self, phrases: Ints) -> Ints:
        """Where these phrases, which must be in the sample, stand in `phrases`."""
        return np.searchsorted(self.phrases, phrases)


def draw_sample(corpus: Corpus, is_likely: Flags, judged: Ints) -> Sample:
    """The likely stories, or a fixed fair sample of them, and the documents already judged."""
    index = corpus.index
    order = corpus.remember("order", None, lambda: random_for(0, "focus").permutation(index.size))
    likely = order[(is_likely & index.is_first_copy)[order]]
    lengths = np.diff(index.first_phrase)[likely]
    drawn = likely[np.cumsum(lengths) - lengths < Sampling.most_phrases]
    holds = np.zeros(index.size, bool)
    holds[drawn] = holds[judged] = True
    return Sample(
        holds, index.phrases_of(np.flatnonzero(holds)), max(len(likely), 1) / max(len(drawn), 1)
    )
