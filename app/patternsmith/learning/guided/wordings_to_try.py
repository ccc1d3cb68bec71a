"""The triggers and idioms that are worth the reader's time, each with a few of its frames."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from patternsmith.index.arrays import Ints, best_first, distinct, distinct_rows, random_for
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.examples import draw
from patternsmith.learning.guided.parameters import Trying
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.patterns.frames import PARTY_SLOTS, TIME


class Wording(NamedTuple):
    frames: Ints
    idiom: tuple[str, str] | None = None


def wordings_to_try(forecaster: Forecaster, role: int, share: float) -> Iterator[Wording]:
    """The role has `share` of the reader's time."""
    frames = _frames_with(forecaster, role)
    yield from _triggers(forecaster, role, frames, int(Trying.triggers * share))
    yield from _idioms(forecaster, role, frames, int(Trying.idioms * share))


def _frames_with(forecaster: Forecaster, role: int) -> Ints:
    """Those in which something of the role's kind takes part."""
    model, index = forecaster.model, forecaster.model.corpus.index
    fills = np.flatnonzero(index.is_among(index.fill_slot, PARTY_SLOTS))
    fills = fills[index.fits(index.fill_phrase[fills], model.roles.hints[role])]
    frames = distinct(index.fill_frame[fills])
    frames = frames[~index.negated[frames] & index.is_first_copy[index.frame_document[frames]]]
    # "Was sitting when he was shot" answers the question, and no thanks to "sit".
    return frames[~forecaster.kinship.beside_a_seeds_word[frames]]


def _triggers(forecaster: Forecaster, role: int, frames: Ints, count: int) -> Iterator[Wording]:
    model, index = forecaster.model, forecaster.model.corpus.index
    shape = (len(index.vocabulary), 2)
    cell = np.ravel_multi_index((index.trigger[frames], index.is_noun[frames].astype(int)), shape)
    uses = np.bincount(cell, minlength=2 * shape[0])
    on_topic = np.bincount(cell, model.relevance[index.frame_document[frames]], len(uses))
    likeness = forecaster.analogy.similarity[model.roles.names[role][0]].repeat(2)
    likeness = np.maximum(likeness, forecaster.kinship.by_likeness.ravel())
    promise = 1 + likeness + Trying.worth_of_topic * on_topic / (uses + 2)
    # What was tried on a small part of the corpus had too few sentences, and is tried again.
    tried = (forecaster.trials.tried_at[role] * Trying.growth_to_try_again > index.size).ravel()
    for best in islice(best_first(promise * (uses >= Trying.least_uses)), count):
        if not tried[best]:
            yield Wording(_some_of(index, frames[cell == best]))


def _idioms(forecaster: Forecaster, role: int, frames: Ints, count: int) -> Iterator[Wording]:
    """A verb with a common noun that often goes with it, and is no filler itself."""
    model, index = forecaster.model, forecaster.model.corpus.index
    if forecaster.trials.tried_at[role].max(initial=0) * Trying.growth_to_try_again > index.size:
        return
    frames = frames[:: len(frames) // Trying.frames_for_idioms + 1]
    is_kin = forecaster.kinship.is_kin[index.trigger[frames], 0]
    fills = index.fills_of(frames[~index.is_noun[frames] & ~is_kin])
    phrases = index.fill_phrase[fills]
    is_plain = (index.name_class[phrases] == NOTHING) & ~index.unresolved[phrases]
    is_plain &= ~index.is_among(index.fill_slot[fills], ["subj", TIME])
    fills = fills[is_plain & ~model.roles.listed_words(index, phrases).any(axis=0)]
    frames, words = index.fill_frame[fills], index.head[index.fill_phrase[fills]]
    firsts, idiom = distinct_rows(index.trigger[frames], index.fill_slot[fills], words)
    uses = np.bincount(idiom)
    on_topic = np.bincount(idiom, model.relevance[index.frame_document[frames]]) / (uses + 2)
    closeness = uses / np.bincount(index.head)[words[firsts]]
    promise = on_topic * np.sqrt(closeness * uses) * (uses >= Trying.least_uses_of_an_idiom)
    for best in islice(best_first(promise), count):
        slot, word = index.texts([index.fill_slot[fills[firsts[best]]], words[firsts[best]]])
        if word.isalpha():
            yield Wording(_some_of(index, distinct(frames[idiom == best])), (slot, word))


def _some_of(index: CorpusIndex, frames: Ints) -> Ints:
    wanted = round(np.interp(len(frames), *Trying.sentences_by_uses))
    return draw(frames, index.frame_document[frames], wanted, random_for(0, "trials"))
