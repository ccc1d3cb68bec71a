"""What a slot that nobody has mapped yet would probably extract, and how much of it is new."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.special import bdtrc, expit

from patternsmith.index.arrays import Flags, Floats, Ints, row_max
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.guided.analogy import Analogy
from patternsmith.learning.guided.claims import surroundings
from patternsmith.learning.guided.roles import RoleModel
from patternsmith.learning.meanings import similarity_to
from patternsmith.project.cards import MAX_EXAMPLES

# Log-odds of a slot's precision for a role, from: a constant; the log shares of its fillers that
# are claimed for the role, and that look like the role; the share claimed for other roles; the
# trigger's similarity to the predicate's triggers; and 1 / (fillers + 1).
PRECISION_WEIGHTS = np.array([1.7, 0.75, 0.7, -3.3, 0.3, 2.5])
# An analyst maps a slot when about this share of its fillers, and at least two, are right.
MAPPED_SHARE = 0.3
UNLIKELY_FIT, OPEN_FIT, SIMILAR = 0.08, 0.4, 0.5
# A slot promised by analogy has new fillers, though their documents look irrelevant so far.
UNSEEN_NEW = 0.2
NEGLIGIBLE, LEAST_LIKELY_FILLERS = 0.03, 0.1
FILLERS_OF_AN_EMPTY_ROLE = 5
# By the number of fillers shown and their precision in percent.
CHANCE_OF_MAPPING = np.array(
    [
        bdtrc(min(max(2, ceil(MAPPED_SHARE * shown)) - 1, shown), shown, np.linspace(0.005, 1, 101))
        for shown in range(MAX_EXAMPLES + 1)
    ]
)


@dataclass(frozen=True)
class Forecast:
    """Slot by role."""

    precision: Floats
    gain: Floats
    """The expected rise in mean recall, in points, allowing for rejection."""


class Outlook:
    def __init__(self, model: RoleModel) -> None:
        self.model = model
        index, focus, claims = model.corpus.index, model.focus, model.claims
        confidence, judged = model.confidence.of_claims.copy(), model.confidence.judged
        self.role_mass = np.bincount(claims.role, confidence, len(model.roles)) * focus.scale
        # A role that is still empty is assumed to be not far smaller than the others.
        self.role_mass = self.role_mass + 0.2 * self.role_mass.mean() + FILLERS_OF_AN_EMPTY_ROLE
        confidence[judged.rows] = judged.right

        by_pattern = claims.matches > 0
        sureness = self._per_phrase(confidence)
        self.claimed = self._per_phrase(confidence * np.where(by_pattern, 1, 0.5))
        self.unclaimed = 1 - self._per_phrase(np.where(by_pattern, 1, 0.7))
        sentences = model.sentence_scores[index.phrase_sentence[focus.phrases]]
        self.eventful = focus.relevance * expit(2 * sentences - 1)
        position = surroundings(model.corpus).position[focus.phrases[focus.referent]]
        likely = self._type_fit() * (self.eventful / (1 + position) ** 0.3).astype(np.float32)
        new = likely * self.unclaimed * (1 - 0.7 * sureness.max(axis=0))
        ones = np.ones((1, len(focus.phrases)))
        # Summed over a slot's fillers, these rows are all that `forecast` needs.
        self._tallies = np.vstack([self.claimed, likely, new, ones], dtype=np.float32)
        telling = self.claimed.max(axis=0) + likely.max(axis=0) > NEGLIGIBLE
        # The phrases in relevant sentences, and those outside them that could make a difference.
        self.regions = [
            (focus.phrases[places], self._tallies_at(places))
            for places in map(np.flatnonzero, (model.in_region, ~model.in_region & telling))
        ]
        self.analogy = Analogy(model)

    def is_promising(self, tallies: Floats) -> Flags:
        _, likely, _ = np.split(tallies[:, :-1], 3, axis=1)
        return row_max(likely) > LEAST_LIKELY_FILLERS

    def forecast(
        self, tallies: Floats, counts: Floats | Ints, triggers: Ints, floor: Floats | float = 0.0
    ) -> Forecast:
        precision = expit(self.signs(tallies, counts, triggers) @ PRECISION_WEIGHTS)
        precision = np.maximum(precision, floor)
        _, likely, new = np.split(tallies[:, :-1], 3, axis=1)
        counts = counts[:, None]
        shown = np.minimum(counts, MAX_EXAMPLES).astype(int)
        accepted = CHANCE_OF_MAPPING[shown, (precision * 100).astype(int)]
        # Few matches here promise even fewer in new text.
        right_and_new = (
            precision
            * counts
            * (new + UNSEEN_NEW * (floor > 0))
            / (likely + 0.3)
            * counts
            / (counts + 2)
        )
        gain = accepted * right_and_new * np.minimum(1, 2 * precision)
        return Forecast(
            precision, 100 * gain / (self.role_mass + right_and_new) / len(self.role_mass)
        )

    def signs(self, tallies: Floats, counts: Floats | Ints, triggers: Ints) -> Floats:
        """Slot by role by the signs that PRECISION_WEIGHTS weighs."""
        claimed, likely, _ = np.split(tallies[:, :-1], 3, axis=1)
        counts = counts[:, None]
        predicate = self.model.fit.predicate
        rivals = claimed @ (predicate[:, None] == predicate) - claimed
        signs = np.broadcast_arrays(
            1.0,
            np.log((claimed + 0.02) / (counts + 2) + 0.01),
            np.log((likely + 0.05) / (counts + 2) + 0.01),
            rivals / (counts + 2),
            self.trigger_similarity(triggers),
            1 / (counts + 1),
        )
        return np.stack(signs, axis=-1)

    def trigger_similarity(self, triggers: Ints) -> Floats:
        return np.column_stack(
            [self.analogy.similarity[p][triggers] for p, _ in self.model.roles]
        ).clip(0.2, 0.7)

    def of_slots(self, hits: Hits, trigger: str) -> tuple[list[str], Ints, Forecast]:
        """The slots that the matches fill, how many fillers each has, and their forecast."""
        index, focus = self.model.corpus.index, self.model.focus
        phrases = index.fill_phrase[hits.fills]
        slots, slot_of, counts = np.unique(
            index.fill_slot[hits.fills], return_inverse=True, return_counts=True
        )
        tallies = np.zeros((len(slots), len(self._tallies)))
        in_focus = focus.holds[index.phrase_document[phrases]]
        np.add.at(tallies, slot_of[in_focus], self._tallies_at(focus.local(phrases)))
        triggers = np.full(len(slots), max(index.number(trigger), NOTHING))
        return index.texts(slots), counts, self.forecast(tallies, counts, triggers)

    def _tallies_at(self, places: Ints) -> Floats:
        return np.multiply(self._tallies.take(places, axis=1).T, self.model.focus.scale, order="C")

    def _per_phrase(self, of_claims: Floats) -> Floats:
        """Role by phrase: arithmetic is several times quicker on a few long rows."""
        focus, claims = self.model.focus, self.model.claims
        table = np.zeros((len(self.model.roles), len(focus.phrases)), np.float32)
        table[claims.role, claims.referent] = of_claims
        return np.take(table, focus.referent, axis=1)

    def _type_fit(self) -> Floats:
        model, index, phrases = self.model, self.model.corpus.index, self.model.focus.phrases
        heads, common = index.head[phrases], index.name_class[phrases] == NOTHING
        fit = np.full(model.fit.member.shape, UNLIKELY_FIT, np.float32)
        for role, members in enumerate(model.fit.hints):
            if not members.is_specific:
                fit[role] = OPEN_FIT
            elif members.words:
                similarity = similarity_to(model.corpus, members.words)[heads[common]]
                fit[role, common] = 0.05 + 0.75 * expit(12 * (similarity - SIMILAR))
        fitting = model.fit.member | model.fit.fitting_name
        usable: Floats = np.maximum(fit, fitting) * ~index.unresolved[phrases]
        return usable
