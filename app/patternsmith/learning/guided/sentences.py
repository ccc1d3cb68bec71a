"""Which sentences state events: a naive Bayes score that is cheap enough for every step."""

from dataclasses import dataclass

import numpy as np

from patternsmith.index.arrays import Floats, Ints
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.topic import unit_rows, word_weights
from patternsmith.patterns.weights import WordWeights

# Counts of this size are added to what is seen and what is expected, so rare words weigh little.
SMOOTHING = 3.0
# The share of the known event sentences that score below the cut-off.
MISSED_SHARE = 0.05
# The most and the least that is kept of the relevant documents' sentences.
KEPT_SHARES = (0.5, 0.25)


@dataclass(frozen=True)
class SentenceModel:
    scores: Floats
    """For each sentence: 0 at the cut-off, about 1 for a typical event sentence."""
    weights: Floats
    bias: float

    def as_weights(self, corpus: Corpus) -> WordWeights:
        words = np.flatnonzero(self.weights)
        return word_weights(corpus.index, words, self.weights[words], self.bias)


def learn_sentences(corpus: Corpus, events: Ints, relevance: Floats) -> SentenceModel:
    """`events` are the sentences in which a primary pattern matches."""
    index = corpus.index
    texts = corpus.remember("sentences", None, lambda: unit_rows(index.sentence_words))
    overall = corpus.remember("word counts", None, lambda: index.sentence_words.sum(axis=0))
    trust = relevance[index.sentence_document[events]]
    if not trust.any():
        return SentenceModel(np.zeros(texts.shape[0]), np.zeros(texts.shape[1]), 0.0)
    seen = trust @ index.sentence_words[events]
    expected = overall * seen.sum() / max(overall.sum(), 1)
    weights = np.log((seen + SMOOTHING) / (expected + SMOOTHING))
    weights[np.abs(weights) < 0.1] = 0
    scores = texts @ weights.astype(np.float32)

    low, typical = np.quantile(
        scores[events], [MISSED_SHARE, 0.5], weights=trust, method="inverted_cdf"
    )
    on_topic = scores[relevance[index.sentence_document] >= relevance.max() / 2]
    cutoff = np.clip(low, *np.quantile(on_topic, 1 - np.array(KEPT_SHARES)))
    width = max(typical - cutoff, scores.std(), 1e-6)
    # Sentences exactly at the cut-off must stay in when the base rounds the weights.
    cutoff -= 0.02 * width
    return SentenceModel((scores - cutoff) / width, weights / width, float(-cutoff / width))
