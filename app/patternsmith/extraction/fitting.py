"""Which phrases could fill a role at all, whatever any pattern says."""

from collections.abc import Sequence

import numpy as np

from patternsmith.index.arrays import Flags, Ints
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PERSON
from patternsmith.patterns.lexicon import Members

VALUES = frozenset({DATE, MONEY, NUMBER, PERCENT})
# "For the second time" and "as a result" are adverbs, though they have the form of a filler.
ADVERBIAL_NOUNS = (
    *("time", "occasion", "reason", "example", "instance", "while", "moment"),
    *("result", "consequence", "precaution", "sake"),
)
# These point at something, and tell the reader of a row nothing.
POINTING_WORDS = ("the", "this", "that", "these", "those", "fewer", "more")


def can_fill(index: CorpusIndex, phrases: Ints, hints: Members) -> Flags:
    """A date or a sum fills only a role that lists it, and a role for values takes nothing else."""
    if not hints.is_specific:
        return np.ones(len(phrases), bool)
    kinds, listed = index.name_class[phrases], index.fits(phrases, hints)
    if not hints.words and hints.name_classes <= VALUES:
        return listed | (index.is_among(kinds, [NUMBER]) & (hints.name_classes != {DATE}))
    # A bare number counts things: "twelve were hurt".
    countable = bool(hints.words) or PERSON in hints.name_classes
    is_value = index.is_among(kinds, VALUES - {NUMBER} if countable else VALUES)
    is_empty = index.is_among(index.head[phrases], ADVERBIAL_NOUNS + POINTING_WORDS)
    return listed | ~(is_value | is_empty)


def first_fitting(index: CorpusIndex, phrases: Ints, choices: Sequence[Members]) -> Ints:
    """For each phrase, the place of the first role whose classes it fits, or one past the last."""
    fits = [index.fits(phrases, hints) | (not hints.is_specific) for hints in choices]
    first: Ints = np.argmax([*fits, np.ones(len(phrases), bool)], axis=0)
    return first
