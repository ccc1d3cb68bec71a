"""A share with its confidence interval, from a sample of rows that each hold several answers.

The fillers of one row tend to be right or wrong together, so they count for less than as many
separate draws. This is the method of Korn and Graubard for survey proportions: the variance
between rows gives an effective sample size, and that gives a Clopper-Pearson interval.
"""

from collections.abc import Sequence

from patternsmith.patterns.pattern import Data

LEVEL = 0.9


class Estimate(Data):
    right: int
    judged: int
    share: float
    low: float
    high: float
    """With `low`, the 90% interval."""


def estimate(rows: Sequence[tuple[int, int]], drawn_share: float = 0.0) -> Estimate | None:
    """Each row gives how many of its answers are right, and how many it has.

    `drawn_share` is the part of all rows that was judged. If that is all, nothing is in doubt.
    """
    from scipy.special import betaincinv

    rows = [row for row in rows if row[1]]
    if not rows:
        return None
    right, judged = map(sum, zip(*rows, strict=True))
    share = low = high = right / judged
    if drawn_share < 1:
        size, tail = _effective_size(rows, share) / (1 - drawn_share), (1 - LEVEL) / 2
        hits, misses = size * share, size * (1 - share)
        low = float(betaincinv(hits, misses + 1, tail)) if right else 0.0
        high = float(betaincinv(hits + 1, misses, 1 - tail)) if right < judged else 1.0
    return Estimate(right=right, judged=judged, share=share, low=low, high=high)


def _effective_size(rows: Sequence[tuple[int, int]], share: float) -> float:
    """The number of independent answers that would be as informative as these."""
    judged = sum(count for _, count in rows)
    spread = sum((right - share * count) ** 2 for right, count in rows)
    if len(rows) == 1 or spread < 1e-9:
        # Rows that all agree show nothing of how their answers hang together: assume wholly.
        return judged**2 / sum(count**2 for _, count in rows)
    variance = spread / judged**2 * len(rows) / (len(rows) - 1)
    return min(share * (1 - share) / variance, judged)
