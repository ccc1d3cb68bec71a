"""A pattern base at work on an index: its matches, its relevance scores and its weighed claims."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.evidence import PhraseFacts
from patternsmith.extraction.nominations import Matched, nominate
from patternsmith.extraction.relevance import (
    LEAST_RELEVANCE_FOR_SENTENCES,
    document_relevance,
    word_scores,
)
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.weighing import Weighing
from patternsmith.index.arrays import Flags, Floats, logistic
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.patterns.base import PatternBase


class Findings:
    """What is found in one document does not depend on the others in the index."""

    def __init__(
        self, base: PatternBase, roles: Roles, index: CorpusIndex, matched: Sequence[Matched]
    ) -> None:
        self.base, self.roles, self.index, self.matched = base, roles, index, matched
        models = {(model.predicate, model.role): model for model in base.weights.fillers}
        self.models = [models.get(name) for name in roles.names]

    @cached_property
    def relevance(self) -> Floats:
        return document_relevance(self.index, self.base, self.matched)

    @cached_property
    def sentence_scores(self) -> Floats:
        if (weights := self.base.weights.sentences) is None:
            return np.ones(len(self.index.sentence_document))
        return word_scores(self.index, self.index.sentence_words, weights)

    @cached_property
    def region(self) -> Flags:
        """The relevant sentences."""
        on_topic = self.relevance >= LEAST_RELEVANCE_FOR_SENTENCES
        return on_topic[self.index.sentence_document] & (self.sentence_scores > 0)

    @cached_property
    def claims(self) -> Claims:
        everywhere = np.ones(self.index.size, bool)
        nominators = nominate(self.index, self.roles, self.matched, self.region, everywhere)
        return Claims(PhraseFacts(self.index), self.roles, nominators, self.sentence_scores)

    @cached_property
    def weighing(self) -> Weighing:
        return Weighing.from_names(self.claims, [m.evidence if m else {} for m in self.models])

    @cached_property
    def confidence(self) -> Floats:
        """By claim."""
        return logistic(self.weighing.log_odds) * self.relevance[self.claims.document]

    @cached_property
    def nominations(self) -> list[list[int]]:
        """For each document, its entries in the claims' arrays of nominations."""
        grouped: list[list[int]] = [[] for _ in range(self.index.size)]
        for number, position in enumerate(self.claims.document[self.claims.row].tolist()):
            grouped[position].append(number)
        return grouped
