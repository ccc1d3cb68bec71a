"""ExDisco's candidates: the subject-verb, verb-object and subject-object pairs of each frame."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from patternsmith.index.arrays import (
    Flags,
    Ints,
    Sparse,
    boundaries,
    distinct_rows,
    incidence,
    ranges,
)
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.patterns.lexicon import Members
from patternsmith.patterns.pattern import ANYTHING, Pattern

VERB = "verb"
PARTS = ("subj", VERB, "obj")


@dataclass(frozen=True)
class Values:
    """The values of one part of the frames, in frame order."""

    frame: Ints
    value: Ints
    proposable: Flags
    """False for a name's own word and for a pronoun, which match but are never proposed."""


@dataclass(frozen=True)
class Pairs:
    """The candidates that fix two parts. One of the two may be a class throughout."""

    parts: tuple[str, str]
    values: tuple[Ints, Ints]
    matches: Sparse
    class_name: str

    def pattern(self, row: int, index: CorpusIndex) -> Pattern:
        fixed = {
            part: index.vocabulary[values[row]] or self.class_name
            for part, values in zip(self.parts, self.values, strict=True)
        }
        return Pattern.on("verb", fixed.pop(VERB, ANYTHING), fixed)

    @property
    def wildcard(self) -> str:
        return next(part for part in PARTS if part not in self.parts)


def values_of(index: CorpusIndex, part: str, frames: Ints) -> Values:
    if part == VERB:
        return Values(frames, index.trigger[frames], np.ones(len(frames), bool))
    fills = _fills_in(index, part, frames)
    phrases = index.fill_phrase[fills]
    named = index.name_class[phrases] != NOTHING
    frame = np.concatenate([index.fill_frame[fills], index.fill_frame[fills[named]]])
    value = np.concatenate([index.head[phrases], index.name_class[phrases[named]]])
    proposable = np.concatenate([~named & ~index.unresolved[phrases], named[named]])
    order = np.argsort(frame, kind="stable")
    return Values(frame[order], value[order], proposable[order] & (value[order] != NOTHING))


def word_pairs(index: CorpusIndex) -> list[Pairs]:
    frames = _clauses(index)
    values = {part: values_of(index, part, frames) for part in PARTS}
    return [_pair_up(index, (a, b), values[a], values[b]) for a, b in combinations(PARTS, 2)]


def class_pairs(index: CorpusIndex, name: str, members: Members) -> list[Pairs]:
    """The pairs in which a class stands for any of its members."""
    clauses, pairs = _clauses(index), []
    for part in PARTS:
        if part == VERB:
            frames = clauses[np.isin(index.trigger[clauses], index.numbers(members.words))]
        else:
            fills = _fills_in(index, part, clauses)
            frames = np.unique(
                index.fill_frame[fills[index.fits(index.fill_phrase[fills], members)]]
            )
        as_class = Values(frames, np.full(len(frames), NOTHING), np.ones(len(frames), bool))
        pairs += [
            _pair_up(index, (part, other), as_class, values_of(index, other, frames), name)
            for other in PARTS
            if other != part and len(frames)
        ]
    return pairs


def _clauses(index: CorpusIndex) -> Ints:
    return np.flatnonzero(~index.is_noun & ~index.negated)


def _fills_in(index: CorpusIndex, slot: str, frames: Ints) -> Ints:
    fills = index.fills_of(frames)
    in_slot: Ints = fills[index.fill_slot[fills] == index.number(slot)]
    return in_slot


def _pair_up(
    index: CorpusIndex, parts: tuple[str, str], left: Values, right: Values, class_name: str = ""
) -> Pairs:
    first = boundaries(right.frame, len(index.trigger))
    starts, ends = first[left.frame], first[left.frame + 1]
    a, b = np.repeat(np.arange(len(starts)), ends - starts), ranges(starts, ends)
    firsts, rows = distinct_rows(left.value[a], right.value[b])
    stories = index.story[index.frame_document[left.frame[a]]]
    matches = incidence(rows, stories, (len(firsts), index.size))
    proposable = np.bincount(rows, left.proposable[a] & right.proposable[b], len(firsts)) > 0
    # A pair in one story alone can never reach the least support.
    kept = np.flatnonzero(proposable & (np.diff(matches.indptr) > 1))
    values = (left.value[a[firsts[kept]]], right.value[b[firsts[kept]]])
    return Pairs(parts, values, matches[kept], class_name)
