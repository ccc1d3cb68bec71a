"""What the mapped patterns say about other triggers, before the corpus can show their worth."""

from collections.abc import Iterator

import numpy as np

from patternsmith.index.arrays import Floats, Ints, is_in, row_max
from patternsmith.index.corpus_index import NOTHING
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Forecasting, Trying
from patternsmith.learning.guided.ranking.candidates import Candidates
from patternsmith.learning.guided.ranking.tried import Trials
from patternsmith.learning.meanings import similarity_to_triggers
from patternsmith.patterns.pattern import ANYTHING


class Analogy:
    def __init__(self, model: RoleModel, trials: Trials) -> None:
        self._model, self._index, self._trials = model, model.corpus.index, trials
        self._slots: set[tuple[str, int]] = set()
        self._alike_by_block: dict[Candidates, list[tuple[int, Ints, float]]] = {}
        frames = {predicate: [np.zeros(0, int)] for predicate in model.state.predicates}
        triggers = []
        for approved, hits in model.approved:
            is_telling = approved.tier != "secondary" and not approved.idiom_word
            if (mapping := approved.mapping) and is_telling:
                for predicate in mapping.predicates:
                    frames[predicate].append(hits.frames)
                triggers.append(approved.pattern.trigger)
                self._slots |= {(a.slot, model.roles.number(a)) for a in mapping.assignments}
        self._is_mapped = np.zeros(len(self._index.vocabulary), bool)
        self._is_mapped[self._index.numbers(model.roles.lexicon.members(*triggers).words)] = True
        self.similarity = {
            predicate: similarity_to_triggers(model.corpus, np.concatenate(some))
            for predicate, some in frames.items()
        }
        """For each predicate, how like each word is to the triggers that state it."""

    def promises(self, candidates: Candidates) -> tuple[Ints, Floats]:
        """The candidates like a mapped pattern, and the precision which that promises by role."""
        promise = np.zeros((len(candidates.slot), len(self._model.roles)), np.float32)
        for role, rows, distinctiveness in self._alike(candidates):
            triggers = candidates.trigger[rows]
            likeness = self.similarity[self._model.roles.names[role][0]][triggers]
            likeness += np.interp(distinctiveness, *Forecasting.likeness_by_distinctiveness)
            likeness += Forecasting.likeness_of_a_mapped_trigger * self._is_mapped[triggers]
            promise[rows, role] = np.interp(likeness, *Forecasting.promise_by_likeness)
            cells = role, *candidates.triggers_of(rows)
            doubted = self._trials.share[cells] < Trying.doubtful_share
            promise[rows[doubted & self._trials.was_tried[cells]], role] *= Trying.doubted_likeness
        for role, rows, shares in self.vouched_for(candidates):
            promise[rows, role] = np.maximum(promise[rows, role], shares)
        rows = np.flatnonzero(row_max(promise))
        return rows, promise[rows]

    def vouched_for(self, candidates: Candidates) -> Iterator[tuple[int, Ints, Floats]]:
        """For each role, the candidates of its kind whose slot the reader answers with."""
        for role, is_promising in self._trials.promising.items():
            rows = np.flatnonzero(is_promising.take(candidates.trigger))
            rows = rows[np.isin(candidates.value[rows], self._listed(role, candidates))]
            shares = self._trials.share_of(role, candidates, rows)
            # A related trigger may still fill other roles, but only a synonym gives the party.
            if self._model.roles.required[role]:
                shares = (shares * self._trials.weight[candidates.triggers_of(rows)]).clip(max=1)
            yield role, rows, shares

    def _listed(self, role: int, candidates: Candidates) -> list[int]:
        """The values of those candidates whose slot takes one of the role's classes."""
        predicate, name = self._model.roles.names[role]
        hints = self._model.state.predicates[predicate][name]
        is_own = candidates.default_value in (hints or [ANYTHING])
        return [*self._index.numbers(hints), *[NOTHING] * is_own]

    def distinctive_shares(self, blocks: list[Candidates]) -> Floats:
        """For each word, the share of its frames that have a distinctive slot."""
        counts = np.zeros(len(self._index.vocabulary), int)
        for candidates in blocks:
            for _, rows, distinctiveness in self._alike(candidates):
                if distinctiveness >= Forecasting.least_distinctiveness:
                    np.maximum.at(counts, candidates.trigger[rows], candidates.filler_counts[rows])
        shares: Floats = counts / (self._index.frame_counts + 5)
        return shares

    def _alike(self, candidates: Candidates) -> list[tuple[int, Ints, float]]:
        if candidates not in self._alike_by_block:
            self._alike_by_block[candidates] = list(self._find_alike(candidates))
        return self._alike_by_block[candidates]

    def _find_alike(self, candidates: Candidates) -> Iterator[tuple[int, Ints, float]]:
        """For each mapped slot: its role, the candidates with a class of that role in that slot,
        and how distinctive that is. "As Post" goes mostly with mapped triggers; "Person" as subject
        goes with any.
        """
        by_role = [self._listed(role, candidates) for role in range(len(self._model.roles))]
        for slot, role in sorted(self._slots):
            listed = by_role[role]
            if candidates.distinct_values.isdisjoint(listed):
                continue
            rows = candidates.with_slot(self._index.number(slot))
            is_listed = is_in(candidates.value[rows], np.sort(listed))
            rows = rows[is_listed & (candidates.trigger[rows] != NOTHING)]
            counts = candidates.filler_counts[rows]
            mapped = self._is_mapped[candidates.trigger[rows]]
            yield role, rows, float(counts @ mapped / (counts.sum() + 1))
