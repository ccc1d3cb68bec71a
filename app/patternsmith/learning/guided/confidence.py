"""The confidence in each claim: beliefs about evidence, self-training, and the analyst's answers.

A claim's confidence is its document's relevance times a logistic model of its evidence.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import expit

from patternsmith.extraction.evidence import Evidence, context_evidence, word_evidence
from patternsmith.index.arrays import Floats, Ints, Sparse, incidence, numbered
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.claims import Claims, surroundings
from patternsmith.learning.guided.focus import Focus
from patternsmith.learning.guided.uses import Uses
from patternsmith.learning.logistic import fit_with_prior
from patternsmith.learning.topic import unit_rows

# Log-odds that hold before any answer, for every role of every scenario.
BELIEFS = {
    Evidence.BASELINE: -1.05,
    Evidence.PATTERN: 0.1,
    Evidence.SEVERAL_MATCHES: 0.2,
    Evidence.MEMBER: 1.1,
    Evidence.FITTING_NAME: 1.0,
    Evidence.OTHER_NAME: -1.2,
    Evidence.NOT_A_NAME: -1.5,
    Evidence.OTHER_ROLE: -0.7,
    Evidence.SENTENCE: 0.5,
    Evidence.OPENING: 0.6,
    Evidence.LATE: -0.6,
    Evidence.OFTEN: 0.3,
    Evidence.MODIFIER: -0.5,
    Evidence.DESCRIBED: 1.0,
    Evidence.CROWDED: -0.4,
}
# How far self-training is believed: a source's specificity, a word's rate of being claimed, and a
# context's rate and its preference among the roles.
SELF_TRAINING = np.array([1.0, 0.35, 0.15, 0.35])
# How far the answers may move each kind of weight.
SPREADS = {"shared": 0.6, "role": 0.5, "source": 0.7, "word": 0.8, "context": 0.6, "self": 0.3}
SLIP = 0.03
# The share of a role's true fillers that the claims are taken to hold.
REACH = 0.6
THRESHOLD_RANGE = (0.15, 0.33)
LEAST_WEIGHT = 0.1


@dataclass(frozen=True)
class Judged:
    rows: Ints
    right: Floats
    relevance: Floats
    """The chance that each document is relevant, were these answers not known."""


class Confidence:
    def __init__(
        self, corpus: Corpus, focus: Focus, claims: Claims, role_count: int, judged: Judged
    ) -> None:
        self._corpus, self._claims, self._roles, self.judged = corpus, claims, role_count, judged
        around = surroundings(corpus)
        referents = np.flatnonzero(focus.referent == np.arange(len(focus.referent)))
        mentions = focus.phrases[referents]
        self._words, word_of = numbered(around.word[mentions])
        words = incidence(np.arange(len(mentions)), word_of, (len(mentions), len(self._words)))
        contexts = around.contexts[mentions]
        self._contexts, columns = numbered(contexts.indices)
        shape = len(mentions), len(self._contexts)
        contexts = sparse.csr_array((contexts.data, columns, contexts.indptr), shape)

        beliefs = np.array([BELIEFS[name] for name in Evidence])
        places = np.searchsorted(referents, claims.referent)
        claimed = np.zeros((len(referents), role_count), np.float32)
        believed = expit(claims.evidence @ beliefs) * claims.relevance
        claimed[places, claims.role] = believed * (claims.matches > 0)
        relevance = focus.relevance[referents]
        self._blocks = {
            "shared": sparse.csr_array(claims.evidence),
            "role": self._by_role(sparse.csr_array(claims.evidence)),
            "source": unit_rows(claims.by_source),
            "word": self._by_role(words[places]),
            "context": self._by_role(unit_rows(contexts[places])),
        }
        word_uses, context_uses = (Uses(rows, claimed, relevance) for rows in (words, contexts))
        lessons = [
            ("source", np.array([source.specificity for source in claims.sources])),
            ("word", word_uses.rates()),
            ("context", context_uses.rates()),
            ("context", context_uses.preferences()),
        ]
        self._weights = self._fit(beliefs, lessons)
        log_odds = sum(block @ self._weights[name] for name, block in self._blocks.items())
        self.of_claims: Floats = expit(log_odds) * claims.relevance

    def _by_role(self, features: Sparse) -> Sparse:
        """The features moved into a set of columns for their claim's role."""
        rows, width = features.shape
        columns = features.indices + np.repeat(self._claims.role, np.diff(features.indptr)) * width
        shape = (rows, width * self._roles)
        return sparse.csr_array((features.data, columns, features.indptr), shape=shape)

    def _fit(self, beliefs: Floats, lessons: list[tuple[str, Floats]]) -> dict[str, Floats]:
        blocks = {name: block[self.judged.rows] for name, block in self._blocks.items()}
        blocks["self"] = sparse.csr_array(np.column_stack([blocks[n] @ w for n, w in lessons]))
        widths = [block.shape[1] for block in blocks.values()]
        mean = np.concatenate([beliefs, np.zeros(sum(widths[1:-1])), SELF_TRAINING])
        spread = np.repeat([SPREADS[name] for name in blocks], widths)
        features = sparse.hstack(list(blocks.values()), format="csr")
        seen = np.unique(features.indices)
        mean[seen] = fit_with_prior(
            features[:, seen],
            self.judged.right,
            mean[seen],
            spread[seen],
            ceiling=self.judged.relevance,
            slip=SLIP,
        )
        weights = dict(zip(blocks, np.split(mean, np.cumsum(widths[:-1])), strict=True))
        for (name, lesson), trust in zip(lessons, weights["self"], strict=True):
            weights[name] += trust * lesson
        return weights

    def threshold(self, role: int) -> float:
        """Half the best F that the confidences promise, which is the cut that maximises F."""
        ranked = np.sort(self.of_claims[self._claims.role == role])[::-1]
        kept = np.arange(1, len(ranked) + 1)
        best_f = (2 * np.cumsum(ranked) / (kept + ranked.sum() / REACH)).max(initial=0)
        return round(float(np.clip(best_f / 2, *THRESHOLD_RANGE)), 3)

    def named_weights(self, role: int) -> dict[str, float]:
        """One role's weights under the names of `extraction.evidence`, less the negligible."""
        weights = {name: round(float(w), 2) for name, w in self._general(role).items()}
        for block in ("source", "word", "context"):
            columns = self._columns(block, role)
            columns = columns[np.abs(self._weights[block][columns]) >= LEAST_WEIGHT]
            named = {
                self._name(block, c): round(float(self._weights[block][c]), 2) for c in columns
            }
            weights |= dict(sorted(named.items()))
        return weights

    def reasons(self, row: int) -> dict[str, float]:
        """What each piece of a claim's evidence adds to its log-odds."""
        general = self._general(int(self._claims.role[row]))
        values = zip(general.items(), self._claims.evidence[row], strict=True)
        reasons = {name: float(weight * value) for (name, weight), value in values}
        for block in ("source", "word", "context"):
            own = self._blocks[block][[row]]
            for column, value in zip(own.indices, own.data, strict=True):
                reasons[self._name(block, column)] = float(value * self._weights[block][column])
        return reasons

    def _general(self, role: int) -> dict[str, float]:
        weights = self._weights["shared"] + self._weights["role"][self._columns("role", role)]
        return {str(name): weight for name, weight in zip(Evidence, weights, strict=True)}

    def _columns(self, block: str, role: int) -> Ints:
        if block == "source":
            return np.flatnonzero([source.role == role for source in self._claims.sources])
        width = len(self._weights[block]) // self._roles
        return np.arange(role * width, (role + 1) * width)

    def _name(self, block: str, column: int) -> str:
        vocabulary, around = self._corpus.index.vocabulary, surroundings(self._corpus)
        if block == "source":
            return self._claims.sources[column].name
        if block == "word":
            return word_evidence(vocabulary[self._words[column % len(self._words)]])
        context = self._contexts[column % len(self._contexts)]
        slot, trigger = around.context_slot[context], around.context_trigger[context]
        return context_evidence(vocabulary[slot], vocabulary[trigger])
