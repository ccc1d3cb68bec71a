"""The guided method: rank the candidates, then ask the kind of question that should gain most."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from heapq import merge
from itertools import islice

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints, distinct, ranges
from patternsmith.index.corpus_index import NOTHING
from patternsmith.learning.guided.models.prevalence import answer_strength, relevance_floor
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.models.sentences import SentenceModel, learn_sentences
from patternsmith.learning.guided.models.taught import LESSONS_KEPT, identity_of
from patternsmith.learning.guided.parameters import (
    FITTED,
    Asking,
    Forecasting,
    Proposing,
    Unattended,
)
from patternsmith.learning.guided.passages import Passage, likeliest_passages
from patternsmith.learning.guided.questions.documents import document_question
from patternsmith.learning.guided.questions.events import event_question
from patternsmith.learning.guided.questions.extractions import extraction_question
from patternsmith.learning.guided.questions.patterns import keep_to_evidence, with_slots
from patternsmith.learning.guided.questions.question import Question
from patternsmith.learning.guided.questions.words import word_questions
from patternsmith.learning.guided.ranking.candidates import Candidates, candidates_for
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.guided.ranking.gains import (
    Ranked,
    Ranking,
    Row,
    rank_for_documents,
    rank_for_roles,
)
from patternsmith.learning.guided.ranking.idioms import idiom_proposals
from patternsmith.learning.guided.ranking.novelty import Novelty
from patternsmith.learning.guided.ranking.proposals import proposals_from
from patternsmith.learning.guided.ranking.safety import is_safe, is_sure_kin
from patternsmith.learning.guided.ranking.trust import trust_in_triggers
from patternsmith.learning.meanings import forms_of, similarity_to_triggers
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.learning.word_learner import WordLearner
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.pattern import Mapping
from patternsmith.patterns.weights import Weights
from patternsmith.project.cards import Card, PatternCard
from patternsmith.project.log import Change
from patternsmith.project.settings import CardKind


class Guided(WordLearner):
    fitted = FITTED

    @cached_property
    def topicality(self) -> Floats:
        by_words = self.relevance_model.relevance
        return by_words + (1 - by_words) * self._relevance_floor

    @cached_property
    def _relevance_floor(self) -> float:
        seeds = (approved.pattern.trigger for approved, _ in self.voters if approved.is_given)
        readings = self.state.readings_in_use
        return relevance_floor(
            self.index,
            self.relevance_model.relevance,
            self.labels,
            forms_of(self.index, self.lexicon.members(*seeds).words),
            self.corpus.remember(
                "answer strength",
                identity_of(readings),
                partial(answer_strength, self.index, readings),
                keep=LESSONS_KEPT,
            ),
        )

    @cached_property
    def sentences(self) -> SentenceModel:
        index = self.index
        right = (claim for claim, right in self.state.judgements.items() if right)
        phrases = (index.phrase_at(claim.doc, claim.start, claim.end) for claim in right)
        confirmed = [index.phrase_sentence[phrase] for phrase in phrases if phrase >= 0]
        voted = index.frame_sentence[self._voted_frames]
        events = distinct(np.concatenate([voted, np.array(confirmed, int)]))
        return learn_sentences(self.corpus, events, self.relevance)

    @cached_property
    def role_model(self) -> RoleModel:
        return RoleModel(
            self.corpus,
            self.state,
            self.fitted,
            self.approved,
            self._own_relevance.clip(0),
            self.topicality[self.index.story],
            self.sentences.scores,
            self.relevant_sentences,
        )

    @cached_property
    def forecaster(self) -> Forecaster:
        return Forecaster(self.role_model)

    @property
    def _learns_roles(self) -> bool:
        asks_about_fillers = {"extractions", "event"}.intersection(self.state.settings.card_kinds)
        return bool(self.role_model.roles and asks_about_fillers)

    def passages_to_read(self) -> Iterator[Passage]:
        """For the reader, the likeliest first."""
        promise = (self.sentences.scores > 0).astype(float)
        promise[self.index.frame_sentence[self._voted_frames]] = 2
        return likeliest_passages(self.corpus, self.relevance, promise)

    def unattended(self, *, keep_going: bool = False) -> list[Change]:
        """Only patterns that are sure to fill a role or to signal the topic. Nobody checks."""
        # Patterns that were taken on the relevance model's word must not vouch for the next ones.
        vouched = np.minimum(self._own_relevance, self.reviewed_only().relevance)
        for proposal in islice(self._proposals(), Unattended.examined * self._learns_roles):
            if is_safe(proposal, self.forecaster) and self._sure_mapping(proposal, for_roles=True):
                holds_everywhere = (
                    is_sure_kin(proposal.pattern, self.forecaster)
                    and vouched[self.hits_of(proposal).stories].mean() >= Unattended.safe_precision
                )
                tier = proposal.tier if holds_everywhere else "secondary"
                return [self._accept_with_sure_slots(replace(proposal, tier=tier), for_roles=True)]
        least_new = Unattended.worthwhile_share * self.story_relevance.sum()
        unsafe = []
        for proposal in self._open(self._for_documents(vouched)):
            precise = proposal.scores["precision of new"] >= Unattended.safe_precision
            if precise and proposal.scores["new"] >= least_new:
                return [self._accept_with_sure_slots(proposal)]
            unsafe.append(proposal)
        return [self._accept_with_sure_slots(unsafe[0])] if keep_going and unsafe else []

    def _sure_mapping(self, proposal: Proposal, *, for_roles: bool) -> Mapping | None:
        """A wrong detail spoils a filler, but a wrong statement would make up whole rows.

        Where no role is required, a pattern that was taken `for_roles` mostly joins a row.
        """
        mapping = self._with_slots(proposal, Unattended.sure_mapping).suggestion
        may_state = for_roles and not self.role_model.roles.required.any()
        if mapping and not (may_state or is_sure_kin(proposal.pattern, self.forecaster)):
            return mapping.model_copy(update={"kind": "detail"})
        return mapping

    def _accept_with_sure_slots(self, proposal: Proposal, *, for_roles: bool = False) -> Change:
        sure = {"suggestion": self._sure_mapping(proposal, for_roles=for_roles)}
        return self._accept_automatically(self._pattern_card(proposal).model_copy(update=sure))

    def _find_relevant_sentences(self) -> Flags:
        return self._in_relevant_documents(self.sentences.scores > 0)

    @cached_property
    def _voted_frames(self) -> Ints:
        return np.concatenate([np.zeros(0, int), *(hits.frames for _, hits in self.voters)])

    @cached_property
    def _own_relevance(self) -> Floats:
        """Counter-training (Yangarber 2003): what is left once the rivals' is taken off."""
        rivals = self.state.rival_relevance if self.state.settings.rivals else 0
        own: Floats = self.relevance.astype(float) - rivals
        return own

    @cached_property
    def _trust(self) -> Floats:
        liked = similarity_to_triggers(self.corpus, self._voted_frames)
        distinctive: Floats = np.zeros(len(liked))
        if self.role_model.roles:
            liked = np.max([liked, *self.forecaster.analogy.similarity.values()], axis=0)
            distinctive = self.forecaster.analogy.distinctive_shares(self.candidates)
        region = self.relevant_sentences
        return trust_in_triggers(
            self.corpus, self.state, self.relevance, region, liked, distinctive
        )

    @cached_property
    def candidates(self) -> list[Candidates]:
        hints = {h for roles in self.state.predicates.values() for hs in roles.values() for h in hs}
        return candidates_for(self.corpus, sorted(hints & self.state.classes.keys()), self.lexicon)

    def _for_documents(self, relevance: Floats) -> list[Ranked]:
        trust = self._trust.copy()
        trust[NOTHING] = 0
        return [rank_for_documents(c, relevance, self.covered, trust) for c in self.candidates]

    def _proposals(self) -> Iterator[Proposal]:
        if not self._learns_roles:
            return self._open(self._for_documents(self._own_relevance))
        ranked = self._open(rank_for_roles(self.candidates, self.forecaster, self._trust))
        novelty = self._novelty()
        idioms = [p for p in idiom_proposals(self.forecaster) if novelty.is_new(p, None)]
        return merge(idioms, ranked, key=lambda proposal: -proposal.scores["gain"])

    def _novelty(self) -> Novelty:
        """Not cached: it refers back to the learner, whose arrays would then outlive their step."""
        return Novelty(self.state, self.approved, self.hits_of, self._relevance_of)

    def _open(self, rankings: list[Ranked]) -> Iterator[Proposal]:
        novelty = self._novelty()

        def is_worth_asking(proposal: Proposal, row: Row) -> bool:
            if not self.state.is_open(proposal.pattern):
                return False
            if row.role is not None and self.forecaster.kinship.rules_out(
                row.role, row.cell, row.slot
            ):
                return False
            role = None if row.role is None else self.role_model.roles.names[row.role][1]
            return novelty.is_new(proposal, role)

        def stands_alone(row: Row) -> bool:
            # Ranked for its documents alone, a candidate says nothing of a wider pattern.
            if row.role is None:
                return False
            kinship = self.forecaster.kinship
            return bool(
                (kinship.is_synonym if row.is_noun else kinship.is_kin)[row.cell]
                and not kinship.was_asked[row.cell]
            )

        count = Proposing.examined + 3 * len(self.state.answered)
        return proposals_from(Ranking(rankings), self.index, count, is_worth_asking, stands_alone)

    def _relevance_of(self, frames: Ints) -> float:
        return float(self.relevance[self.index.frame_document[frames]].mean())

    def _pattern_card(self, proposal: Proposal) -> PatternCard:
        return keep_to_evidence(
            super()._pattern_card(self._with_slots(proposal, Forecasting.suggested_precision))
        )

    def _with_slots(self, proposal: Proposal, least_precision: float) -> Proposal:
        if not self.role_model.roles:
            return proposal
        return with_slots(proposal, self.hits_of(proposal), self.forecaster, least_precision)

    def _choose(self, proposals: list[Proposal]) -> Card | None:
        kinds, history = self.state.settings.card_kinds, self.state.history
        first = Asking.patterns_first if self._learns_roles else Asking.patterns_first_for_topic
        # A skip teaches nothing, so the same kind of list would only come again.
        if proposals and "pattern" in kinds and (self.state.step < first or history[-1][0] is None):
            return self._pattern_card(proposals[0])
        # Each kind's gain is only a guess, so a run of one kind gives way to the others.
        recent = Counter(kind for kind, _ in history[-Asking.recent_cards :] if self._learns_roles)
        questions = [
            (question.gain * Asking.after_its_like ** recent[kind], question)
            for kind in kinds
            for question in self._questions(kind, proposals)
        ]
        for gain, question in sorted(questions, key=lambda pair: -round(pair[0], 6)):
            if gain > 0 and (card := question.card()):
                return card
        return None

    @property
    def _pattern_worth(self) -> float:
        """While nearly every pattern that is asked about fills a role, there are more to find."""
        reviewed = [a for a in self.state.approved.values() if not a.is_given]
        asked = len(reviewed) + len(self.state.rejected)
        mapped = (sum(bool(a.mapping) for a in reviewed) + 1) / (asked + 2)
        return float(np.interp(mapped, *Asking.pattern_worth))

    def _questions(self, kind: CardKind, proposals: list[Proposal]) -> Iterator[Question]:
        if kind == "pattern" and proposals:
            worth = self._pattern_worth if self._learns_roles else Asking.coverage_worth
            best = proposals[0]
            yield Question(worth * best.scores["gain"], partial(self._pattern_card, best))
        elif kind == "document" and self.covered.any():
            # Judged extractions already say much about their documents.
            worth, unknown = Asking.label_worth / (1 + self._learns_roles), np.isnan(self.known)
            yield from document_question(self.corpus, self.state, self.relevance, unknown, worth)
        elif kind == "event" and self._learns_roles:
            yield event_question(self.role_model, self.base_for)
        elif kind == "extractions" and self._learns_roles:
            yield extraction_question(self.forecaster)
        elif kind == "words" and self._learns_roles:
            yield from word_questions(self.forecaster)

    def base_for(self, documents: Ints) -> PatternBase:
        """It finds in these documents what the whole base does."""
        return self._base_with(partial(self._weights, documents))

    def _weights(self, documents: Ints | None = None) -> Weights:
        index, words = self.index, None
        if documents is not None:
            sentences = ranges(*(index.first_sentence[documents + n] for n in (0, 1)))
            words = index.sentence_words[sentences].indices
        weights = self._with_relevance(self.sentences.as_weights(self.corpus, words), words)
        fillers = self.role_model.weights(documents) if self.role_model.roles else []
        return weights.model_copy(update={"fillers": fillers, "floor": self._relevance_floor})
