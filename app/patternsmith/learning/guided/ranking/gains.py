"""Guided candidates in order of what they should add: to the roles, or to the documents."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints, best_first, places_in, row_max
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.guided.parameters import Forecasting, Proposing, Stating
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
    def cell(self) -> tuple[int, int]:
        """Its place in a table by trigger."""
        return self.trigger, int(self.is_noun)

    @property
    def slot(self) -> int:
        return int(self.ranked.candidates.slot[self.ranked.rows[self.place]])

    @property
    def role(self) -> int | None:
        """The role that the anchor slot is expected to fill."""
        gains = self.ranked.gains_by_role
        return None if gains is None else int(gains[self.place].argmax())


class Ranking:
    """All the ranked candidates, side by side."""

    def __init__(self, parts: list[Ranked]) -> None:
        self._parts, self._firsts = parts, np.cumsum([0, *(len(part.rows) for part in parts)])
        self._trigger = np.concatenate([r.candidates.trigger[r.rows] for r in parts])
        self._is_noun = np.concatenate([r.candidates.is_noun[r.rows] for r in parts])
        self._stories = np.concatenate([r.candidates.story_counts[r.rows] for r in parts])
        self._gain = np.concatenate([r.scores["gain"] for r in parts])

    def best(self, count: int) -> Iterator[Row]:
        return map(self._row, islice(best_first(self._gain), count))

    def wider_than(self, row: Row) -> list[Row]:
        """Those on its trigger that match at least as many stories, the widest first."""
        same = (self._trigger == row.trigger) & (self._is_noun == row.is_noun) & (self._gain > 0)
        rows = map(self._row, np.flatnonzero(same & (self._stories >= row.stories)).tolist())
        # A primary pattern does not give way to one that needs a relevant sentence.
        allowed = (other for other in rows if row.ranked.tier or not other.ranked.tier)
        return sorted(allowed, key=lambda other: (-other.stories, bool(other.ranked.tier)))

    def _row(self, at: int) -> Row:
        part = int(np.searchsorted(self._firsts, at, side="right")) - 1
        ranked, place = self._parts[part], at - int(self._firsts[part])
        return Row(
            ranked,
            place,
            int(self._trigger[at]),
            bool(self._is_noun[at]),
            int(self._stories[at]),
            float(self._gain[at]),
            float(ranked.scores["precision"][place]),
        )


def rank_for_documents(
    candidates: Candidates, relevance: Floats, covered: Flags, trust: Floats
) -> Ranked:
    """Smoothed precision, and the log of the relevant mass that is not yet covered.

    `relevance` has the rivals' already taken off. `trust` is by trigger word and part of speech.
    """
    sums = candidates.stories @ np.column_stack([relevance, relevance * ~covered, ~covered])
    rows = np.flatnonzero((sums[:, 0] >= 1) & (sums[:, 2] > 0))
    (support, new, uncovered), sizes = sums[rows].T, candidates.story_counts[rows]
    precision = (support + 0.5) / (sizes + 1.5)
    # Its record on covered documents speaks a little for those that it would add.
    new = new.clip(0) + 0.1 * precision * (uncovered - new)
    new_precision = (new + 0.5) / (uncovered + 1.5)
    purity = np.sqrt(precision * new_precision).clip(0, 1) ** Proposing.purity_power
    gain = purity * np.log1p(new) * candidates.discount * trust[candidates.triggers_of(rows)]
    scores = {"gain": gain, "precision": precision, "precision of new": new_precision, "new": new}
    return Ranked(candidates, rows, scores)


def rank_for_roles(blocks: list[Candidates], forecaster: Forecaster, trust: Floats) -> list[Ranked]:
    """The anchor slot's expected gain, and a share of that of the trigger's other slots.

    The first block holds the candidates that take anything in their slot.
    """
    rankings: list[Ranked] = []
    kinship = forecaster.kinship
    by_block = [_by_anchor(block, forecaster) for block in blocks]
    for of_tier in zip(*by_block, strict=True):
        unconstrained, its_counts = of_tier[0]
        cells = np.ravel_multi_index(blocks[0].triggers_of(unconstrained.rows), trust.shape)
        whole_gain, most_fillers = np.zeros(trust.shape), np.ones(trust.shape)
        np.add.at(whole_gain.ravel(), cells, unconstrained.scores["gain"].astype(float))
        np.maximum.at(most_fillers.ravel(), cells, its_counts.astype(float))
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
            gain *= trust[triggers]
            if not ranked.tier:
                gain += _as_statement(ranked, forecaster) + _as_vouched_for(ranked, forecaster)
                gain *= 1 + Stating.kin_bonus * kinship.comes_first[triggers]
            gain *= ranked.candidates.discount * ~(kinship.is_settled[triggers] & has_trigger)
            gain *= Proposing.secondary_discount if ranked.tier else has_trigger
            rankings.append(ranked)
    return rankings


def _as_statement(ranked: Ranked, forecaster: Forecaster) -> Floats:
    """The gain of the rows that the candidates would make where no pattern states an event yet."""
    kinship, triggers = forecaster.kinship, ranked.candidates.triggers_of(ranked.rows)
    share = (ranked.candidates.stories @ forecaster.without_event)[ranked.rows]
    sound = np.interp(ranked.scores["precision"], *Forecasting.worth_by_precision)
    gain: Floats = Stating.statement_worth * share * sound * kinship.states[triggers]
    return gain


def _as_vouched_for(ranked: Ranked, forecaster: Forecaster) -> Floats:
    """The gain that the reader's trials promise, wherever the candidates' documents are ranked."""
    candidates, shares = ranked.candidates, np.zeros(len(ranked.candidates.slot))
    for _, rows, of_role in forecaster.analogy.vouched_for(candidates):
        shares[rows] = np.maximum(shares[rows], of_role)
    is_new = ~forecaster.kinship.was_asked[candidates.triggers_of(ranked.rows)]
    stories = candidates.story_counts[ranked.rows]
    return gain_by_trial(stories, shares[ranked.rows], forecaster) * is_new


def gain_by_trial(stories: Ints, shares: Floats, forecaster: Forecaster) -> Floats:
    """Of patterns that match so many stories, if such shares of their sentences answer."""
    right = stories * shares * np.interp(shares, *Stating.worth_by_trial)
    stated = forecaster.model.claims.context.event_documents.sum()
    gain: Floats = Stating.trial_worth * right / (right + stated + 1)
    return gain


def _by_anchor(candidates: Candidates, forecaster: Forecaster) -> list[tuple[Ranked, Floats]]:
    """The candidates as primary and as secondary patterns, each with their counts of fillers."""
    inside, outside = forecaster.tallies_of(candidates)
    analogous, analogy = forecaster.analogy.promises(candidates)
    sizes = candidates.story_counts
    relevance = forecaster.model.relevance.astype(np.float32)
    holds_everywhere = candidates.stories @ relevance >= Proposing.primary_relevance * sizes

    def rank(
        tier: Tier | None, tallies: Floats, counts: Floats, allowed: Flags
    ) -> tuple[Ranked, Floats]:
        rows = np.flatnonzero(ranked := allowed & (counts >= 2))
        floor, is_ranked = np.zeros((len(rows), analogy.shape[1])), ranked[analogous]
        floor[places_in(rows, analogous[is_ranked])] = analogy[is_ranked]
        forecast = forecaster.forecast(tallies[rows], counts[rows], candidates.trigger[rows], floor)
        # A row has its party from the pattern that states it. A detail can at most name them.
        is_detail = ~forecaster.kinship.states[candidates.triggers_of(rows)]
        is_needless = is_detail[:, None] & forecaster.model.roles.required
        gains = np.where(is_needless, Stating.party_of_a_detail, 1) * forecast.gain
        scores = {"gain": row_max(gains), "precision": row_max(forecast.precision)}
        return Ranked(candidates, rows, scores, tier, gains), counts[rows]

    everywhere = inside + outside
    primary = forecaster.is_promising(everywhere) & holds_everywhere
    primary[analogous] = True
    return [
        rank(None, everywhere, candidates.filler_counts.astype(float), primary),
        rank("secondary", inside, inside[:, -1], forecaster.is_promising(inside)),
    ]
