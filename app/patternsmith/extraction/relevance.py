"""The relevance of new documents and sentences, from a base's patterns and word weights."""

from collections.abc import Sequence

import numpy as np

from patternsmith.extraction.nominator import Matched
from patternsmith.index.arrays import Floats, Sparse, distinct, logistic
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.weights import WordWeights

RELEVANT = 0.5
# Each further pattern that matches leaves this share of the remaining doubt.
DOUBT_PER_PATTERN = 0.3
# A seed this precise makes a document relevant whatever its other words.
DECISIVE_PRECISION = 0.95
# A document needs this much relevance for any of its sentences to be relevant.
LEAST_RELEVANCE_FOR_SENTENCES = 0.4


def word_scores(index: CorpusIndex, texts: Sparse, weights: WordWeights) -> Floats:
    """The score of each row of `texts`, which marks the words of a sentence or a document."""
    by_word = np.array([weights.words.get(word, 0.0) for word in index.vocabulary])
    scores: Floats = texts @ by_word / np.sqrt(np.maximum(np.diff(texts.indptr), 1))
    return scores + weights.bias


def relevance_of(
    index: CorpusIndex, base: PatternBase, matched: Sequence[Matched], *, sentences: bool = False
) -> Floats:
    """Of each document or, on request, of each sentence as if it stood alone.

    It goes by the word weights or, in a base that has none, by ExDisco's equation 5.
    """
    weights, place = base.weights, index.frame_sentence if sentences else index.frame_document
    size = len(index.sentence_document) if sentences else index.size
    largest_support = max([1.0, *(approved.support for approved in base.patterns)])
    matching, doubt, least = np.zeros(size), np.ones(size), np.zeros(size)
    floor = np.zeros(size)
    for approved, hits in matched:
        if approved.tier == "secondary":
            continue
        texts = distinct(place[hits.frames])
        matching[texts] += 1
        if approved.states_event:
            floor[texts] = weights.floor
        if approved.support > 1:
            say = np.log(approved.support) / np.log(largest_support)
            doubt[texts] *= (1 - approved.precision) ** say
        # The patterns that a person gave are taken at their word.
        precision = approved.precision if weights.documents else 1.0
        if approved.is_given and precision >= DECISIVE_PRECISION:
            least[texts] = np.maximum(least[texts], precision)
    if weights.documents is None:
        return np.maximum(1 - doubt, least)
    vote = weights.pattern_vote * (1 - DOUBT_PER_PATTERN**matching)
    words = index.sentence_words if sentences else index.document_words
    by_words = logistic(word_scores(index, words, weights.documents) + vote)
    return np.maximum(by_words + (1 - by_words) * floor, least)
