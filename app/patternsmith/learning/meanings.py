"""Likeness of meaning, from the parser's word vectors and from how the corpus uses each word.

The default parser's vectors are coarse (dozens of words share one), so use weighs more.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from patternsmith.index.arrays import Flags, Floats, Ints, best_first, distinct_rows, is_in
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.corpus import Corpus
from patternsmith.patterns.frames import SELF

Use = Literal["filler", "trigger"]

LARGEST_VOCABULARY = 8000
MOST_FILLS = 1_500_000
DIMENSIONS = 64
VECTOR_SHARE = 0.35
# A word seen this often has half its use's weight; a rarer one leans on its vector.
HALF_KNOWN = 6
NEAREST = 2
LISTS_KEPT = 200
# So that "Ruiz's resignation" and "Ruiz resigned" are the same use.
NOUN_SLOTS_AS_VERB_SLOTS = {"poss": "subj", "of": "obj"}
# These say that something was told or is so, whatever it is.
_EMPTY_VERBS = "add announce be believe confirm do have identify include know say state tell"
EMPTY_VERBS = _EMPTY_VERBS.split()
# A noun names an event if the verb with its stem has this share of the noun's uses.
LEAST_VERB_SHARE, STEM_LENGTH = 0.15, 5
NOUN_ENDINGS = ("al", "ation", "ition", "sition", "ion", "tion", "ment", "ing", "ure")
# An ending can take the place of so many of the verb's letters, if more than so many are left.
MOST_CLIPPED, LEAST_STEM = 2, 3


@dataclass(frozen=True)
class Space:
    words: Ints
    places: Floats
    """Each word's use beside its vector, scaled so that the product of two rows is a likeness."""


def similarity_to(
    corpus: Corpus, members: Collection[str], use: Use = "filler", nearest: int = NEAREST
) -> Floats:
    """For each word of the vocabulary, its mean likeness to the nearest members, up to 1."""

    def compute() -> Floats:
        space, similarity = (
            _space_of(corpus, use),
            np.zeros(len(corpus.index.vocabulary), np.float32),
        )
        if members and len(space.words):
            likeness = space.places @ _places_of(corpus, space, sorted(members)).T
            similarity[space.words] = np.sort(likeness, axis=1)[:, -nearest:].mean(axis=1)
        similarity[corpus.index.numbers(members)] = 1
        return similarity

    return corpus.remember(
        "similarity", (frozenset(members), use, nearest), compute, keep=LISTS_KEPT
    )


def similarity_to_triggers(corpus: Corpus, frames: Ints) -> Floats:
    """For each word, its likeness to the frames' triggers as a whole.

    A trigger counts by how often it matched, so that a sense which never does has little pull.
    """
    space, similarity = (
        _space_of(corpus, "trigger"),
        np.zeros(len(corpus.index.vocabulary), np.float32),
    )
    triggers, counts = np.unique(corpus.index.trigger[frames], return_counts=True)
    known = is_in(triggers, space.words)
    centre = np.sqrt(counts[known]) @ space.places[np.searchsorted(space.words, triggers[known])]
    similarity[space.words] = space.places @ (centre / (np.linalg.norm(centre) or 1)).astype(
        np.float32
    )
    return similarity


def forms_of(index: CorpusIndex, words: Collection[str]) -> Ints:
    """The words, with the nouns that are made from them: "resignation", "acquisition"."""
    verbs = [word.partition(" ")[0] for word in words]
    stems = {verb[: len(verb) - clipped] for verb in verbs for clipped in range(MOST_CLIPPED + 1)}
    stems = {stem for stem in stems if len(stem) > LEAST_STEM} | {v + v[-1] for v in verbs}
    return index.numbers(
        [*words, *(stem + end for stem in {*stems, *verbs} for end in NOUN_ENDINGS)]
    )


def event_nouns(corpus: Corpus) -> Flags:
    """By word: whether the corpus has a verb with its stem, as for "resignation" and not "wife"."""

    def compute() -> Flags:
        index = corpus.index
        stems = np.unique([word[:STEM_LENGTH] for word in index.vocabulary], return_inverse=True)[1]
        as_verb = np.bincount(stems[index.trigger[~index.is_noun]], minlength=len(stems))[stems]
        has_verb: Flags = as_verb > LEAST_VERB_SHARE * index.frame_counts
        return has_verb

    return corpus.remember("event nouns", None, compute)


