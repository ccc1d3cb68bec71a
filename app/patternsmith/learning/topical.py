"""The base of the methods that judge a document by its words as well as by its patterns."""

from functools import cached_property

import numpy as np

from patternsmith.extraction.relevance import DOUBT_PER_PATTERN, LEAST_RELEVANCE_FOR_SENTENCES
from patternsmith.index.arrays import Flags, Floats
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.learner import Learner
from patternsmith.learning.topic import Topic, learn_topic
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.weights import Weights, WordWeights

TOPICS_KEPT = 24


class TopicalLearner(Learner):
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
    def topic(self) -> Topic:
        votes = self._votes()
        seeds = [approved.pattern for approved, _ in self.voters if approved.is_given]
        words = self.lexicon.members(
            *(v for p in seeds for v in (p.trigger, *p.slots.values()))
        ).words
        key = words, *(hash(array.tobytes()) for array in (votes, self.labels, self.known))
        return self.corpus.remember(
            "topic",
            key,
            lambda: learn_topic(self.corpus, votes, self.labels, self.known, words),
            keep=TOPICS_KEPT,
        )

    @cached_property
    def _seeded(self) -> Flags:
        seeded = np.zeros(self.index.size, bool)
        for approved, hits in self.voters:
            seeded[hits.stories] |= approved.is_given
        return seeded

    def _votes(self) -> Floats:
        matching = np.zeros(self.index.size)
        for _, hits in self.voters:
            matching[hits.stories] += 1
        return 1 - DOUBT_PER_PATTERN**matching

    def _learn_relevance(self) -> Floats:
        return np.where(np.isnan(self.known), self.topic.relevance, self.known)

    def _in_relevant_documents(self, sentences: Flags) -> Flags:
        """Judged as new text would be, without labels, so that a card shows what `apply` does."""
        on_topic = self.topic.relevance >= LEAST_RELEVANCE_FOR_SENTENCES
        on_topic |= self._seeded & np.isnan(self.labels)
        within: Flags = sentences & on_topic[self.index.story][self.index.sentence_document]
        return within

    def _with_topic(self, sentences: WordWeights | None) -> Weights:
        return Weights(
            documents=self.topic.as_weights(self.index),
            pattern_vote=round(self.topic.vote_weight, 3),
            sentences=sentences,
        )
