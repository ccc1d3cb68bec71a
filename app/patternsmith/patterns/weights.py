"""Learned weights as plain data, so that they travel in a pattern base."""

from patternsmith.patterns.pattern import Data


class WordWeights(Data):
    """A linear classifier over the words of a document or sentence. Above 0 is relevant."""

    bias: float
    words: dict[str, float]


class RoleWeights(Data):
    """The confidence in one role's fillers: a logistic model over named pieces of evidence."""

    predicate: str
    role: str
    threshold: float
    evidence: dict[str, float]


class Weights(Data):
    documents: WordWeights | None = None
    sentences: WordWeights | None = None
    fillers: list[RoleWeights] = []
