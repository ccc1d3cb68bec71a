"""The guided method: rank the candidates, then ask the kind of question that should gain most."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import NOTHING
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.models.sentences import SentenceModel, learn_sentences
from patternsmith.learning.guided.parameters import (
    FITTED,
    Asking,
    Forecasting,
    Proposing,
    Unattended,
)
from patternsmith.learning.guided.questions.documents import document_question
from patternsmith.learning.guided.questions.extractions import extraction_question
from patternsmith.learning.guided.questions.patterns import keep_to_evidence, with_slots
from patternsmith.learning.guided.questions.question import Question
from patternsmith.learning.guided.questions.words import word_questions
from patternsmith.learning.guided.ranking.candidates import Candidates, candidates_for
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.guided.ranking.gains import (
    Ranked,
    Row,
    in_order,
    rank_for_documents,
    rank_for_roles,
)
from patternsmith.learning.guided.ranking.novelty import Novelty
from patternsmith.learning.guided.ranking.trust import trust_in_triggers
from patternsmith.learning.meanings import similarity_to_triggers
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.learning.word_learner import WordLearner
from patternsmith.patterns.weights import Weights
from patternsmith.project.cards import Card, PatternCard
from patternsmith.project.log import Change

GOOD_PLACE = "This is a good place to stop."


class Guided(WordLearner):
    fitted = FITTED

    @cached_property
    def sentences(self) -> SentenceModel:
        index = self.index
        right = (claim for claim, right in self.state.judgements.items() if right)
        phrases = (index.phrase_at(claim.doc, claim.start, claim.end) for claim in right)
        confirmed = [index.phrase_sentence[phrase] for phrase in phrases if phrase >= 0]
        events = np.union1d(index.frame_sentence[self._voted_frames], np.array(confirmed, int))
        return learn_sentences(self.corpus, events, self.relevance)

    @cached_property
    def role_model(self) -> RoleModel:
        unjudged = np.where(np.isnan(self.labels), self.relevance_model.relevance, self.labels)
        return RoleModel(
            self.corpus,
            self.state,
            self.fitted,
            self.approved,
            self._own_relevance.clip(0),
            unjudged,
            self.sentences.scores,
            self.relevant_sentences,
        )

    @cached_property
    def forecaster(self) -> Forecaster:
        return Forecaster(self.role_model)

    @property
    def _learns_roles(self) -> bool:
        return bool(self.role_model.roles) and "extractions" in self.state.settings.card_kinds

    def unattended(self, *, keep_going: bool = False) -> list[Change]:
        """Only patterns that surely signal the topic: nobody is there to check the others."""
        # Patterns that were taken on the relevance model's word must not vouch for the next ones.
        vouched = np.minimum(self._own_relevance, self.reviewed_only().relevance)
        least_new = Unattended.worthwhile_share * self.story_relevance.sum()
        unsafe = []
        for proposal in self._open(self._for_documents(vouched)):
            precise = proposal.scores["precision of new"] >= Unattended.safe_precision
            if precise and proposal.scores["new"] >= least_new:
                return [self._accept_with_sure_slots(proposal)]
            unsafe.append(proposal)
        return [self._accept_with_sure_slots(unsafe[0])] if keep_going and unsafe else []

    def _accept_with_sure_slots(self, proposal: Proposal) -> Change:
        sure = self._with_slots(proposal, Unattended.sure_mapping).suggestion
        card = self._pattern_card(proposal).model_copy(update={"suggestion": sure})
        return self._accept_automatically(card)

    def _find_relevant_sentences(self) -> Flags:
        return self._in_relevant_documents(self.sentences.scores > 0)

    @cached_property
    def _voted_frames(self) -> Ints:
        return np.concatenate([np.zeros(0, int), *(hits.frames for _, hits in self.voters)])

    @cached_property
    def _own_relevance(self) -> Floats:
        """Counter-training (Yangarber 2003): what is left once the rivals' is taken off."""
        own: Floats = self.relevance.astype(float) - sum(self.rivals)
        return own

    @cached_property
    def _trust(self) -> Floats:
        liked = similarity_to_triggers(self.corpus, self._voted_frames)
        distinctive: Floats = np.zeros(len(liked))
        if self.role_model.roles:
            liked = np.max([liked, *self.forecaster.analogy.similarity.values()], axis=0)
            distinctive = self.forecaster.analogy.distinctive_shares(self._candidates)
        region = self.relevant_sentences
        return trust_in_triggers(
            self.corpus, self.state, self.relevance, region, liked, distinctive
        )

    @cached_property
    def _candidates(self) -> list[Candidates]:
        hints = {h for roles in self.state.predicates.values() for hs in roles.values() for h in hs}
        return candidates_for(self.corpus, sorted(hints & self.state.classes.keys()), self.lexicon)

    def _for_documents(self, relevance: Floats) -> list[Ranked]:
        trust = self._trust.copy()
        trust[NOTHING] = 0
        return [rank_for_documents(c, relevance, self.covered, trust) for c in self._candidates]

    def _proposals(self) -> Iterator[Proposal]:
        if self._learns_roles:
            return self._open(rank_for_roles(self._candidates, self.forecaster, self._trust))
        return self._open(self._for_documents(self._own_relevance))

    def _open(self, rankings: list[Ranked]) -> Iterator[Proposal]:
        """One candidate for each trigger that asks something new, in the order of their best."""
        novelty, done = Novelty(self.state, self.approved, self.hits_of, self._relevance_of), set()
        ranked = in_order(rankings, Proposing.examined + 3 * len(self.state.answered))

        def ask(row: Row) -> Proposal | None:
            proposal = row.proposal(self.index)
            if not self.state.is_open(proposal.pattern):
                return None
            hits = self.hits_of(proposal)
            role = None if row.role is None else self.role_model.roles.names[row.role][1]
            return (
                proposal
                if len(hits.stories) >= 2 and novelty.is_new(proposal, hits, role)
                else None
            )

        for best in ranked:
            if (best.trigger, best.is_noun) in done or not (narrow := ask(best)):
                continue
            done.add((best.trigger, best.is_noun))
            # One wide card saves asking about the trigger again.
            wider = sorted(
                (row for row in ranked if row.may_replace(best)), key=lambda row: -row.stories
            )
            yield next(filter(None, map(ask, wider)), narrow)

    def _relevance_of(self, frames: Ints) -> float:
        return float(self.relevance[self.index.frame_document[frames]].mean())

    def _pattern_card(self, proposal: Proposal) -> PatternCard:
        return keep_to_evidence(
            super()._pattern_card(self._with_slots(proposal, Forecasting.mapped_share))
        )

    def _with_slots(self, proposal: Proposal, least_precision: float) -> Proposal:
        if not self.role_model.roles:
            return proposal
        return with_slots(proposal, self.hits_of(proposal), self.forecaster, least_precision)

    def _choose(self, proposals: list[Proposal]) -> tuple[Card | None, str]:
        kinds, questions = self.state.settings.card_kinds, []
        if proposals and "pattern" in kinds:
            gain = proposals[0].scores["gain"] * (
                1 if self._learns_roles else Asking.coverage_worth
            )
            questions.append(Question(gain, partial(self._pattern_card, proposals[0])))
        # A skip teaches nothing, so the same kind of list would only come again.
        if questions and (
            self.state.step < Asking.patterns_first or self.state.history[-1][0] is None
        ):
            return questions[0].card(), ""
        if self._learns_roles:
            questions.append(extraction_question(self.forecaster))
        if self._learns_roles and "words" in kinds:
            questions += word_questions(self.forecaster)
        if "document" in kinds and self.covered.any():
            # Judged extractions already say much about their documents.
            worth, unknown = Asking.label_worth / (1 + self._learns_roles), np.isnan(self.known)
            questions += document_question(self.corpus, self.state, self.relevance, unknown, worth)
        best = max(questions, key=lambda question: round(question.gain, 6), default=None)
        if best is None or best.gain <= 0:
            return None, ""
        return best.card(), self._advice(best.gain)

    def _advice(self, gain: float) -> str:
        recent = [accepted for kind, accepted in self.state.history if kind == "pattern"]
        if len(recent) >= Asking.dry_spell and sum(recent[-Asking.dry_spell :]) <= 1:
            return f"You rejected nearly all of the last {Asking.dry_spell} patterns. {GOOD_PLACE}"
        if gain < Asking.little_gain and self.state.step >= Asking.dry_spell:
            return f"New cards have stopped adding much. {GOOD_PLACE}"
        return ""

    def _weights(self) -> Weights:
        weights = self._with_relevance(self.sentences.as_weights(self.corpus))
        return weights.model_copy(
            update={"fillers": self.role_model.weights() if self.role_model.roles else []}
        )
