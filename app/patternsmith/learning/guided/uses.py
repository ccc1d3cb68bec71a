"""Self-training: what the patterns' claims say about the words or contexts that they hold."""

import numpy as np

from patternsmith.index.arrays import Floats, Sparse

USUAL_RATE, RATE_SMOOTHING, LEAST_USES = 0.15, 4.0, 3


class Uses:
    """The lessons run over the roles and, within each, over the features."""

    def __init__(self, features: Sparse, claimed: Floats, relevance: Floats) -> None:
        """The rows are referents. `claimed` has a column for each role."""
        sums = np.ascontiguousarray((features.T @ np.column_stack([relevance, claimed])).T)
        self._uses, self._claims = sums[0], sums[1:]

    def rates(self) -> Floats:
        """The log of how much more often than usual patterns claim a feature for a role."""
        rates = (self._claims + RATE_SMOOTHING * USUAL_RATE) / (self._uses + RATE_SMOOTHING)
        return self._where_known(np.log(rates / USUAL_RATE))

    def preferences(self) -> Floats:
        """The log-odds that a claim with a feature is for this role."""
        odds = (self._claims + 0.7) / (self._claims.sum(axis=0) - self._claims + 0.7)
        return self._where_known(np.log(odds).clip(-2, 2))

    def _where_known(self, lessons: Floats) -> Floats:
        known: Floats = (lessons * (self._uses >= LEAST_USES)).ravel()
        return known
