"""Which role a phrase suits, by the role's classes widened to words of like meaning."""

from collections.abc import Sequence

import numpy as np

from patternsmith.index.arrays import Flags, Floats
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.meanings import similarity_to
from patternsmith.patterns.lexicon import Members

LEAST_SIMILARITY = 0.55
# Where a role lists words too, a mere kind of name is weak evidence: most organisations are not it.
NAME_SHARE = 0.1


def like_words(corpus: Corpus, hints: Sequence[Members], least: float) -> list[list[str]]:
    """For each role, the other words that are this like its classes, and less like any other's."""
    return [
        [word for word in corpus.index.texts(np.flatnonzero(words)) if word not in members.words]
        for words, members in zip(_nearest(corpus, hints, least).T, hints, strict=True)
    ]


def role_shares(corpus: Corpus, hints: Sequence[Members]) -> Floats:
    """Phrase by role. What a phrase does not give to a role belongs to the role Other."""
    index = corpus.index
    phrases = np.arange(len(index.head))
    if not hints:
        return np.zeros((len(phrases), 0))
    by_word = _nearest(corpus, hints, LEAST_SIMILARITY)[index.head] | np.column_stack(
        [index.fits(phrases, m.only_words) for m in hints]
    )
    by_name = np.column_stack(
        [np.isin(index.name_class, index.numbers(m.name_classes)) for m in hints]
    )
    # "The French Embassy" is a name, but its head says more than its kind of name does.
    name_shares = np.array([NAME_SHARE if members.words else 1 for members in hints], np.float32)
    suits = np.where(by_word.any(axis=1, keepdims=True), by_word, by_name * name_shares)
    shares: Floats = suits / np.maximum(suits.sum(axis=1, keepdims=True), 1)
    return shares


def semantic_affinity(counts: Floats, other: Floats) -> Floats:
    """f(p, r) / sum of f(p, r') * log2 f(p, r), for pattern-by-role counts and the role Other's."""
    totals = counts.sum(axis=1, keepdims=True) + other[:, None]
    affinity: Floats = counts / np.maximum(totals, 1) * np.log2(np.maximum(counts, 1))
    return affinity


def _nearest(corpus: Corpus, hints: Sequence[Members], least: float) -> Flags:
    """Word by role."""
    index = corpus.index
    by_role = np.array([similarity_to(corpus, members.words) for members in hints])
    by_role = by_role.reshape(len(hints), len(index.vocabulary))
    nearest: Flags = (by_role >= by_role.max(axis=0, initial=least)).T
    nearest[index.head[index.unresolved]] = False
    return nearest
