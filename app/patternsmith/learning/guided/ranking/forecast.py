"""What a slot that nobody has mapped yet would probably extract, and how much of it is new."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from patternsmith.index.arrays import Flags, Floats, Ints, row_max
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Forecasting
from patternsmith.learning.guided.ranking.analogy import Analogy
from patternsmith.learning.guided.ranking.candidates import Candidates
from patternsmith.learning.guided.ranking.kinship import Kinship
from patternsmith.learning.guided.ranking.tried import trials_of
from patternsmith.learning.logistic import predict
from patternsmith.learning.meanings import similarity_to


@dataclass(frozen=True)
class Forecast:
    """Both arrays are slot by role."""

    precision: Floats
    gain: Floats
    """The expected rise in mean recall, in points, allowing for rejection."""


class Forecaster:
    """A slot is judged by its tallies, which are sums over its fillers.

    For each role they hold how far the fillers are claimed, how far they look like the role, how
    much of that is new, and how far the reader answers with them. The last column is their count.
    """

    def __init__(self, model: RoleModel) -> None:
        self.model = model
        index, sample, claims = model.corpus.index, model.sample, model.claims
        confidence = model.confidence.copy()
        mass = np.bincount(claims.role, confidence, len(model.roles)) * sample.scale
        # A role that is still empty is assumed to be not far smaller than the others.
        self.role_mass = mass + 0.2 * mass.mean() + Forecasting.fillers_of_an_empty_role
        confidence[model.judged.rows] = model.judged.right

        self._referent = sample.places(index.referent[sample.phrases])
        by_pattern = claims.matches > 0
        self.claimed = self._per_phrase(
            confidence * np.where(by_pattern | model.taught.is_taught[claims.role], 1, 0.5)
        )
        # What the analyst added by hand has no claim, and shows a wording that is still missing.
        answers, vouched = model.answers, np.zeros_like(self.claimed)
        vouched[answers.role, sample.places(answers.referent)] = answers.right
        self.claimed = np.maximum(self.claimed, np.take(vouched, self._referent, axis=1))
        self.unclaimed = 1 - self._per_phrase(np.where(by_pattern, 1, 0.7 * claims.is_member))
        sentences = model.sentence_scores[index.phrase_sentence[sample.phrases]]
        relevance = model.relevance[index.phrase_document[sample.phrases]]
        self.eventful = relevance * expit(2 * sentences - 1)
        lateness = 1 + claims.facts.position[index.referent[sample.phrases]]
        prominence = (self.eventful / lateness**Forecasting.position_decay).astype(np.float32)
        likely = self._type_fit() * prominence
        new = likely * self.unclaimed * (1 - 0.7 * self._per_phrase(confidence).max(axis=0))
        ones = np.ones((1, len(sample.phrases)), np.float32)
        answered = np.take(model.lessons.answered(sample), self._referent, axis=1)
        self._tallies = np.vstack([self.claimed, likely, new, answered, ones], dtype=np.float32)
        counts = (self.claimed + likely + answered).max(axis=0) > Forecasting.negligible
        # The phrases in relevant sentences, and those outside them that could make a difference.
        self._regions = [
            (sample.phrases[places], self._tallies_at(places))
            for places in map(np.flatnonzero, (model.in_region, ~model.in_region & counts))
        ]
        self.trials = trials_of(model)
        self.analogy, self.kinship = Analogy(model, self.trials), Kinship(model, self.trials)
        lacking = model.relevance * ~claims.context.event_documents
        relevant = max(float(model.relevance @ index.is_first_copy), 1)
        self.without_event = (lacking / relevant).astype(np.float32)
        """By document: its share of the relevant ones, if no pattern states an event in it."""

    def tallies_of(self, candidates: Candidates) -> list[Floats]:
        """Their anchor slots' tallies in the relevant sentences, and outside them."""
        return [candidates.fillers[phrases].T @ tallies for phrases, tallies in self._regions]

    def is_promising(self, tallies: Floats) -> Flags:
        _, likely, _, _ = np.split(tallies[:, :-1], 4, axis=1)
        return row_max(likely) > Forecasting.least_likely_fillers

    def forecast(
        self, tallies: Floats, counts: Floats | Ints, triggers: Ints, floor: Floats | float = 0.0
    ) -> Forecast:
        features = self.features(tallies, counts, triggers)
        precision = np.maximum(predict(features, self.model.fitted.slot_precision), floor)
        _, likely, new, _ = np.split(tallies[:, :-1], 4, axis=1)
        counts = counts[:, None]
        new_share = (new + Forecasting.unseen_new * (floor > 0)) / (likely + 0.3)
        # Few matches here promise even fewer in new text.
        right_and_new = precision * counts * new_share * counts / (counts + 2)
        gain = right_and_new * np.interp(precision, *Forecasting.worth_by_precision)
        gain *= 100 / (self.role_mass + right_and_new) / len(self.role_mass)
        return Forecast(precision, gain)

    def features(self, tallies: Floats, counts: Floats | Ints, triggers: Ints) -> dict[str, Floats]:
        """The features of `Fitted.slot_precision`, each slot by role."""
        claimed, likely, _, answered = np.split(tallies[:, :-1], 4, axis=1)
        counts, predicate = counts[:, None], self.model.roles.predicate
        for_others = claimed @ (predicate[:, None] == predicate) - claimed
        usual = Forecasting.usual_answered
        by_reader = np.log((answered + usual) / (counts + 1) / usual + 0.1)
        return {
            "the reader answers with it": by_reader * self.model.taught.is_taught,
            "claimed for the role": np.log((claimed + 0.02) / (counts + 2) + 0.01),
            "like the role": np.log((likely + 0.05) / (counts + 2) + 0.01),
            "claimed for other roles": for_others / (counts + 2),
            "like the predicate's triggers": self.trigger_similarity(triggers),
            "few fillers": 1 / (counts + 1.0),
        }

    def trigger_similarity(self, triggers: Ints) -> Floats:
        by_role = [self.analogy.similarity[name][triggers] for name, _ in self.model.roles.names]
        return np.column_stack(by_role).clip(0.2, 0.7)

    def of_slots(self, hits: Hits, trigger: str) -> tuple[list[str], Ints, Forecast]:
        """The slots that the matches fill, how many fillers each has, and their forecast."""
        index, sample = self.model.corpus.index, self.model.sample
        phrases = index.fill_phrase[hits.fills]
        slots, slot_of, counts = np.unique(
            index.fill_slot[hits.fills], return_inverse=True, return_counts=True
        )
        tallies = np.zeros((len(slots), len(self._tallies)))
        sampled = sample.has(phrases)
        np.add.at(tallies, slot_of[sampled], self._tallies_at(sample.places(phrases[sampled])))
        triggers = np.full(len(slots), max(index.number(trigger), NOTHING))
        return index.texts(slots), counts, self.forecast(tallies, counts, triggers)

    def _tallies_at(self, places: Ints) -> Floats:
        return np.multiply(self._tallies.take(places, axis=1).T, self.model.sample.scale, order="C")

    def _per_phrase(self, of_claims: Floats) -> Floats:
        """Role by sampled phrase: arithmetic is several times quicker on a few long rows."""
        sample, claims = self.model.sample, self.model.claims
        table = np.zeros((len(self.model.roles), len(sample.phrases)), np.float32)
        table[claims.role, sample.places(claims.referent)] = of_claims
        return np.take(table, self._referent, axis=1)

    def _type_fit(self) -> Floats:
        """Role by sampled phrase: how far the phrase is the kind of thing that the role lists."""
        corpus, roles, phrases = self.model.corpus, self.model.roles, self.model.sample.phrases
        index = corpus.index
        heads, common = index.head[phrases], index.name_class[phrases] == NOTHING
        fit = np.full((len(roles), len(phrases)), Forecasting.unlikely_fit, np.float32)
        for role, members in enumerate(roles.hints):
            if not members.is_specific:
                fit[role] = Forecasting.open_fit
            elif members.words:
                similarity = similarity_to(corpus, members.words)[heads[common]]
                fit[role, common] = 0.05 + 0.75 * expit(12 * (similarity - Forecasting.similar))
        listed = roles.listed_words(index, phrases) | roles.listed_names(index, phrases)
        usable: Floats = np.maximum(fit, listed) * ~index.unresolved[phrases]
        return usable
