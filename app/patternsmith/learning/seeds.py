"""Patterns to start from: those near one that matches nothing, and those that keywords suggest."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from patternsmith.index.arrays import Ints, distinct_rows
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.meanings import EMPTY_VERBS, similarity_to
from patternsmith.patterns.frames import NAMES
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Pattern

SIMILAR_TRIGGERS = 6
LEAST_LIKENESS = 0.3
PER_KEYWORD = 4
# A slot is given a class when this share of its fillers have it.
TELLING_SHARE = 0.15
MAIN_SLOTS = {"verb": ("obj", "subj"), "noun": ("of", "poss")}


class Offer(NamedTuple):
    pattern: Pattern
    hits: Hits


def nearest_matching(corpus: Corpus, pattern: Pattern, lexicon: Lexicon, count: int) -> list[Offer]:
    """Patterns that do match, those that differ least first."""
    variants = _variants(corpus, pattern, lexicon)
    return list(islice(_matching(corpus, variants, lexicon), count))


def from_keywords(corpus: Corpus, lemmas: Collection[str], lexicon: Lexicon) -> list[Offer]:
    """For each keyword, its commonest uses as a trigger and as the filler of a verb's slot."""
    offers: dict[str, Offer] = {}
    for lemma in lemmas:
        patterns = [*_as_trigger(corpus, lemma, lexicon), *_as_filler(corpus, lemma)]
        found = sorted(_matching(corpus, patterns, lexicon), key=_worth)
        offers |= {offer.pattern.key: offer for offer in found[:PER_KEYWORD]}
    return sorted(offers.values(), key=_worth)


def _worth(offer: Offer) -> tuple[float, str]:
    """Verbs state events more surely than nouns do, and a class makes a seed more precise."""
    precise = any(value != ANYTHING for value in offer.pattern.slots.values())
    weight = (2 if offer.pattern.verb else 1) * (4 if precise else 1)
    return -weight * len(offer.hits.stories), offer.pattern.key


def _matching(corpus: Corpus, patterns: Iterable[Pattern], lexicon: Lexicon) -> Iterator[Offer]:
    seen = set()
    for pattern in patterns:
        if pattern.key not in seen and len((hits := corpus.hits(pattern, lexicon)).frames):
            seen.add(pattern.key)
            yield Offer(pattern, hits)


def _variants(corpus: Corpus, pattern: Pattern, lexicon: Lexicon) -> Iterator[Pattern]:
    pos, trigger, slots = pattern.pos, pattern.trigger, pattern.slots
    yield Pattern.on(pos, trigger, slots)
    for slot in slots:
        others = {name: value for name, value in slots.items() if name != slot}
        hits = corpus.hits(Pattern.on(pos, trigger, others), lexicon)
        usual = _usual_class(corpus, hits, slot)
        yield Pattern.on(pos, trigger, slots | {slot: usual})
        yield Pattern.on(pos, trigger, others)
    words = sorted(lexicon.members(trigger).words - {ANYTHING})
    if words:
        yield Pattern.on(pos, trigger, {})
        yield Pattern.on("noun" if pattern.verb else "verb", trigger, {})
    related = _related_triggers(corpus, words)
    yield from (Pattern.on(pos, word, slots) for word in related)
    yield from (Pattern.on(pos, word, {}) for word in related)


def _related_triggers(corpus: Corpus, words: list[str]) -> list[str]:
    """Other spellings of words that the corpus lacks, then words of like meaning."""
    index = corpus.index
    used = np.flatnonzero(np.bincount(index.trigger, minlength=1) > 1)
    unknown = [word for word in words if index.number(word) not in used]
    spelt = [
        close
        for word in unknown
        for close in difflib.get_close_matches(word, index.texts(used), n=2, cutoff=0.75)
    ]
    likeness = similarity_to(corpus, words, "trigger")[used]
    likest = np.argsort(-likeness.round(5), kind="stable")[: SIMILAR_TRIGGERS + len(words)]
    similar = index.texts(used[likest[likeness[likest] >= LEAST_LIKENESS]])
    return [word for word in spelt + similar if word not in words]


def _usual_class(corpus: Corpus, hits: Hits, slot: str) -> str:
    index = corpus.index
    names = Counter(index.texts(index.name_class[index.fill_phrase[index.fills_in(hits, slot)]]))
    best = max(NAMES, key=lambda name: names[name])
    return best if names[best] and names[best] >= TELLING_SHARE * names.total() else ANYTHING


def _as_trigger(corpus: Corpus, lemma: str, lexicon: Lexicon) -> Iterator[Pattern]:
    for pos in ("verb", "noun"):
        hits = corpus.hits(Pattern.on(pos, lemma, {}), lexicon)
        filled = {slot: len(corpus.index.fills_in(hits, slot)) for slot in MAIN_SLOTS[pos]}
        first, second = MAIN_SLOTS[pos]
        slot = first if 3 * filled[first] >= filled[second] else second
        yield Pattern.on(pos, lemma, {slot: _usual_class(corpus, hits, slot)})


def _as_filler(corpus: Corpus, lemma: str) -> Iterator[Pattern]:
    index = corpus.index
    fills = np.flatnonzero(index.head[index.fill_phrase] == index.number(lemma))
    frames = index.fill_frame[fills]
    dull = np.append(index.numbers(EMPTY_VERBS), NOTHING)
    fills = fills[~index.is_noun[frames] & ~np.isin(index.trigger[frames], dull)]
    triggers: Ints = index.trigger[index.fill_frame[fills]]
    firsts, places = distinct_rows(triggers, index.fill_slot[fills])
    counts = np.bincount(places)
    for place in np.argsort(-counts, kind="stable")[:PER_KEYWORD]:
        trigger, slot = index.texts(
            [triggers[firsts[place]], index.fill_slot[fills[firsts[place]]]]
        )
        if counts[place] > 1:
            yield Pattern.on("verb", trigger, {slot: lemma})
