"""A pattern base at work on an index: its matches, its relevance scores and its weighed claims."""

from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np

from patternsmith.extraction.claims import Claims, relevance_evidence
from patternsmith.extraction.evidence import Evidence, PhraseFacts
from patternsmith.extraction.nominations import Context, documents_with, event_sentences
from patternsmith.extraction.nominator import Matched
from patternsmith.extraction.relevance import (
    LEAST_RELEVANCE_FOR_SENTENCES,
    relevance_of,
    word_scores,
)
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.surface import Taught
from patternsmith.extraction.weighing import Weighing
from patternsmith.index.arrays import Flags, Floats, Ints, distinct_rows, logistic
from patternsmith.index.corpus_index import ABSENT, CorpusIndex
from patternsmith.patterns.base import ApprovedPattern, PatternBase

# A match is clear when one of its fillers would be this confident if its sentence stood alone.
# It then gives its event whatever the rest of the document is about.
CLEAR_CONFIDENCE = 0.65
# Beside a match this confident, most others retell it or give its background. They are weighed
# in their context, unless they would be all but certain alone.
MAIN_EVENT_CONFIDENCE, CLEAR_BESIDE_MAIN_EVENT = 0.45, 0.95
_Supposed = dict[Evidence, Floats | float]
# The evidence of a claim whose sentence is a whole document, and a relevant one.
_ALONE: _Supposed = {
    Evidence.RELEVANCE: 0,
    Evidence.OPENING: 1,
    Evidence.LATE: 0,
    Evidence.CROWDED: 0,
    Evidence.EVENT_RARE: 0,
    Evidence.TAUGHT_RIVAL: 0,
}


