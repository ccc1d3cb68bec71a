"""Turn the model's scores for where an answer starts and ends into answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from patternsmith.language.reader.words import Word

LONGEST_ANSWER = 30  # In words, where a run of signs counts as one.
LEAST_PROBABILITY = 1e-4


class Answer(NamedTuple):
    """`passage[start:end]`, and the probability that the answer is this span or overlaps it."""

    start: int
    end: int
    probability: float


def find_answers(
    words: Sequence[Word], logits: NDArray[np.float32], no_answer: float, most: int
) -> list[Answer]:
    """The likeliest spans that do not overlap. `logits` has shape (tokens of the words, 2).

    One softmax covers every span and "no answer", whose logit is `no_answer`. Each chosen span
    takes the probability of those that overlap it, since doubt over whether "the" belongs to an
    answer is no doubt about the answer.
    """
    first_tokens = np.cumsum([0, *(len(word.tokens) for word in words[:-1])])
    starts, ends = np.logaddexp.reduceat(logits.astype(np.float64), first_tokens).T
    firsts, lasts = np.nonzero(np.tril(np.triu(np.ones((len(words),) * 2)), LONGEST_ANSWER - 1))
    scores = starts[firsts] + ends[lasts]
    probabilities = np.exp(scores - np.logaddexp.reduce(scores, initial=no_answer))
    answers: list[Answer] = []
    while len(answers) < most and probabilities.any():
        best = probabilities.argmax()
        overlapping = (firsts <= lasts[best]) & (lasts >= firsts[best])
        probability = min(float(probabilities[overlapping].sum()), 1.0)
        answers.append(Answer(words[firsts[best]].start, words[lasts[best]].end, probability))
        probabilities[overlapping] = 0
    return answers


def best_answers(answers: Iterable[Answer], most: int) -> list[Answer]:
    """The likeliest of the answers from all of a passage's windows, with no two overlapping."""
    kept: list[Answer] = []
    for answer in sorted(answers, key=lambda answer: -answer.probability):
        if len(kept) == most or answer.probability < LEAST_PROBABILITY:
            break
        if all(answer.end <= other.start or other.end <= answer.start for other in kept):
            kept.append(answer)
    return kept
