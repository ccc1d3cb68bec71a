"""Guided candidates in order of what they should add: to the roles, or to the documents."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrc

from patternsmith.learning.arrays import Flags, Floats, Ints, best_first
from patternsmith.learning.guided.candidates import Candidates
from patternsmith.learning.guided.outlook import Outlook
from patternsmith.learning.index import NOTHING, CorpusIndex
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.base import Tier

# Where both would do, a pattern that holds everywhere is simpler to trust.
SECONDARY_DISCOUNT = 0.8
# The least mean relevance of the documents that a primary pattern matches.
PRIMARY_RELEVANCE = 0.6
OTHER_SLOTS_SHARE = 0.4
LEAST_LIKELY_FILLERS = 0.1
LEAST_NEW_DOCUMENTS = 0.5


@dataclass(frozen=True)
class Ranked:
    """Some rows of one set of candidates, with their figures. `gain` sets the order."""

    candidates: Candidates
    rows: Ints
    scores: dict[str, Floats]
    tier: Tier | None = None


def in_order(index: CorpusIndex, rankings: list[Ranked]) -> Iterator[Proposal]:
    firsts = np.cumsum([0, *(len(ranked.rows) for ranked in rankings)])
    for place in best_first(np.concatenate([ranked.scores["gain"] for ranked in rankings])):
        block = int(np.searchsorted(firsts, place, side="right")) - 1
        ranked, row = rankings[block], place - firsts[block]
        scores = {name: float(values[row]) for name, values in ranked.scores.items()}
        yield Proposal(ranked.candidates.pattern(ranked.rows[row], index), scores, tier=ranked.tier)


def rank_for_documents(
    candidates: Candidates, relevance: Floats, covered: Flags, trust: Floats
) -> Ranked:
    """Smoothed precision, and the log of the relevant mass that is not yet covered.

    `relevance` has the rivals' already taken off. `trust` is by trigger word.
    """
    sums = candidates.stories @ np.column_stack([relevance, relevance * ~covered, ~covered])
    rows = np.flatnonzero((sums[:, 0] > 0) & (sums[:, 1] >= LEAST_NEW_DOCUMENTS))
    (support, new, uncovered), sizes = sums[rows].T, np.diff(candidates.stories.indptr)[rows]
    precision, new_precision = (support + 0.5) / (sizes + 1.5), (new + 0.5) / (uncovered + 1.5)
    # The chance that at least eight of ten examples are relevant.
    accepted = bdtrc(7, 10, np.sqrt(precision * new_precision))
    gain = accepted * np.log1p(new) * trust[candidates.trigger[rows]]
    scores = {"gain": gain, "precision": precision, "precision of new": new_precision, "new": new}
    return Ranked(candidates, rows, scores)


def rank_for_roles(blocks: list[Candidates], outlook: Outlook, trust: Floats) -> list[Ranked]:
    """The anchor slot's expected gain, and a share of that of the trigger's other slots.

    The first block holds the candidates that take anything in their slot.
    """
    rankings = []
    for tier in (None, "secondary"):
        ranked, counts = zip(*(_by_anchor(b, outlook, tier) for b in blocks), strict=True)
        size = 2 * len(trust)
        whole_gain = np.bincount(_trigger_keys(ranked[0]), ranked[0].scores["gain"], size)
        most_fillers = np.ones(size)
        np.maximum.at(most_fillers, _trigger_keys(ranked[0]), counts[0])
        for block, count in zip(ranked, counts, strict=True):
            keys, gain = _trigger_keys(block), block.scores["gain"]
            share = np.minimum(count / most_fillers[keys], 1) * block.scores["precision"]
            gain += OTHER_SLOTS_SHARE * share * np.maximum(whole_gain[keys] - gain, 0) * (gain > 0)
            triggers = block.candidates.trigger[block.rows]
            gain *= trust[triggers] * (SECONDARY_DISCOUNT if tier else 1)
            if not tier:
                gain[triggers == NOTHING] = 0
        rankings += ranked
    return rankings


def _by_anchor(
    candidates: Candidates, outlook: Outlook, tier: Tier | None
) -> tuple[Ranked, Floats]:
    model = outlook.model
    places = np.flatnonzero(model.in_region) if tier else slice(None)
    tallies = candidates.fillers[model.focus.phrases[places]].T @ outlook.tallies[places]
    counts = tallies[:, -1] if tier else candidates.filler_counts
    roles = len(model.roles)
    likely = tallies[:, roles : 2 * roles] @ np.ones(roles, np.float32)
    promising = likely > LEAST_LIKELY_FILLERS
    analogous, analogy = outlook.analogies(candidates)
    if not tier:
        sizes = np.diff(candidates.stories.indptr)
        promising &= candidates.stories @ model.relevance >= PRIMARY_RELEVANCE * sizes
        promising[analogous] = True
    rows = np.flatnonzero(promising & (counts >= 2))
    floor = np.zeros((len(rows), roles))
    floor[np.isin(rows, analogous)] = analogy[np.isin(analogous, rows)]
    forecast = outlook.forecast(tallies[rows], counts[rows], candidates.trigger[rows], floor)
    scores = {"gain": forecast.gain.max(axis=1), "precision": forecast.precision.max(axis=1)}
    return Ranked(candidates, rows, scores, tier), counts[rows]


def _trigger_keys(ranked: Ranked) -> Ints:
    keys: Ints = 2 * ranked.candidates.trigger[ranked.rows] + ranked.candidates.is_noun[ranked.rows]
    return keys
