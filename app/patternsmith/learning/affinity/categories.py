"""Which role a phrase suits, by the role's classes widened to words of like meaning."""

from dataclasses import dataclass

import numpy as np

from patternsmith.index.arrays import Floats
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.meanings import similarity_to
from patternsmith.patterns.lexicon import Members

LEAST_SIMILARITY = 0.55
# Where a role lists words too, a mere kind of name is weak evidence: most organisations are not it.
NAME_SHARE = 0.1


@dataclass(frozen=True)
class Categories:
    like_words: list[list[str]]
    """For each role, the words that its classes were widened by."""
    shares: Floats
    """Phrase by role. What a phrase does not give to a role belongs to the role Other."""


def categorise(corpus: Corpus, hints: tuple[Members, ...]) -> Categories:
    index = corpus.index
    phrases = np.arange(len(index.head))
    if not hints:
        return Categories([], np.zeros((len(phrases), 0)))
    similarity = np.column_stack([similarity_to(corpus, members.words) for members in hints])
    nearest = (similarity >= LEAST_SIMILARITY) & (
        similarity == similarity.max(axis=1, keepdims=True)
    )
    nearest[index.head[index.unresolved]] = False
    by_word = nearest[index.head] | np.column_stack(
        [index.fits(phrases, m.only_words) for m in hints]
    )
    by_name = np.column_stack(
        [np.isin(index.name_class, index.numbers(m.name_classes)) for m in hints]
    )
    like_words = [
        [word for word in index.texts(np.flatnonzero(words)) if word not in members.words]
        for words, members in zip(nearest.T, hints, strict=True)
    ]
    # "The French Embassy" is a name, but its head says more than its kind of name does.
    name_shares = np.array([NAME_SHARE if members.words else 1 for members in hints], np.float32)
    suits = np.where(by_word.any(axis=1, keepdims=True), by_word, by_name * name_shares)
    return Categories(like_words, suits / np.maximum(suits.sum(axis=1, keepdims=True), 1))


def semantic_affinity(counts: Floats, other: Floats) -> Floats:
    """f(p, r) / sum of f(p, r') * log2 f(p, r), for pattern-by-role counts and the role Other's."""
    totals = counts.sum(axis=1, keepdims=True) + other[:, None]
    affinity: Floats = counts / np.maximum(totals, 1) * np.log2(np.maximum(counts, 1))
    return affinity
