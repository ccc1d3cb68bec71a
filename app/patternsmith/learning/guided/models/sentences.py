"""Which sentences state events: a naive Bayes score that is cheap enough for every step."""

from dataclasses import dataclass

import numpy as np

from patternsmith.index.arrays import Floats, Ints, row_scales
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.parameters import Sentences
from patternsmith.learning.relevance import word_weights
from patternsmith.patterns.weights import WordWeights


@dataclass(frozen=True)
class SentenceModel:
    scores: Floats
    """For each sentence: 0 at the cut-off, about 1 for a typical event sentence."""
    weights: Floats
    bias: float

    def as_weights(self, corpus: Corpus, among: Ints | None) -> WordWeights:
        words = np.flatnonzero(self.weights)
        return word_weights(corpus.index, words, self.weights[words], self.bias, among)


def learn_sentences(corpus: Corpus, events: Ints, relevance: Floats) -> SentenceModel:
    """`events` are the sentences in which a primary pattern matches."""
    index = corpus.index
    texts = index.sentence_words
    scale = corpus.remember("sentence scale", None, lambda: row_scales(texts))
    overall = corpus.remember("word counts", None, lambda: index.sentence_words.sum(axis=0))
    trust = relevance[index.sentence_document[events]]
    if not trust.any():
        return SentenceModel(np.zeros(texts.shape[0]), np.zeros(texts.shape[1]), 0.0)
    seen = trust @ index.sentence_words[events]
    expected = overall * seen.sum() / max(overall.sum(), 1)
    weights = np.log((seen + Sentences.smoothing) / (expected + Sentences.smoothing))
    weights[np.abs(weights) < 0.1] = 0
    scores = texts @ weights.astype(np.float32) * scale

    low, typical = np.quantile(
        scores[events], [Sentences.missed_share, 0.5], weights=trust, method="inverted_cdf"
    )
    on_topic = scores[relevance[index.sentence_document] >= relevance.max() / 2]
    cutoff = np.clip(low, *np.quantile(on_topic, 1 - np.array(Sentences.kept_shares)))
    width = max(typical - cutoff, scores.std(), 1e-6)
    # Sentences exactly at the cut-off must stay in when the base rounds the weights.
    cutoff -= 0.02 * width
    return SentenceModel((scores - cutoff) / width, weights / width, float(-cutoff / width))
