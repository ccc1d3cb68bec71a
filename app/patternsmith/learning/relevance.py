"""Document relevance spread by words, from the documents that patterns match and from labels."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.utils.extmath import randomized_svd

from patternsmith.index.arrays import Flags, Floats, Ints, Sparse, random_for, ranges, unit_rows
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.logistic import fit_with_prior
from patternsmith.patterns.weights import WordWeights

DIMENSIONS = 200
STORIES_FOR_DIMENSIONS = 8000
# Among more stories than this, each has next to no say in its own score.
STORIES_LEFT_OUT = 30_000
LEAST_STORIES_PER_WORD = 3
LARGEST_VOCABULARY = 12_000
STEM_LENGTH = 6
# One for each round of self-training: the broad topic first, its details later.
PENALTIES = (10, 4, 1.5, 0.5, 0.25)
# With fewer positives than this, only the broadest dimensions can be trusted.
FEW_POSITIVES = 100
# The boundary is estimated from the score that this share of the positives reach.
REACHED_SHARE = 0.88
# The share of matched documents taken to be relevant until labels say otherwise.
PURITY = 0.88
# The mean and spread, in log-odds, of each weight before any label. The word score is 0 at the
# estimated boundary, and 1 at the median positive.
PRIOR = {"bias": (-0.5, 2.0), "word score": (4.0, 1.0), "patterns' vote": (2.0, 1.0)}
PRIOR_MEAN, PRIOR_SPREAD = np.array(list(PRIOR.values())).T
# A gap in the scores is a better boundary than the estimate, if it is within these multiples of the
# estimated count and is this share of the range that the relevant scores span.
GAP_WINDOW, CLEAR_GAP = (0.8, 2.0), 0.15
LABEL_SLIP = 0.02
# In a large corpus, thousands of guesses would drown a label that surprises the model. It counts
# more there, until the labels are more than a few.
SURPRISE_WEIGHT_BY_STORIES, FEW_LABELS = ([1500, 6000], [0, 8]), 50
# Once labels help to place the boundary, the examples of the topic can be fewer and purer. One
# pattern's vote is less than this.
SURE_VOTE = 0.75


class WordSpace:
    """The stories' latent semantic dimensions, in which ridge regression is one product."""

    def __init__(self, index: CorpusIndex) -> None:
        self.stories = np.flatnonzero(index.is_first_copy)
        counts = np.bincount(
            index.document_words[self.stories].indices, minlength=len(index.vocabulary)
        )
        commonest = np.argsort(-counts, kind="stable")[:LARGEST_VOCABULARY]
        self.words = np.sort(commonest[counts[commonest] >= LEAST_STORIES_PER_WORD])
        rarity = np.log((len(self.stories) + 1) / counts[self.words])
        rarity /= rarity.max(initial=1) * 0.8
        texts = unit_rows(index.document_words[self.stories])[:, self.words]
        self._by_word = texts.tocsc()
        self._stems = np.array([word[:STEM_LENGTH] for word in index.texts(self.words)], str)
        directions = _directions(texts @ sparse.diags_array(rarity)) * rarity[:, None]
        places = texts @ directions
        self._centre = places.mean(axis=0)
        places -= self._centre
        self._variances, rotation = np.linalg.eigh(places.T @ places)
        self._directions = directions @ rotation
        self._centre = self._centre @ rotation
        self._places = (places @ rotation).astype(np.float32)
        self._squares = self._places**2 if len(places) <= STORIES_LEFT_OUT else None

    def fit(self, targets: Floats, penalty: float) -> tuple[Floats, Floats]:
        """The weights, and each story's score as if it had been left out of the fit."""
        centred = (targets - targets.mean()).astype(np.float32)
        shrink = (1 / (self._variances + penalty)).astype(np.float32)
        weights = shrink * (centred @ self._places)
        leverage = 0 if self._squares is None else self._squares @ shrink
        return weights, (self._places @ weights - leverage * centred) / (1 - leverage)

    def forms_of(self, lemmas: Collection[str]) -> Ints:
        """The places of the words that begin as the lemmas do."""
        stems = [lemma.partition(" ")[0].removesuffix("e")[:STEM_LENGTH] for lemma in lemmas]
        starts = np.searchsorted(self._stems, np.array(stems, str))
        ends = np.searchsorted(self._stems, np.array([f"{stem}~" for stem in stems], str))
        return np.unique(ranges(starts, ends))

    def share_of(self, places: Ints, weights: Floats) -> Floats:
        """What these words add to each story's score."""
        share: Floats = self._by_word[:, places] @ (self._directions[places] @ weights)
        return share

    def per_word(self, weights: Floats) -> tuple[Floats, float]:
        return self._directions @ weights, -float(self._centre @ weights)


