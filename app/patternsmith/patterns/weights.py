"""Learned weights as plain data, so that they travel in a pattern base."""

from patternsmith.patterns.pattern import Data


class WordWeights(Data):
    """A linear classifier over the words of a document or sentence. Above 0 is relevant.

    The score is the bias plus the words' summed weights over the root of their number.
    """

    bias: float
    words: dict[str, float]


class RoleWeights(Data):
    """The confidence in one role's fillers: a logistic model over named pieces of evidence."""

    predicate: str
    role: str
    threshold: float
    from_classes: bool
    """Whether members of the role's classes are fillers even where no pattern matches."""
    several: bool = False
    """Whether one event often has several fillers that are named in different places."""
    evidence: dict[str, float]


class Weights(Data):
    documents: WordWeights | None = None
    pattern_vote: float = 0.0
    """What the primary patterns that match a document can add to its score, at most."""
    sentences: WordWeights | None = None
    fillers: list[RoleWeights] = []
