"""The base of the methods that judge a document by its words as well as by its patterns."""

from functools import cached_property

import numpy as np

from patternsmith.extraction.relevance import DOUBT_PER_PATTERN, LEAST_RELEVANCE_FOR_SENTENCES
from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.learner import Learner
from patternsmith.learning.relevance import RelevanceModel, learn_relevance
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.weights import Weights, WordWeights

MODELS_KEPT = 24


class WordLearner(Learner):
    @cached_property
    def voters(self) -> list[tuple[ApprovedPattern, Hits]]:
        """The patterns that speak for a document's relevance."""
        return [(a, hits) for a, hits in self.approved if a.tier != "secondary"]

    @cached_property
    def known(self) -> Floats:
        """The labels, and 1 where a seed matches or an extraction was judged right. Else NaN."""
        implied = np.where(self._seeded, 1, np.nan)
        for claim, right in self.state.judgements.items():
            if right and claim.doc in self.index.positions:
                implied[self.index.story[self.index.positions[claim.doc]]] = 1
        return np.where(np.isnan(self.labels), implied, self.labels)

    @cached_property
    def relevance_model(self) -> RelevanceModel:
        votes = self._votes()
        seeds = [approved.pattern for approved, _ in self.voters if approved.is_given]
        words = self.lexicon.members(
            *(v for p in seeds for v in (p.trigger, *p.slots.values()))
        ).words
        key = words, *(hash(array.tobytes()) for array in (votes, self.labels, self.known))
        return self.corpus.remember(
            "relevance",
            key,
            lambda: learn_relevance(self.corpus, votes, self.labels, self.known, words),
            keep=MODELS_KEPT,
        )

    @cached_property
    def _seeded(self) -> Flags:
        seeded = np.zeros(self.index.size, bool)
        for approved, hits in self.voters:
            seeded[hits.stories] |= approved.is_given
        return seeded

    @property
    def topicality(self) -> Floats:
        """The relevance that each story would get as new text, whatever is known of it."""
        return self.relevance_model.relevance

    def _votes(self) -> Floats:
        matching = np.zeros(self.index.size)
        for _, hits in self.voters:
            matching[hits.stories] += 1
        return 1 - DOUBT_PER_PATTERN**matching

    def _learn_relevance(self) -> Floats:
        return np.where(np.isnan(self.known), self.topicality, self.known)

    def _in_relevant_documents(self, sentences: Flags) -> Flags:
        """Judged as new text would be, without labels, so that a card shows what `apply` does."""
        on_topic = self.topicality >= LEAST_RELEVANCE_FOR_SENTENCES
        on_topic |= self._seeded & np.isnan(self.labels)
        within: Flags = sentences & on_topic[self.index.story][self.index.sentence_document]
        return within

    def _with_relevance(self, sentences: WordWeights | None, among: Ints | None = None) -> Weights:
        return Weights(
            documents=self.relevance_model.as_weights(self.index, among),
            pattern_vote=round(self.relevance_model.vote_weight, 3),
            sentences=sentences,
        )
