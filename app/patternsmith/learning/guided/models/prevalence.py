"""How many of the documents that the word model calls irrelevant are on the topic all the same.

That model always finds a boundary, even in the results of a keyword search, where there is none.
"""

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.guided.parameters import Prevalence
from patternsmith.project.teaching import ReaderAnswered


def relevance_floor(
    index: CorpusIndex,
    relevance: Floats,
    labels: Floats,
    keywords: Ints,
    strength: Floats,
) -> float:
    """`keywords` are the seeds' triggers in all their forms, and `strength` is by document."""
    unlikely = (relevance < Prevalence.unlikely) & index.is_first_copy
    has_keyword = np.zeros(index.size, bool)
    has_keyword[index.frame_document[index.frames_on(keywords)]] = True
    floor = np.interp(_mean(has_keyword[unlikely]), *Prevalence.by_keywords)
    was_read = ~np.isnan(strength)
    if (was_read & unlikely).sum() >= Prevalence.least_read:
        typical = _mean(strength[was_read & (relevance > 1 - Prevalence.unlikely)])
        ratio = _mean(strength[was_read & unlikely]) / max(typical, Prevalence.least_strength)
        floor = max(floor, np.interp(ratio, *Prevalence.by_reader))
    surprises = (labels - relevance)[unlikely & ~np.isnan(labels)]
    weight = Prevalence.worth_in_labels
    return round(max(float(weight * floor + surprises.sum()) / (weight + len(surprises)), 0), 2)


def answer_strength(index: CorpusIndex, readings: list[ReaderAnswered]) -> Floats:
    """By document, the probability of the reader's surest answer. NaN where it has not read."""
    strength = np.full(index.size, np.nan)
    for doc, _, _, answers in (passage for reading in readings for passage in reading.passages):
        if (position := index.positions.get(doc)) is not None:
            surest = max((answer.probability for answer in answers), default=0)
            strength[position] = np.fmax(strength[position], surest)
    return strength


def _mean(values: Floats | Flags) -> float:
    return float(values.sum() / max(len(values), 1))
