"""Self-training: what the patterns' claims say about the words and contexts that they hold."""

from typing import NamedTuple

import numpy as np

from patternsmith.extraction.evidence import Wording
from patternsmith.index.arrays import Floats, Ints, Sparse
from patternsmith.learning.guided.parameters import Believing


class _Counts(NamedTuple):
    """Sums over the referents that have some wording, for one role."""

    uses: Floats
    claims: Floats
    claims_for_any_role: Floats


class SelfTraining:
    def __init__(self, wording: Sparse, parts: Ints, claimed: Floats, relevance: Floats) -> None:
        """The rows of the arguments are referents, and `claimed` has a column for each role."""
        self._wording, self._parts = wording, parts
        self._own = _Counts(relevance[:, None], claimed, claimed.sum(axis=1)[:, None])
        sums = (wording.sign().T @ np.column_stack([relevance, claimed]).astype(np.float32)).T
        uses, claims = sums[0], sums[1:]
        self._sums = _Counts(*np.broadcast_arrays(uses, claims, claims.sum(axis=0)))

    def tables(self) -> dict[str, Floats]:
        """Each lesson by name, as a table of role by column of the wording."""
        return _lessons(self._sums, self._parts)

    def left_out(self, referents: Ints, roles: Ints) -> dict[str, Floats]:
        """Each lesson's score for these claims, had they taught nothing. New text has not."""
        wording = self._wording[referents]
        rows = np.repeat(np.arange(len(referents)), np.diff(wording.indptr))
        role, referent = roles[rows], referents[rows]
        shape = self._own.claims.shape
        others = _Counts(
            *(
                (total[role, wording.indices] - np.broadcast_to(own, shape)[referent, role]).clip(0)
                for total, own in zip(self._sums, self._own, strict=True)
            )
        )
        lessons = _lessons(others, self._parts[wording.indices])
        return {
            name: np.bincount(rows, wording.data * lesson, len(referents)).astype(float)
            for name, lesson in lessons.items()
        }


def _lessons(counts: _Counts, parts: Ints) -> dict[str, Floats]:
    uses, claims, for_any_role = counts
    is_word, is_context = parts == Wording.WORD, parts == Wording.CONTEXT
    known = uses >= Believing.least_uses

    usual, smoothing = Believing.usual_claim_rate, Believing.rate_smoothing
    rates = known * np.log((claims + smoothing * usual) / (uses + smoothing) / usual)
    smoothing = Believing.preference_smoothing
    odds = (claims + smoothing) / ((for_any_role - claims).clip(0) + smoothing)
    return {
        "patterns often claim its word": rates * is_word,
        "patterns often claim its contexts": rates * is_context,
        "its contexts favour this role": np.log(odds).clip(-2, 2) * (known & is_context),
    }