def suggest_members(corpus: Corpus, members: Collection[str], count: int) -> list[str]:
    """The corpus's words that are most like a class's members, and not yet among them."""
    index, numbers = corpus.index, corpus.index.numbers(members)
    as_verb = np.isin(index.trigger[~index.is_noun], numbers).sum()
    use: Use = "trigger" if as_verb > np.isin(index.head, numbers).sum() else "filler"
    similarity = similarity_to(corpus, members, use).copy()
    similarity[numbers] = 0
    return index.texts(list(best_first(similarity))[:count])


def _space_of(corpus: Corpus, use: Use) -> Space:
    return corpus.remember(f"{use} space", None, lambda: _build_space(corpus, use))


def _places_of(corpus: Corpus, space: Space, words: list[str]) -> Floats:
    """A word that the corpus lacks has its vector alone."""
    numbers = np.array([corpus.index.number(word) for word in words])
    seen = is_in(numbers, space.words)
    places = np.zeros((len(words), space.places.shape[1]), np.float32)
    places[seen] = space.places[np.searchsorted(space.words, numbers[seen])]
    if not seen.all():
        vectors = corpus.vectors(
            [word for word, known in zip(words, seen, strict=True) if not known]
        )
        places[~seen, -vectors.shape[1] :] = VECTOR_SHARE**0.5 * vectors
    return places


def _build_space(corpus: Corpus, use: Use) -> Space:
    words, contexts = _occurrences(corpus.index, use)
    counts = np.bincount(words, minlength=1)
    counts[NOTHING] = 0
    commonest = np.argsort(-counts, kind="stable")[:LARGEST_VOCABULARY]
    kept = np.sort(commonest[counts[commonest] > 0])
    usable = np.isin(words, kept) & (np.bincount(contexts)[contexts] > 1)
    by_use = _embed(np.searchsorted(kept, words[usable]), contexts[usable], len(kept))
    by_use *= np.sqrt(counts[kept] / (counts[kept] + HALF_KNOWN))[:, None]
    by_vector = corpus.vectors(corpus.index.texts(kept))
    use_share = 1 - VECTOR_SHARE * by_vector.any()
    return Space(kept, np.hstack([float(use_share) ** 0.5 * by_use, VECTOR_SHARE**0.5 * by_vector]))


def _occurrences(index: CorpusIndex, use: Use) -> tuple[Ints, Ints]:
    """Each word with a context of it: a filler's trigger and slot, a trigger's slot and filler."""
    fills = np.flatnonzero(index.fill_slot[:MOST_FILLS] != index.number(SELF))
    fills = fills[~index.unresolved[index.fill_phrase[fills]]]
    frames, phrases, slots = (
        index.fill_frame[fills],
        index.fill_phrase[fills],
        index.fill_slot[fills],
    )
    triggers, heads, classes = index.trigger[frames], index.head[phrases], index.name_class[phrases]
    kinds = np.where(classes == NOTHING, heads, classes)
    if use == "filler":
        # A noun is also known by what is attached to it.
        own = index.is_noun[frames]
        words = np.concatenate([heads, triggers[own]])
        sides = np.repeat([0, 1], [len(heads), own.sum()])
        others = np.concatenate([triggers, kinds[own]])
        return words, distinct_rows(sides, others, np.concatenate([slots, slots[own]]))[1]
    for noun_slot, verb_slot in NOUN_SLOTS_AS_VERB_SLOTS.items():
        renamed = index.is_noun[frames] & (slots == index.number(noun_slot))
        slots = np.where(renamed, max(index.number(verb_slot), NOTHING), slots)
    return triggers, distinct_rows(slots, kinds)[1]


def _embed(rows: Ints, contexts: Ints, word_count: int) -> Floats:
    """Unit rows from the positive pointwise mutual information of words and contexts."""
    if not len(rows):
        return np.zeros((word_count, 1), np.float32)
    columns = np.unique(contexts, return_inverse=True)[1]
    shape = (word_count, int(columns.max()) + 1)
    counts = sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape).tocoo()
    of_context = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * of_context[counts.col] / of_context.sum()
    counts.data = np.log(counts.data / expected).clip(0) * np.log1p(counts.data)
    unit = normalize(counts.tocsr())
    left, strengths, _ = randomized_svd(unit, min(DIMENSIONS, *shape), n_iter=3, random_state=0)
    embedded: Floats = normalize(left * np.sqrt(strengths)).astype(np.float32)
    return embedded
