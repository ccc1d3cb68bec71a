"""The relevant-sentence classifier: a linear SVM on words that trains itself from seed matches."""

from dataclasses import dataclass

import numpy as np
from sklearn.svm import LinearSVC

from patternsmith.index.arrays import Flags, Floats, Ints, random_for, unit_rows
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.relevance import word_weights
from patternsmith.patterns.weights import WordWeights

ROUNDS = 3
MOST_EXAMPLES = 20_000
# Where relevant and irrelevant documents differ in style, the SVM learns the style and passes
# nearly every sentence. The cut-off then rises until it passes only this share.
LARGEST_SHARE = 0.5


@dataclass(frozen=True)
class Classifier:
    weights: Floats
    bias: float
    """With the cut-off taken off."""
    relevant: Flags

    def as_weights(self, index: CorpusIndex) -> WordWeights:
        words = np.flatnonzero(self.weights)
        return word_weights(index, words, self.weights[words], self.bias)


def train_rounds(
    index: CorpusIndex, relevant: Flags, seeded: Ints, cutoff: float | None, seed: int
) -> list[Classifier]:
    """The classifier after each round; none if either side has no example.

    `relevant` is by document, and `seeded` lists the sentences in which a seed matches.
    """
    texts = unit_rows(index.sentence_words)
    counted = index.is_first_copy[index.sentence_document]
    in_relevant = relevant[index.sentence_document] & counted
    positive = np.zeros(len(in_relevant), bool)
    positive[seeded] = in_relevant[seeded]
    random = random_for(seed, "regions")
    negatives = random.permutation(np.flatnonzero(~in_relevant & counted))
    rounds: list[Classifier] = []
    while len(rounds) < ROUNDS and positive.any() and len(negatives):
        positives = random.permutation(np.flatnonzero(positive))[:MOST_EXAMPLES]
        examples = np.concatenate([positives, negatives[: len(positives)]])
        features = texts[examples]
        features.indices, features.indptr = (
            a.astype(np.int32) for a in (features.indices, features.indptr)
        )
        svm = LinearSVC(dual=False).fit(features, positive[examples])
        weights, bias = svm.coef_[0], float(svm.intercept_[0])
        scores = texts @ weights + bias
        derived = max(0.0, float(np.quantile(scores[in_relevant], 1 - LARGEST_SHARE)))
        cut = derived if cutoff is None else cutoff
        rounds.append(Classifier(weights, bias - cut, scores > cut))
        positive |= in_relevant & (scores > cut)
    return rounds
