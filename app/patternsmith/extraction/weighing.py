"""Weigh each claim's evidence, and carry the weights to and from the names that a base uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.evidence import Evidence
from patternsmith.index.arrays import Floats, Ints, distinct, places_in

REASONS_KEPT = 5
# A base leaves out smaller weights than this, so that a person can read it.
LEAST_WEIGHT = 0.1


@dataclass(frozen=True)
class Weighing:
    """A logistic model over a table of claims. The weights are in log-odds."""

    claims: Claims
    general: Floats
    """Role by `Evidence`."""
    sources: Floats
    """By nominator."""
    columns: Ints
    """The columns of `PhraseFacts.wording` that have weights, in order. They hold the claims'."""
    wording: Floats
    """Role by those columns."""

    @classmethod
    def from_names(cls, claims: Claims, by_role: Sequence[dict[str, float]]) -> Self:
        def table(names: Sequence[str]) -> Floats:
            rows = [[weights.get(name, 0.0) for name in names] for weights in by_role]
            return np.array(rows, float).reshape(len(by_role), len(names))

        sources = [by_role[n.role].get(f"source: {n.name}", 0.0) for n in claims.nominators]
        columns = distinct(claims.wording.indices)
        wording = table([claims.facts.name_of(column) for column in columns.tolist()])
        return cls(claims, table(list(Evidence)), np.array(sources, float), columns, wording)

    def by_name(self, role: int, columns: Ints | None = None) -> dict[str, float]:
        """With `columns` of the wording, it leaves out the weights of all others."""
        claims, kept = self.claims, np.abs(self.wording[role]) >= LEAST_WEIGHT
        if columns is not None:
            kept &= np.isin(self.columns, columns)
        learned = {
            f"source: {nominator.name}": weight
            for nominator, weight in zip(claims.nominators, self.sources, strict=True)
            if nominator.role == role and abs(weight) >= LEAST_WEIGHT
        }
        names = map(claims.facts.name_of, self.columns[kept].tolist())
        learned.update(zip(names, self.wording[role, kept].tolist(), strict=True))
        weights = [*zip(Evidence, self.general[role], strict=True), *sorted(learned.items())]
        return {str(name): round(float(weight), 2) for name, weight in weights}

    @cached_property
    def log_odds(self) -> Floats:
        claims = self.claims
        general = (claims.evidence * self.general[claims.role]).sum(axis=1)
        rows, parts = self._wording_parts
        total: Floats = general + claims.sources @ self.sources
        return total + np.bincount(rows, parts, claims.count)

    def log_odds_if(self, rows: Ints, supposed: dict[Evidence, Floats | float]) -> Floats:
        """The log-odds that these claims would have if some of their evidence were otherwise."""
        log_odds, claims = self.log_odds[rows], self.claims
        for name, value in supposed.items():
            column = list(Evidence).index(name)
            log_odds += (value - claims.evidence[rows, column]) * self.general[
                claims.role[rows], column
            ]
        return log_odds

    def reasons(self, row: int) -> dict[str, float]:
        """What the weightiest pieces of a claim's evidence add to its log-odds."""
        claims = self.claims
        general = claims.evidence[row] * self.general[claims.role[row]]
        parts = dict(zip(map(str, Evidence), general.tolist(), strict=True))
        for at in range(*claims.sources.indptr[row : row + 2]):
            number = claims.sources.indices[at]
            name = f"source: {claims.nominators[number].name}"
            parts[name] = claims.sources.data[at] * self.sources[number]
        for at in range(*claims.wording.indptr[row : row + 2]):
            parts[claims.facts.name_of(claims.wording.indices[at])] = self._wording_parts[1][at]
        weightiest = sorted(parts, key=lambda name: -abs(parts[name]))[:REASONS_KEPT]
        return {name: round(float(parts[name]), 2) for name in weightiest}

    @cached_property
    def _wording_parts(self) -> tuple[Ints, Floats]:
        """For each stored value of the claims' `wording`, its row and what it adds."""
        wording = self.claims.wording
        rows = np.repeat(np.arange(self.claims.count), np.diff(wording.indptr))
        places = places_in(self.columns, wording.indices)
        return rows, wording.data * self.wording[self.claims.role[rows], places]