class Findings:
    """What is found in one document does not depend on the others in the index."""

    def __init__(
        self,
        base: PatternBase,
        roles: Roles,
        index: CorpusIndex,
        matched: Sequence[Matched],
        parts: Sequence["Findings"] = (),
    ) -> None:
        """`parts` are the findings of the bases that were merged into this one."""
        self.parts = parts
        self.base, self.roles, self.index, self.matched = base, roles, index, matched
        models = {(model.predicate, model.role): model for model in base.weights.fillers}
        self.models = [models.get(name) for name in roles.names]

    def takes_several(self, role: int) -> bool:
        model = self.models[role]
        return model.several if model else False

    @cached_property
    def relevance(self) -> Floats:
        if self.parts:
            return reduce(np.maximum, (part.relevance for part in self.parts))
        return relevance_of(self.index, self.base, self.matched)

    @cached_property
    def sentence_scores(self) -> Floats:
        if (weights := self.base.weights.sentences) is None:
            return np.ones(len(self.index.sentence_document))
        return word_scores(self.index, self.index.sentence_words, weights)

    @cached_property
    def region(self) -> Flags:
        """The relevant sentences."""
        if self.parts:
            return reduce(np.logical_or, (part.region for part in self.parts))
        on_topic = self.relevance >= LEAST_RELEVANCE_FOR_SENTENCES
        return on_topic[self.index.sentence_document] & (self.sentence_scores > 0)

    @cached_property
    def claims(self) -> Claims:
        """Only in the documents that state an event, since no other gives one."""
        index, facts = self.index, PhraseFacts(self.index)
        wanted = documents_with(index, event_sentences(index, self.matched, self.region))
        taught = Taught(facts, [m.taught if m else {} for m in self.models])
        return Claims(
            Context(
                facts,
                self.roles,
                self.matched,
                wanted,
                self.relevance,
                self.sentence_scores,
                self.region,
                taught,
            )
        )

    @cached_property
    def weighing(self) -> Weighing:
        # A base of format 1 has no weight for relevance, and took it at its word.
        by_role = [{Evidence.RELEVANCE.value: 1.0} | (m.evidence if m else {}) for m in self.models]
        return Weighing.from_names(self.claims, by_role)

    @cached_property
    def confidence(self) -> Floats:
        """By nomination. In a base with no model for the role, it is the pattern's precision."""
        claims, patterns = self.claims, [n.matched and n.matched[0] for n in self.claims.nominators]
        precision = np.array([a.precision if a else 0.0 for a in patterns])[claims.nominator]
        modelled = np.array([model is not None for model in self.models], bool)[
            claims.role[claims.row]
        ]
        if not modelled.any():
            return precision
        weighed = logistic(self.weighing.log_odds)[claims.row]
        stating = np.array([bool(a and a.states_event and a.tier != "secondary") for a in patterns])
        own = np.flatnonzero(stating[claims.nominator])
        weighed[own] = np.maximum(weighed[own], self._as_party(own, precision[own]))
        alone = self._confidence_alone(own)
        documents = claims.document[claims.row[own]]
        has_main_event = np.isin(documents, documents[weighed[own] >= MAIN_EVENT_CONFIDENCE])
        needed = np.where(has_main_event, CLEAR_BESIDE_MAIN_EVENT, CLEAR_CONFIDENCE)
        clear = np.isin(claims.frame[own], claims.frame[own[alone >= needed]])
        weighed[own[clear]] = np.maximum(weighed[own], alone)[clear]
        return np.where(modelled, np.maximum(weighed, self._beside_party(weighed)), precision)

    def _as_party(self, nominations: Ints, precision: Floats) -> Floats:
        """For a fitting name in a required role, and 0 for any other.

        Any story may tell of such a party in passing. So its document counts as being as relevant
        as its pattern's usually are, whatever its other words.
        """
        claims, rows = self.claims, self.claims.row[nominations]
        is_party = self.roles.required[claims.role[rows]] & claims.is_fitting_name[rows]
        supposed: _Supposed = {Evidence.RELEVANCE: relevance_evidence(precision)}
        return np.where(is_party, logistic(self.weighing.log_odds_if(rows, supposed)), 0)

    def _beside_party(self, weighed: Floats) -> Floats:
        """By nomination, for a filler of its role's classes in one match with an event's party.

        In "Lee resigned as chairman" the post is as sure as the event, however late it is told.
        """
        claims, floor = self.claims, np.zeros(len(weighed))
        is_party, in_frame = self.roles.required[claims.role[claims.row]], claims.frame != ABSENT
        if not is_party.any():
            return floor
        _, match = distinct_rows(
            claims.frame - ABSENT, self.roles.predicate[claims.role[claims.row]]
        )
        party = np.zeros(len(weighed))
        np.maximum.at(party, match, weighed * (is_party & in_frame))
        own = np.flatnonzero(
            (claims.is_member | claims.is_fitting_name)[claims.row] & (party[match] > 0)
        )
        given_event = logistic(self.weighing.log_odds_if(claims.row[own], _ALONE))
        floor[own] = np.minimum(party[match[own]], given_event)
        return floor

    def _confidence_alone(self, nominations: Ints) -> Floats:
        """What the nominations would score if their sentences were whole documents."""
        claims = self.claims
        relevance = relevance_of(self.index, self.base, self.matched, sentences=True)
        sentences = self.index.frame_sentence[claims.frame[nominations]]
        supposed = _ALONE | {Evidence.RELEVANCE: relevance_evidence(relevance[sentences])}
        return logistic(self.weighing.log_odds_if(claims.row[nominations], supposed))

    @cached_property
    def matches(self) -> list[list[tuple[ApprovedPattern, int]]]:
        """For each document, each pattern with a frame at which it fires."""
        index = self.index
        grouped: list[list[tuple[ApprovedPattern, int]]] = [[] for _ in range(index.size)]
        for approved, hits in self.matched:
            frames = (
                index.within(hits, self.region).frames
                if approved.tier == "secondary"
                else hits.frames
            )
            for frame, position in zip(
                frames.tolist(), index.frame_document[frames].tolist(), strict=True
            ):
                grouped[position].append((approved, frame))
        return grouped

    @cached_property
    def nominations(self) -> list[list[int]]:
        """For each document, its entries in the claims' arrays of nominations."""
        grouped: list[list[int]] = [[] for _ in range(self.index.size)]
        for number, position in enumerate(self.claims.document[self.claims.row].tolist()):
            grouped[position].append(number)
        return grouped
