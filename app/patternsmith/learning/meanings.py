"""How close the corpus's words are in meaning to the words that a role is known to take."""

from collections.abc import Collection

import numpy as np

from patternsmith.learning.arrays import Floats, Ints
from patternsmith.learning.corpus import Corpus

LARGEST_VOCABULARY = 15_000
NEAREST = 2
LISTS_KEPT = 200


def common_words(corpus: Corpus) -> tuple[Ints, Floats]:
    """The commonest heads and triggers, with their vectors."""

    def look_up() -> tuple[Ints, Floats]:
        index = corpus.index
        counts = np.bincount(np.concatenate([index.head, index.trigger]), minlength=1)
        counts[0] = 0
        commonest = np.argsort(-counts, kind="stable")[:LARGEST_VOCABULARY]
        words = np.sort(commonest[counts[commonest] > 0])
        return words, corpus.vectors(index.texts(words))

    return corpus.remember("vectors", None, look_up)


def similarity_to(corpus: Corpus, members: Collection[str], nearest: int = NEAREST) -> Floats:
    """For each word of the vocabulary, its mean cosine with the nearest members."""

    def compute() -> Floats:
        words, vectors = common_words(corpus)
        similarity = np.zeros(len(corpus.index.vocabulary), np.float32)
        if members and len(words):
            cosines = vectors @ corpus.vectors(sorted(members)).T
            similarity[words] = np.sort(cosines, axis=1)[:, -nearest:].mean(axis=1)
        return similarity

    return corpus.remember("similarity", (frozenset(members), nearest), compute, keep=LISTS_KEPT)
