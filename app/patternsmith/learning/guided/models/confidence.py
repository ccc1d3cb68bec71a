"""Fit the weights of claims' evidence, from beliefs, self-training and the analyst's answers."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import expit

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.evidence import Evidence, Wording
from patternsmith.extraction.weighing import Weighing
from patternsmith.index.arrays import Floats, Ints, Sparse, distinct, numbered
from patternsmith.learning.guided.models.answers import Judged
from patternsmith.learning.guided.models.self_training import SelfTraining
from patternsmith.learning.guided.parameters import Believing
from patternsmith.learning.logistic import fit_with_prior

SPECIFICITY = "its source keeps to relevant sentences"


class Confidence:
    def __init__(
        self,
        claims: Claims,
        referents: Ints,
        relevance: Floats,
        specificity: Floats,
        beliefs: dict[str, float],
    ) -> None:
        """`referents` are all of the claims' documents'. `relevance` is by document, and
        `specificity` by nominator.
        """
        self._claims, self._specificity, self._beliefs = claims, specificity, beliefs
        wording = claims.facts.wording(referents)
        self._columns, columns = numbered(wording.indices)
        shape = len(referents), len(self._columns)
        wording = sparse.csr_array((wording.data, columns, wording.indptr), shape)
        places = self._places = np.searchsorted(referents, claims.referent)
        self._wording = wording[places]

        believed = expit(claims.evidence @ [beliefs[name] for name in Evidence])
        claimed = np.zeros((len(referents), len(claims.roles)), np.float32)
        claimed[places, claims.role] = believed * (claims.matches > 0)
        self._parts = claims.facts.part_of(self._columns)
        documents = claims.facts.index.phrase_document[referents]
        self._lessons = SelfTraining(wording, self._parts, claimed, relevance[documents])

    def features(self, rows: Ints) -> dict[str, Floats]:
        """The features of these claims whose weights are shared by all roles."""
        claims = self._claims
        return {
            **dict(zip(map(str, Evidence), claims.evidence[rows].T, strict=True)),
            SPECIFICITY: claims.sources[rows] @ self._specificity,
            **self._lessons.left_out(self._places[rows], claims.role[rows]),
        }

    def fit(self, judged: Judged) -> Weighing:
        """Each weight starts from its belief, or from 0, and the answers move it."""
        claims, rows = self._claims, judged.rows
        features, roles = self.features(rows), len(claims.roles)
        shared = [
            Believing.shared_spread if name in set(Evidence) else Believing.lesson_spread
            for name in features
        ]
        of_wording = np.array([Believing.wording_spreads[part] for part in Wording])[self._parts]
        blocks: list[tuple[Sparse, ArrayLike]] = [
            (sparse.csr_array(np.column_stack(list(features.values()))), shared),
            (self._by_role(sparse.csr_array(claims.evidence[rows]), rows), Believing.role_spread),
            (claims.sources[rows], Believing.source_spread),
            (self._by_role(self._wording[rows], rows), np.tile(of_wording, roles)),
        ]
        table = sparse.hstack([block for block, _ in blocks], format="csr")
        spread = np.concatenate([np.broadcast_to(s, block.shape[1]) for block, s in blocks])
        weights, seen = np.zeros(len(spread)), distinct(table.indices)
        weights[: len(features)] = [self._beliefs[name] for name in features]
        weights[seen] = fit_with_prior(
            table[:, seen],
            judged.right,
            weights[seen],
            spread[seen],
            slip=Believing.slip,
            importance=judged.weight,
            tolerance=1e-5,
        )
        ends = np.cumsum([block.shape[1] for block, _ in blocks])
        for_all, general, sources, wording = np.split(weights, ends[:-1])
        trust = dict(zip(features, for_all, strict=True))
        taught = sum(trust[name] * lesson for name, lesson in self._lessons.tables().items())
        return Weighing(
            claims,
            general.reshape(roles, -1) + for_all[: len(Evidence)],
            sources + trust[SPECIFICITY] * self._specificity,
            self._columns,
            wording.reshape(roles, -1) + taught,
        )

    def _by_role(self, features: Sparse, rows: Ints) -> Sparse:
        """The features of these claims, each moved into a set of columns for its role."""
        height, width = features.shape
        roles = np.repeat(self._claims.role[rows], np.diff(features.indptr))
        entries = features.data, features.indices + roles * width, features.indptr
        return sparse.csr_array(entries, shape=(height, width * len(self._claims.roles)))


def threshold_for(confidences: Floats, filled_share: float) -> float:
    """Half the best F that the confidences promise, which is the cut that maximises F.

    Where nearly every event fills the role, its best candidate is likelier than it looks alone.
    """
    ranked = np.sort(confidences)[::-1]
    kept = np.arange(1, len(ranked) + 1)
    best_f = (2 * np.cumsum(ranked) / (kept + ranked.sum() / Believing.reach)).max(initial=0)
    discount = np.interp(filled_share, *Believing.threshold_by_filled_share)
    return round(float(np.clip(best_f / 2, *Believing.threshold_range) * discount), 3)
