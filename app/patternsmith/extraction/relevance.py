"""A new document's relevance, from a base's patterns and any word weights that it holds."""

from collections.abc import Sequence
from math import exp, log, prod, tanh

from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.weights import Weights

RELEVANT = 0.5
# Each further pattern that matches leaves this share of the remaining doubt.
DOUBT_PER_PATTERN = 0.3
# A seed this precise makes a document relevant whatever its other words.
DECISIVE_PRECISION = 0.95
# A document needs this much relevance for any of its sentences to be relevant.
LEAST_RELEVANCE_FOR_SENTENCES = 0.4


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def by_patterns(matched: Sequence[ApprovedPattern], largest_support: float) -> float:
    """ExDisco's equation 5. The patterns that a person gave are taken as truth."""
    if any(approved.is_given for approved in matched):
        return 1.0
    if largest_support <= 1:
        return 0.0
    doubts = (
        exp(log(max(1 - a.precision, 1e-300)) * log(max(a.support, 1)) / log(largest_support))
        for a in matched
    )
    return 1 - prod(doubts)


def by_words(matched: Sequence[ApprovedPattern], words: set[str], weights: Weights) -> float:
    assert weights.documents
    vote = 1 - DOUBT_PER_PATTERN ** len(matched)
    relevance = logistic(weights.documents.score(words) + weights.pattern_vote * vote)
    decisive = (a.precision for a in matched if a.is_given and a.precision >= DECISIVE_PRECISION)
    return max([relevance, *decisive])