def _directions(texts: Sparse) -> Floats:
    if not (count := min(DIMENSIONS, *texts.shape)):
        return np.zeros((texts.shape[1], 0))
    sample = random_for(0, "dimensions").permutation(texts.shape[0])[:STORIES_FOR_DIMENSIONS]
    rows = texts[np.sort(sample)].astype(np.float32)
    directions: Floats = randomized_svd(rows, count, n_iter=3, random_state=0)[2].T
    return directions


@dataclass(frozen=True)
class RelevanceModel:
    relevance: Floats
    """By position, for the stories' first documents, whatever their labels."""
    words: Ints
    word_weights: Floats
    bias: float
    vote_weight: float

    def as_weights(self, index: CorpusIndex, among: Ints | None = None) -> WordWeights:
        return word_weights(index, self.words, self.word_weights, self.bias, among)


def word_weights(
    index: CorpusIndex, words: Ints, weights: Floats, bias: float, among: Ints | None = None
) -> WordWeights:
    """Rounded to what a reader of the base can use; the words that round to 0 are left out."""
    if among is not None:
        kept = np.isin(words, among)
        words, weights = words[kept], weights[kept]
    rounded = zip(index.texts(words), np.round(weights.astype(float), 2).tolist(), strict=True)
    return WordWeights(bias=round(bias, 3), words={word: w for word, w in rounded if w})


def learn_relevance(
    corpus: Corpus, votes: Floats, labels: Floats, known: Floats, seed_words: Collection[str]
) -> RelevanceModel:
    """Self-train on the matched documents, and place the boundary by the labels.

    `votes` is the patterns' vote on each document, from 0 to 1. `known` holds the labels and what
    other answers imply; those are not a fair sample, so they do not move the boundary.
    """
    space = corpus.remember("word space", None, lambda: WordSpace(corpus.index))
    votes, labels, known = votes[space.stories], labels[space.stories], known[space.stories]
    unknown, labelled = np.isnan(known), ~np.isnan(labels)
    is_picky = labelled.any() and (known == 1).any()
    targets = np.where(unknown, votes > SURE_VOTE * is_picky, known)
    positives = targets > 0
    relevance = np.zeros(corpus.index.size)
    if not positives.any():
        return RelevanceModel(relevance, space.words[:0], np.zeros(0), -PRIOR["word score"][0], 0.0)

    caution = (1 + FEW_POSITIVES / positives.sum()) * np.sqrt(len(targets) / 1500)
    surprise_weight = float(np.interp(len(targets), *SURPRISE_WEIGHT_BY_STORIES))
    surprise_weight *= FEW_LABELS / max(labelled.sum(), FEW_LABELS)
    matched_on = space.forms_of(seed_words)
    for penalty in PENALTIES if unknown.any() else PENALTIES[-2:-1]:
        weights, scores = space.fit(targets, penalty * caution)
        # The positives were picked for these words, so with them they would look too typical.
        count = _count_relevant(scores - space.share_of(matched_on, weights), positives)
        boundary = _boundary(scores, count)
        width = max(float(np.median(scores[positives])) - boundary, float(scores.std()) / 2, 1e-6)
        features = np.column_stack([np.ones(len(scores)), (scores - boundary) / width, votes])
        guessed = expit(features @ PRIOR_MEAN)
        targets = np.where(unknown, guessed, known)
        targets[labelled] += surprise_weight * (labels - guessed)[labelled]
    # Labels move the boundary once, at the end: fed back into the rounds, a shift would snowball.
    bias, slope, vote_weight = calibration = fit_with_prior(
        features[labelled], labels[labelled], PRIOR_MEAN, PRIOR_SPREAD, slip=LABEL_SLIP
    )
    relevance[space.stories] = expit(features @ calibration)
    per_word, offset = space.per_word(weights)
    bias += slope * (offset - boundary) / width
    return RelevanceModel(
        relevance, space.words, per_word * slope / width, bias, vote_weight * votes.any()
    )


def _count_relevant(scores: Floats, positives: Flags) -> int:
    """Relevant stories are taken to score as the positives do, which tells how many there are."""
    reached = np.quantile(scores[positives], 1 - REACHED_SHARE)
    return int(np.clip(PURITY * (scores >= reached).sum() / REACHED_SHARE, 1, len(scores)))


def _boundary(scores: Floats, count: int) -> float:
    first, last = (int(count * multiple) for multiple in GAP_WINDOW)
    ranked = -np.sort(-scores)[: last + 1]
    gaps = -np.diff(ranked[first:])
    if len(gaps) and gaps.max() > CLEAR_GAP * (ranked[0] - ranked[count - 1]):
        return float(ranked[first + gaps.argmax()] - gaps.max() / 2)
    return float(ranked[count - 1])
