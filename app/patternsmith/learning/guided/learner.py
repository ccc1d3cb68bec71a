"""The guided method: rank the candidates, then ask the kind of question that should gain most."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice

import numpy as np

from patternsmith.learning.arrays import Flags, Floats, Ints, incidence
from patternsmith.learning.examples import title_of
from patternsmith.learning.guided.candidates import Candidates, candidates_for
from patternsmith.learning.guided.extraction_cards import extraction_question
from patternsmith.learning.guided.novelty import Novelty
from patternsmith.learning.guided.outlook import Outlook
from patternsmith.learning.guided.question import Question
from patternsmith.learning.guided.ranking import (
    Ranked,
    in_order,
    rank_for_documents,
    rank_for_roles,
)
from patternsmith.learning.guided.roles import RoleModel
from patternsmith.learning.guided.sentences import SentenceModel, learn_sentences
from patternsmith.learning.guided.slots import keep_to_evidence, with_slots
from patternsmith.learning.guided.word_cards import word_questions
from patternsmith.learning.index import NOTHING
from patternsmith.learning.meanings import similarity_to, similarity_to_triggers
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.learning.topical import TopicalLearner
from patternsmith.patterns.cards import Card, DocumentCard, PatternCard, document_topic
from patternsmith.patterns.log import Change
from patternsmith.patterns.pattern import ANYTHING
from patternsmith.patterns.weights import Weights

# A trigger in more than this share of the irrelevant documents says nothing of any event.
COMMONPLACE = 0.2
TRUST_AFTER_REJECTION = 0.5
SYNONYM = 0.6
TRUST_BY_SPECIFICITY = ([1.0, 4.0], [0.2, 1.0])
TRUST_BY_SIMILARITY = ([0.15, 0.6], [0.3, 1.2])
# Patterns on any trigger sweep up the rare ones, once this many specific ones were asked about.
SPECIFIC_FIRST, ANY_TRIGGER_TRUST = 30, 0.4
# The worth of the first label, which falls with each one given, and of a unit of document gain.
LABEL_WORTH, COVERAGE_WORTH = 0.67, 0.04
CANDIDATES_EXAMINED = 300
EXCERPT_LENGTH = 1500
LITTLE_GAIN = 0.1
DRY_SPELL = 10
# Without review, a pattern must be this precise on the documents that it adds, and add this share.
SAFE_PRECISION, WORTHWHILE_SHARE = 0.7, 0.005


class Guided(TopicalLearner):
    @cached_property
    def sentences(self) -> SentenceModel:
        events = np.unique(self.index.frame_sentence[self._voted_frames])
        return learn_sentences(self.corpus, events, self.relevance)

    @cached_property
    def roles(self) -> RoleModel:
        unjudged = np.where(np.isnan(self.labels), self.topic.relevance, self.labels)
        return RoleModel(
            self.corpus,
            self.state,
            self.lexicon,
            self.approved,
            self._own_relevance.clip(0),
            unjudged,
            self.sentences.scores,
            self.relevant_sentences,
        )

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.roles)

    @property
    def _learns_roles(self) -> bool:
        return bool(self.roles.roles) and "extractions" in self.state.settings.card_kinds

    def unattended(self, *, keep_going: bool = False) -> list[Change]:
        """Only patterns that surely signal the topic: nobody is there to check the others."""
        least_new = WORTHWHILE_SHARE * self.story_relevance.sum()
        for proposal in self._open(self._for_documents()):
            safe = proposal.scores["precision of new"] >= SAFE_PRECISION
            if keep_going or (safe and proposal.scores["new"] >= least_new):
                return [self._accept_automatically(self._pattern_card(proposal))]
        return []

    def _find_relevant_sentences(self) -> Flags:
        return self._in_relevant_documents(self.sentences.scores > 0)

    @cached_property
    def _voted_frames(self) -> Ints:
        return np.concatenate([np.zeros(0, int), *(hits.frames for _, hits in self.voters)])

    @cached_property
    def _own_relevance(self) -> Floats:
        """Counter-training (Yangarber 2003): what is left once the rivals' is taken off."""
        relevance = self.relevance.astype(float)
        for rival in self.rivals:
            shared = min(len(rival), len(relevance))
            relevance[:shared] -= rival[:shared]
        return relevance

    @cached_property
    def _trust(self) -> Floats:
        """By trigger word: near the approved triggers, far from the rejected, not commonplace."""
        index = self.index
        rejected = [p.trigger for p in self.state.rejected.values() if p.trigger != ANYTHING]
        liked = similarity_to_triggers(self.corpus, self._voted_frames)
        if self.roles.roles:
            liked = np.max([liked, *self.outlook.similarity.values()], axis=0)
        disliked = similarity_to(self.corpus, set(rejected), "trigger")
        trust: Floats = np.interp(liked, *TRUST_BY_SIMILARITY)
        trust *= np.interp(self._specificity(), *TRUST_BY_SPECIFICITY)
        trust[(disliked >= SYNONYM) & (disliked < 1) & (disliked > liked)] *= (
            TRUST_AFTER_REJECTION**0.5
        )
        for number in map(index.number, rejected):
            trust[max(number, NOTHING)] *= TRUST_AFTER_REJECTION
        shape = (len(index.vocabulary), index.size)
        used_in = self.corpus.remember(
            "triggers", None, lambda: incidence(index.trigger, index.frame_document, shape)
        )
        irrelevance = 1 - self.relevance
        trust[used_in @ irrelevance > COMMONPLACE * irrelevance.sum() + 10] = 0
        patterns_asked = sum(kind == "pattern" for kind, _ in self.state.history)
        vague_rejected = sum(p.trigger == ANYTHING for p in self.state.rejected.values())
        trust[NOTHING] = (
            ANY_TRIGGER_TRUST * 0.8**vague_rejected * (patterns_asked >= SPECIFIC_FIRST)
        )
        return trust

    def _specificity(self) -> Floats:
        """How much likelier than other triggers each is to stand in a relevant sentence."""
        index, size = self.index, len(self.index.vocabulary)
        in_region = self.relevant_sentences[index.frame_sentence]
        usual = (in_region.sum() + 1) / (len(in_region) + 1)
        found = np.bincount(index.trigger[in_region], minlength=size)
        specificity: Floats = (found + 1) / (index.frame_counts * usual + 0.5)
        return specificity

    @cached_property
    def _candidates(self) -> list[Candidates]:
        hints = {h for roles in self.state.predicates.values() for hs in roles.values() for h in hs}
        return candidates_for(self.corpus, sorted(hints & self.state.classes.keys()), self.lexicon)

    def _for_documents(self) -> list[Ranked]:
        trust = np.where(np.arange(len(self._trust)) == NOTHING, 0, self._trust)
        relevance = self._own_relevance
        return [rank_for_documents(c, relevance, self.covered, trust) for c in self._candidates]

    def _proposals(self) -> Iterator[Proposal]:
        if self._learns_roles:
            return self._open(rank_for_roles(self._candidates, self.outlook, self._trust))
        return self._open(self._for_documents())

    def _open(self, rankings: list[Ranked]) -> Iterator[Proposal]:
        """The best candidate of each trigger that asks something new."""
        novelty, triggers = Novelty(self), set()
        unasked = (p for p in in_order(self.index, rankings) if self.state.is_open(p.pattern.key))
        for proposal in islice(unasked, CANDIDATES_EXAMINED):
            if proposal.pattern.trigger in triggers:
                continue
            hits = self.hits_of(proposal)
            if len(hits.stories) >= 2 and novelty.is_new(proposal.pattern, hits):
                triggers.add(proposal.pattern.trigger)
                yield proposal

    def _pattern_card(self, proposal: Proposal) -> PatternCard:
        hits = self.hits_of(proposal)
        if self.roles.roles:
            proposal = with_slots(proposal, hits, self.outlook)
        return keep_to_evidence(self.cards.card(proposal, hits))

    def _choose(self, proposals: list[Proposal]) -> tuple[Card | None, str]:
        kinds, questions = self.state.settings.card_kinds, []
        if proposals and "pattern" in kinds:
            gain = proposals[0].scores["gain"] * (1 if self._learns_roles else COVERAGE_WORTH)
            questions.append(Question(gain, partial(self._pattern_card, proposals[0])))
        if self._learns_roles:
            questions.append(extraction_question(self.outlook))
        if self._learns_roles and "words" in kinds:
            questions += word_questions(self.outlook)
        if "document" in kinds and self.covered.any():
            questions += self._document_question()
        best = max(questions, key=lambda question: round(question.gain, 6), default=None)
        if best is None or best.gain <= 0:
            return None, ""
        return best.card(), self._advice(best.gain)

    def _document_question(self) -> list[Question]:
        """The story nearest the boundary, whose label does most to place it."""
        unlabelled = np.flatnonzero(np.isnan(self.known) & self.index.is_first_copy)
        distance = np.abs(self.relevance[unlabelled] - 0.5).round(4)
        nearest = (int(p) for p in unlabelled[np.argsort(distance, kind="stable")])
        asked = (p for p in nearest if self.state.is_open(document_topic(self.index.ids[p])))
        labels = np.count_nonzero(~np.isnan(self.labels))
        return [
            Question(LABEL_WORTH * doubt * 3 / (3 + labels), partial(self._document_card, position))
            for position in islice(asked, 1)
            if (doubt := 4 * self.relevance[position] * (1 - self.relevance[position])) > 0.3
        ]

    def _document_card(self, position: int) -> DocumentCard:
        [document] = self.corpus.read([position])
        return DocumentCard(
            doc=document.id,
            title=title_of(document),
            excerpt=document.text[:EXCERPT_LENGTH],
            relevance=round(float(self.relevance[position]), 3),
        )

    def _advice(self, gain: float) -> str:
        recent = [accepted for kind, accepted in self.state.history if kind == "pattern"]
        if len(recent) >= DRY_SPELL and sum(recent[-DRY_SPELL:]) <= 1:
            return f"You rejected nearly all of the last {DRY_SPELL} patterns. This is a good place to stop."
        if gain < LITTLE_GAIN and self.state.step >= DRY_SPELL:
            return "New cards have stopped adding much. This is a good place to stop."
        return ""

    def _weights(self) -> Weights:
        weights = self._with_topic(self.sentences.as_weights(self.corpus))
        return weights.model_copy(
            update={"fillers": self.roles.weights() if self.roles.roles else []}
        )
