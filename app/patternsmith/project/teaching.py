"""What a pretrained reader answered. It is kept in the log, so that a replay needs no model."""

from typing import Literal, NamedTuple

from patternsmith.patterns.pattern import Data


class ReaderAnswer(NamedTuple):
    """The offsets count characters of the document."""

    question: int
    """Its place among the entry's questions."""
    start: int
    end: int
    probability: float


class ReadPassage(NamedTuple):
    doc: str
    start: int
    end: int
    answers: list[ReaderAnswer]


class TriggerTried(NamedTuple):
    """A question that was put to a few sentences with one trigger, to see if they answer it."""

    question: int
    trigger: str
    is_noun: bool
    slot: str
    """The slot that most often held the answer."""
    share: float
    """How often it did."""
    meaning: float | None = None
    """How surely that slot answers the question in a made-up sentence, if that was asked."""
    idiom: tuple[str, str] | None = None
    """A slot and the word that all its sentences had there: ("obj", "office") for "take"."""


class ReaderAnswered(Data):
    """Every question was asked of every passage. A role learns from all answers to its question."""

    kind: Literal["reader"] = "reader"
    credit: str
    """The model's name and licence."""
    questions: list[str]
    passages: list[ReadPassage]
    trials: list[TriggerTried] = []
    tried_at: int | None = None
    """The project's number of documents, if triggers were tried."""
    tokens: int
    """What the passages cost, for all the questions together."""
    finished_at: int | None = None
    """The project's number of documents, if no passage or no budget was left."""
    card_stays: bool = False
    """Whether a card was open. It may be on a screen, so it can still be answered."""
