"""AutoSlog's candidates: for every noun phrase, the patterns that would extract it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from patternsmith.index.arrays import (
    Flags,
    Ints,
    Sparse,
    distinct,
    distinct_rows,
    incidence,
    ranges,
)
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.patterns.frames import NAME_WITHIN, SELF
from patternsmith.patterns.pattern import ANYTHING, Pattern

LEAST_STORIES = 2
FORMS: list[dict[str, Any]] = [
    {},
    {"voice": "active"},
    {"voice": "passive"},
    {"infinitive": "any"},
    {"infinitive": "after-active"},
    {"infinitive": "after-passive"},
]
NOUN, ACTIVE, PASSIVE, INFINITIVE, AFTER_ACTIVE, AFTER_PASSIVE = range(len(FORMS))


@dataclass(frozen=True)
class Shapes:
    """A candidate extracts one slot. Some also fix another: "<subject> caused damage"."""

    form: Ints
    trigger: Ints
    slot: Ints
    other_slot: Ints
    other_word: Ints
    fillers: Sparse
    """Candidate by phrase, over the first copy of each story."""

    def pattern(self, row: int, index: CorpusIndex) -> Pattern:
        columns = (self.trigger, self.slot, self.other_slot, self.other_word)
        trigger, slot, other_slot, other_word = index.texts(column[row] for column in columns)
        slots = {slot: ANYTHING} | ({other_slot: other_word or ANYTHING} if other_slot else {})
        pos = "noun" if self.form[row] == NOUN else "verb"
        return Pattern.model_validate({pos: trigger, "slots": slots, **FORMS[self.form[row]]})


def find_shapes(index: CorpusIndex) -> Shapes:
    frames = index.fill_frame
    documents = index.frame_document[frames]
    usable = ~index.negated[frames] & index.is_first_copy[documents]
    # A name within a slot is none of AutoSlog's shapes. It is always a name, so it would seem to
    # have an affinity for any role that takes names.
    within = [name for name in index.texts(distinct(index.fill_slot)) if name.endswith(NAME_WITHIN)]
    usable &= ~index.is_among(index.fill_slot, within)

    def slot(*names: str) -> Flags:
        return np.isin(index.fill_slot, index.numbers(names))

    def having(column: Ints, text: str) -> Flags:
        matching: Flags = column[frames] == index.number(text)
        return matching

    noun, verb = usable & index.is_noun[frames], usable & ~index.is_noun[frames]
    active, core = verb & having(index.voice, "active"), slot("subj", "obj")
    copula = active & having(index.trigger, "be")
    families = [
        _alone(NOUN, noun & ~slot(SELF, "num", "mod")),
        _alone(ACTIVE, active),
        _alone(PASSIVE, verb & having(index.voice, "passive")),
        _alone(INFINITIVE, verb & (index.infinitive[frames] != NOTHING) & ~slot("subj")),
        _alone(AFTER_ACTIVE, verb & having(index.infinitive, "after-active") & core),
        _alone(AFTER_PASSIVE, verb & having(index.infinitive, "after-passive") & core),
        _beside(index, ACTIVE, active & slot("subj"), slot("obj"), by_word=True),
        _beside(index, ACTIVE, copula & slot("obj"), slot("subj"), by_word=True),
        _beside(index, NOUN, noun & slot(SELF), slot("num"), by_word=False),
    ]
    fills, form, other_slot, other_word = np.hstack(families)
    keys = (form, index.trigger[frames[fills]], index.fill_slot[fills], other_slot, other_word)
    firsts, rows = distinct_rows(*keys)
    stories = incidence(rows, documents[fills], (len(firsts), index.size))
    kept = np.flatnonzero(np.diff(stories.indptr) >= LEAST_STORIES)
    fillers = incidence(rows, index.fill_phrase[fills], (len(firsts), len(index.head)))
    form, trigger, slots, other_slot, other_word = (key[firsts[kept]] for key in keys)
    return Shapes(form, trigger, slots, other_slot, other_word, fillers[kept])


def _alone(form: int, chosen: Flags) -> Ints:
    fills = np.flatnonzero(chosen)
    return np.array(np.broadcast_arrays(fills, form, NOTHING, NOTHING))


def _beside(index: CorpusIndex, form: int, chosen: Flags, other: Flags, *, by_word: bool) -> Ints:
    """Each chosen fill, once for each fill of the other slot in its frame."""
    fills = np.flatnonzero(chosen)
    starts, ends = (index.first_fill[index.fill_frame[fills] + step] for step in (0, 1))
    fills, others = np.repeat(fills, ends - starts), ranges(starts, ends)
    words = index.head[index.fill_phrase[others]]
    kept = other[others] & (words != NOTHING)
    columns = (fills[kept], form, index.fill_slot[others[kept]], words[kept] * by_word)
    return np.array(np.broadcast_arrays(*columns))
