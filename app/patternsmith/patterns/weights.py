"""Learned weights as plain data, so that they travel in a pattern base."""

from pydantic import Field

from patternsmith.patterns.pattern import Data
from patternsmith.patterns.scenario import Definitions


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
    taught: dict[str, float] = {}
    """What a reader taught about how the role is worded: a logistic model of its own.

    It puts fillers forward, and its verdict is one of the pieces of evidence.
    """


class Weights(Data):
    documents: WordWeights | None = None
    pattern_vote: float = 0.0
    """What the primary patterns that match a document can add to its score, at most."""
    floor: float = Field(default=0.0, ge=0, le=1)
    """Where a pattern states an event, this share of the doubt about relevance is taken away."""
    sentences: WordWeights | None = None
    fillers: list[RoleWeights] = []
    parts: list["Part"] = []
    """In a merged base, the bases that went into it. The other weights are then unused."""


class Part(Definitions):
    """One of the bases in a merged one, with all that its weights were learned for."""

    name: str
    patterns: dict[str, tuple[float, float]]
    """The keys of its patterns, each with its precision and support."""
    weights: Weights
    cutoff: float | None = None
