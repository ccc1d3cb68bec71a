"""Guided candidates: a trigger anchored by one slot, with anything, a class or a word in it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from patternsmith.index.arrays import Flags, Ints, Sparse, distinct_rows, incidence
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.parameters import Proposing
from patternsmith.patterns.frames import DATE, NUMBER, SELF, TIME, PartOfSpeech
from patternsmith.patterns.lexicon import Lexicon, Members
from patternsmith.patterns.pattern import ANYTHING, Pattern

CLASSES_KEPT = 40
# Every noun has itself, and any event may have a time.
NO_ANCHORS = (SELF, TIME)


@dataclass(frozen=True, eq=False)
class Candidates:
    is_noun: Flags
    trigger: Ints
    """NOTHING stands for any trigger."""
    slot: Ints
    value: Ints
    """A word or name class; NOTHING stands for `default_value`."""
    default_value: str
    stories: Sparse
    """Candidate by story."""
    fillers: Sparse
    """Phrase by candidate, for the anchor slot."""
    filler_counts: Ints
    discount: float = 1.0
    """Below 1 where a wider pattern that does as well is the better question."""

    @cached_property
    def distinct_values(self) -> set[int]:
        return set(self.value.tolist())

    @cached_property
    def story_counts(self) -> Ints:
        counts: Ints = np.diff(self.stories.indptr)
        return counts

    @cached_property
    def _by_slot(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.slot, kind="stable")
        return order, self.slot[order]

    def with_slot(self, slot: int) -> Ints:
        order, slots = self._by_slot
        return order[slice(*np.searchsorted(slots, np.array([slot, slot + 1], slots.dtype)))]

    def triggers_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """An index into a table with a row for each word, and columns for verb and noun."""
        return self.trigger[rows], self.is_noun[rows].astype(int)

    def pattern(self, row: int, index: CorpusIndex) -> Pattern:
        trigger, slot, value = index.texts(c[row] for c in (self.trigger, self.slot, self.value))
        pos: PartOfSpeech = "noun" if self.is_noun[row] else "verb"
        return Pattern.on(pos, trigger or ANYTHING, {slot: value or self.default_value})


def candidates_for(corpus: Corpus, classes: list[str], lexicon: Lexicon) -> list[Candidates]:
    """The first set is the one that takes anything in its slot."""
    index = corpus.index
    makers = (open_candidates, name_candidates, word_candidates, any_trigger_candidates)
    blocks = list(corpus.remember("candidates", None, lambda: [make(index) for make in makers]))
    for name in classes:
        key = name, lexicon.members(name)
        make = partial(class_candidates, index, *key)
        blocks.append(corpus.remember("class candidates", key, make, keep=CLASSES_KEPT))
    return blocks


def any_trigger_candidates(index: CorpusIndex) -> Candidates:
    return name_candidates(index, any_trigger=True)


def open_candidates(index: CorpusIndex) -> Candidates:
    fills = _anchors(index)
    return _group(index, fills, np.full(len(fills), NOTHING), ANYTHING, Proposing.least_stories)


def name_candidates(index: CorpusIndex, *, any_trigger: bool = False) -> Candidates:
    fills = _anchors(index)
    values = index.name_class[index.fill_phrase[fills]]
    named = ~np.isin(values, [NOTHING, index.number(DATE), index.number(NUMBER)])
    return _group(
        index, fills[named], values[named], ANYTHING, Proposing.least_stories, any_trigger
    )


def word_candidates(index: CorpusIndex) -> Candidates:
    fills = _anchors(index)
    phrases = index.fill_phrase[fills]
    common = (index.name_class[phrases] == NOTHING) & ~index.unresolved[phrases]
    uses = np.bincount(index.head[phrases], minlength=len(index.vocabulary))
    common_uses = np.bincount(index.head[phrases[common]], minlength=len(index.vocabulary))
    # A word that is mostly a name or a pronoun would not carry over to new text.
    is_common_word = 2 * common_uses > uses
    is_common_word[NOTHING] = False
    kept = is_common_word[index.head[phrases]]
    words = _group(
        index, fills[kept], index.head[phrases[kept]], ANYTHING, Proposing.least_stories_for_a_word
    )
    return replace(words, discount=Proposing.word_discount)


def class_candidates(index: CorpusIndex, name: str, members: Members) -> Candidates:
    fills = np.flatnonzero(index.fits(np.arange(len(index.head)), members)[index.fill_phrase])
    anchors = _anchors(index, fills)
    return _group(index, anchors, np.full(len(anchors), NOTHING), name, Proposing.least_stories)


def _anchors(index: CorpusIndex, fills: Ints | None = None) -> Ints:
    fills = np.arange(len(index.fill_frame)) if fills is None else fills
    usable = ~index.negated[index.fill_frame[fills]]
    usable &= ~index.is_among(index.fill_slot[fills], NO_ANCHORS)
    anchors: Ints = fills[usable]
    return anchors


def _group(
    index: CorpusIndex,
    fills: Ints,
    values: Ints,
    default_value: str,
    least_stories: int,
    any_trigger: bool = False,
) -> Candidates:
    frames = index.fill_frame[fills]
    triggers = np.full(len(frames), NOTHING) if any_trigger else index.trigger[frames]
    keys = (index.is_noun[frames].astype(np.int8), triggers, index.fill_slot[fills], values)
    firsts, rows = distinct_rows(*keys)
    stories = incidence(rows, index.story[index.frame_document[frames]], (len(firsts), index.size))
    kept = np.diff(stories.indptr) >= least_stories
    counted = kept[rows] & index.is_first_copy[index.frame_document[frames]]
    columns, count = (np.cumsum(kept) - 1)[rows[counted]], int(kept.sum())
    by_phrase = incidence(index.fill_phrase[fills[counted]], columns, (len(index.referent), count))
    is_noun, trigger, slot, value = (key[firsts[kept]] for key in keys)
    return Candidates(
        is_noun=is_noun.astype(bool),
        trigger=trigger,
        slot=slot,
        value=value,
        default_value=default_value,
        stories=stories[np.flatnonzero(kept)],
        fillers=by_phrase,
        filler_counts=np.bincount(by_phrase.indices, minlength=count),
    )
