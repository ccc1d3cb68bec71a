"""Guided candidates in order of what they should add: to the roles, or to the documents."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.special import bdtrc

from patternsmith.index.arrays import Flags, Floats, Ints, best_first, is_in, row_max
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.guided.parameters import Proposing
from patternsmith.learning.guided.ranking.candidates import Candidates
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.base import Tier


@dataclass(frozen=True)
class Ranked:
    """Some rows of one set of candidates, with their figures. `gain` sets the order."""

    candidates: Candidates
    rows: Ints
    scores: dict[str, Floats]
    tier: Tier | None = None
    gains_by_role: Floats | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """One ranked candidate."""

    ranked: Ranked
    place: int
    trigger: int
    is_noun: bool
    stories: int
    gain: float
    precision: float

    def proposal(self, index: CorpusIndex) -> Proposal:
        scores = {name: float(values[self.place]) for name, values in self.ranked.scores.items()}
        pattern = self.ranked.candidates.pattern(self.ranked.rows[self.place], index)
        return Proposal(pattern, scores, tier=self.ranked.tier)

    @property
    def role(self) -> int | None:
        """The role that the anchor slot is expected to fill."""
        gains = self.ranked.gains_by_role
        return None if gains is None else int(gains[self.place].argmax())

    def may_replace(self, best: "Row") -> bool:
        """Whether this is a wider candidate on the same trigger that does about as well."""
        return (
            (self.trigger, self.is_noun) == (best.trigger, best.is_noun)
            and self.trigger != NOTHING
            and self.stories > best.stories
            and self.gain >= Proposing.wider_gain * best.gain
            and self.precision >= Proposing.wider_precision * best.precision
        )


def in_order(rankings: list[Ranked], count: int) -> list[Row]:
    """The best `count` of all the rankings."""
    gain, precision = (
        np.concatenate([r.scores[name] for r in rankings]) for name in ("gain", "precision")
    )
    best = np.fromiter(islice(best_first(gain), count), int)
    firsts = np.cumsum([0, *(len(ranked.rows) for ranked in rankings)])
    blocks = np.searchsorted(firsts, best, side="right") - 1
    columns = (
        blocks,
        best - firsts[blocks],
        np.concatenate([r.candidates.trigger[r.rows] for r in rankings])[best],
        np.concatenate([r.candidates.is_noun[r.rows] for r in rankings])[best],
        np.concatenate([np.diff(r.candidates.stories.indptr)[r.rows] for r in rankings])[best],
        gain[best],
        precision[best],
    )
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return [Row(rankings[block], *figures) for block, *figures in rows]


def rank_for_documents(
    candidates: Candidates, relevance: Floats, covered: Flags, trust: Floats
) -> Ranked:
    """Smoothed precision, and the log of the relevant mass that is not yet covered.

    `relevance` has the rivals' already taken off. `trust` is by trigger word and part of speech.
    """
    sums = candidates.stories @ np.column_stack([relevance, relevance * ~covered, ~covered])
    rows = np.flatnonzero((sums[:, 0] >= 1) & (sums[:, 2] > 0))
    (support, new, uncovered), sizes = sums[rows].T, np.diff(candidates.stories.indptr)[rows]
    precision = (support + 0.5) / (sizes + 1.5)
    # Its record on covered documents speaks a little for those that it would add.
    new = new.clip(0) + 0.1 * precision * (uncovered - new)
    new_precision = (new + 0.5) / (uncovered + 1.5)
    # The chance that at least eight of ten examples are relevant.
    accepted = bdtrc(7, 10, np.sqrt(precision * new_precision).clip(0, 1))
    gain = accepted * np.log1p(new) * candidates.discount * trust[candidates.triggers_of(rows)]
    scores = {"gain": gain, "precision": precision, "precision of new": new_precision, "new": new}
    return Ranked(candidates, rows, scores)


def rank_for_roles(blocks: list[Candidates], forecaster: Forecaster, trust: Floats) -> list[Ranked]:
    """The anchor slot's expected gain, and a share of that of the trigger's other slots.

    The first block holds the candidates that take anything in their slot.
    """
    rankings: list[Ranked] = []
    by_block = [_by_anchor(block, forecaster) for block in blocks]
    for of_tier in zip(*by_block, strict=True):
        unconstrained, its_counts = of_tier[0]
        triggers = blocks[0].triggers_of(unconstrained.rows)
        whole_gain, most_fillers = np.zeros(trust.shape), np.ones(trust.shape)
        np.add.at(whole_gain, triggers, unconstrained.scores["gain"])
        np.maximum.at(most_fillers, triggers, its_counts)
        for ranked, counts in of_tier:
            triggers, gain = ranked.candidates.triggers_of(ranked.rows), ranked.scores["gain"]
            share = np.minimum(counts / most_fillers[triggers], 1) * ranked.scores["precision"]
            gain += (
                Proposing.other_slots_share
                * share
                * np.maximum(whole_gain[triggers] - gain, 0)
                * (gain > 0)
            )
            has_trigger = ranked.candidates.trigger[ranked.rows] != NOTHING
            gain *= ranked.candidates.discount * trust[triggers]
            gain *= Proposing.secondary_discount if ranked.tier else has_trigger
            rankings.append(ranked)
    return rankings


def _by_anchor(candidates: Candidates, forecaster: Forecaster) -> list[tuple[Ranked, Floats]]:
    """The candidates as primary and as secondary patterns, each with their counts of fillers."""
    inside, outside = (
        candidates.fillers[phrases].T @ tallies for phrases, tallies in forecaster.regions
    )
    analogous, analogy = forecaster.analogy.promises(candidates)
    sizes = np.diff(candidates.stories.indptr)
    holds_everywhere = (
        candidates.stories @ forecaster.model.relevance >= Proposing.primary_relevance * sizes
    )

    def rank(
        tier: Tier | None, tallies: Floats, counts: Floats, allowed: Flags
    ) -> tuple[Ranked, Floats]:
        rows = np.flatnonzero(allowed & (counts >= 2))
        floor = np.zeros((len(rows), analogy.shape[1]))
        floor[is_in(rows, analogous)] = analogy[is_in(analogous, rows)]
        forecast = forecaster.forecast(tallies[rows], counts[rows], candidates.trigger[rows], floor)
        scores = {"gain": row_max(forecast.gain), "precision": row_max(forecast.precision)}
        return Ranked(candidates, rows, scores, tier, forecast.gain), counts[rows]

    everywhere = inside + outside
    primary = forecaster.is_promising(everywhere) & holds_everywhere
    primary[analogous] = True
    return [
        rank(None, everywhere, candidates.filler_counts.astype(float), primary),
        rank("secondary", inside, inside[:, -1], forecaster.is_promising(inside)),
    ]
