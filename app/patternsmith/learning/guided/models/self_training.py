"""Self-training: what the patterns' claims say about the words and contexts that they hold."""

import numpy as np

from patternsmith.extraction.evidence import Wording
from patternsmith.index.arrays import Floats, Ints, Sparse
from patternsmith.learning.guided.parameters import Believing


def lessons_of_wording(
    wording: Sparse, parts: Ints, claimed: Floats, relevance: Floats
) -> dict[str, Floats]:
    """Each lesson by name, as a table of role by column of `wording`.

    The rows of the arguments are referents, and `claimed` has a column for each role.
    """
    sums = np.ascontiguousarray((wording.sign().T @ np.column_stack([relevance, claimed])).T)
    uses, claims = sums[0], sums[1:]
    usual, smoothing = Believing.usual_claim_rate, Believing.rate_smoothing
    known = uses >= Believing.least_uses
    rates = known * np.log((claims + smoothing * usual) / (uses + smoothing) / usual)
    others = claims.sum(axis=0) - claims
    odds = (claims + Believing.preference_smoothing) / (others + Believing.preference_smoothing)
    on_topic = (wording.sign().T @ (claimed * relevance[:, None])).T
    typical = (claimed.T @ relevance + 1)[:, None] / (claimed.sum(axis=0) + 1)[:, None]
    loyalty = np.log(
        (on_topic + Believing.topic_smoothing * typical)
        / (claims + Believing.topic_smoothing)
        / typical
    )
    is_word, is_context = parts == Wording.WORD, parts == Wording.CONTEXT
    return {
        "patterns often claim its word": rates * is_word,
        "patterns often claim its contexts": rates * is_context,
        "its wording keeps to relevant documents": loyalty * (is_word | is_context),
        "its contexts favour this role": np.log(odds).clip(-2, 2) * (known & is_context),
    }
