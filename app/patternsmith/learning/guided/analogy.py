"""What the mapped patterns say about other triggers, before the corpus can show their worth."""

from collections.abc import Iterator

import numpy as np

from patternsmith.index.arrays import Floats, Ints, row_max
from patternsmith.index.corpus_index import NOTHING
from patternsmith.learning.guided.candidates import Candidates
from patternsmith.learning.guided.roles import RoleModel
from patternsmith.learning.meanings import similarity_to_triggers

# The precision expected of a candidate, by its likeness to the mapped patterns.
PROMISE = ([0.6, 0.65, 0.9], [0.0, 0.3, 0.55])
# What is added to a trigger's similarity for its slot's telling, and for being mapped already.
TELLING_SLOT, SAME_TRIGGER = ([0.0, 0.03, 0.3], [-0.2, 0.0, 0.3]), 0.15
LEAST_TELLING = 0.15


class Analogy:
    def __init__(self, model: RoleModel) -> None:
        self._model, self._index = model, model.corpus.index
        self._slots: set[tuple[str, int]] = set()
        frames = {predicate: [np.zeros(0, int)] for predicate in model.state.predicates}
        triggers = []
        for approved, hits in model.approved:
            if (mapping := approved.mapping) and approved.tier != "secondary":
                frames.get(mapping.predicate, []).append(hits.frames)
                triggers.append(approved.pattern.trigger)
                roles = {slot: (mapping.predicate, role) for slot, role in mapping.roles.items()}
                self._slots |= {
                    (s, model.roles.index(r)) for s, r in roles.items() if r in model.roles
                }
        self._mapped_words = model.lexicon.members(*triggers).words
        self.similarity = {
            predicate: similarity_to_triggers(model.corpus, np.concatenate(some))
            for predicate, some in frames.items()
        }
        """For each predicate, how like each word is to the triggers that state it."""

    def promises(self, candidates: Candidates) -> tuple[Ints, Floats]:
        """The candidates like a mapped pattern, and the precision which that promises by role."""
        promise = np.zeros((len(candidates.slot), len(self._model.roles)), np.float32)
        for role, rows, telling in self._alike(candidates):
            triggers = candidates.trigger[rows]
            likeness = self.similarity[self._model.roles[role][0]][triggers]
            likeness += np.interp(telling, *TELLING_SLOT)
            likeness += SAME_TRIGGER * self._index.is_among(triggers, self._mapped_words)
            promise[rows, role] = np.interp(likeness, *PROMISE)
        rows = np.flatnonzero(row_max(promise))
        return rows, promise[rows]

    def telling_shares(self, blocks: list[Candidates]) -> Floats:
        """For each word, the share of its frames that have a telling slot."""
        counts = np.zeros(len(self._index.vocabulary))
        for candidates in blocks:
            for _, rows, telling in self._alike(candidates):
                if telling >= LEAST_TELLING:
                    np.maximum.at(counts, candidates.trigger[rows], candidates.filler_counts[rows])
        shares: Floats = counts / (self._index.frame_counts + 5)
        return shares

    def _alike(self, candidates: Candidates) -> Iterator[tuple[int, Ints, float]]:
        """For each mapped slot: its role, the candidates with a class of that role in that slot,
        and how telling that is. "As Post" goes mostly with mapped triggers; "Person" as subject
        goes with any.
        """
        for slot, role in sorted(self._slots):
            predicate, name = self._model.roles[role]
            hints = self._model.state.predicates[predicate][name]
            listed = [*self._index.numbers(hints), *[NOTHING] * (candidates.default_value in hints)]
            if candidates.distinct_values.isdisjoint(listed):
                continue
            rows = np.flatnonzero(candidates.slot == self._index.number(slot))
            rows = rows[
                np.isin(candidates.value[rows], listed) & (candidates.trigger[rows] != NOTHING)
            ]
            counts = candidates.filler_counts[rows]
            mapped = self._index.is_among(candidates.trigger[rows], self._mapped_words)
            yield role, rows, float(counts @ mapped / (counts.sum() + 1))
