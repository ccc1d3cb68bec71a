"""The guided method: rank the candidates, then ask the kind of question that should gain most."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import islice

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import NOTHING
from patternsmith.learning.examples import title_of
from patternsmith.learning.guided.candidates import Candidates, candidates_for
from patternsmith.learning.guided.extraction_cards import extraction_question
from patternsmith.learning.guided.novelty import Novelty
from patternsmith.learning.guided.outlook import MAPPED_SHARE, Outlook
from patternsmith.learning.guided.question import Question
from patternsmith.learning.guided.ranking import (
    Ranked,
    Row,
    in_order,
    rank_for_documents,
    rank_for_roles,
)
from patternsmith.learning.guided.roles import RoleModel
from patternsmith.learning.guided.sentences import SentenceModel, learn_sentences
from patternsmith.learning.guided.slots import keep_to_evidence, with_slots
from patternsmith.learning.guided.trust import trust_in_triggers
from patternsmith.learning.guided.word_cards import word_questions
from patternsmith.learning.meanings import similarity_to_triggers
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.learning.topical import TopicalLearner
from patternsmith.patterns.weights import Weights
from patternsmith.project.cards import Card, DocumentCard, PatternCard
from patternsmith.project.log import Change
from patternsmith.project.topics import DocumentTopic

# The worth of the first label, which falls with each one given, and of a unit of document gain.
LABEL_WORTH, COVERAGE_WORTH = 0.67, 0.04
# Until a few patterns are in, too little is known to choose other questions well.
PATTERNS_FIRST = 5
CANDIDATES_EXAMINED = 300
EXCERPT_LENGTH = 1500
LITTLE_GAIN = 0.12
DRY_SPELL = 10
GOOD_PLACE = "This is a good place to stop."
# Without review, a pattern must be this precise on the documents that it adds, and add this share.
SAFE_PRECISION, WORTHWHILE_SHARE = 0.7, 0.002
SURE_MAPPING = 0.45


class Guided(TopicalLearner):
    @cached_property
    def sentences(self) -> SentenceModel:
        index = self.index
        right = (claim for claim, right in self.state.judgements.items() if right)
        phrases = (index.phrase_at(claim.doc, claim.start, claim.end) for claim in right)
        confirmed = [index.phrase_sentence[phrase] for phrase in phrases if phrase >= 0]
        events = np.union1d(index.frame_sentence[self._voted_frames], np.array(confirmed, int))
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
        # Patterns that were taken on the topic model's word must not vouch for the next ones.
        vouched = np.minimum(self._own_relevance, self.reviewed_only().relevance)
        least_new = WORTHWHILE_SHARE * self.story_relevance.sum()
        unsafe = []
        for proposal in self._open(self._for_documents(vouched)):
            precise = proposal.scores["precision of new"] >= SAFE_PRECISION
            if precise and proposal.scores["new"] >= least_new:
                return [self._accept_with_sure_slots(proposal)]
            unsafe.append(proposal)
        return [self._accept_with_sure_slots(unsafe[0])] if keep_going and unsafe else []

    def _accept_with_sure_slots(self, proposal: Proposal) -> Change:
        sure = self._with_slots(proposal, SURE_MAPPING).suggestion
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
        liked = [similarity_to_triggers(self.corpus, self._voted_frames)]
        if not self.roles.roles:
            return trust_in_triggers(self, liked[0], np.zeros(len(liked[0])))
        analogy = self.outlook.analogy
        nearest = np.max([*liked, *analogy.similarity.values()], axis=0)
        return trust_in_triggers(self, nearest, analogy.telling_shares(self._candidates))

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
            return self._open(rank_for_roles(self._candidates, self.outlook, self._trust))
        return self._open(self._for_documents(self._own_relevance))

    def _open(self, rankings: list[Ranked]) -> Iterator[Proposal]:
        """One candidate for each trigger that asks something new, in the order of their best."""
        novelty, done = Novelty(self), set()
        ranked = in_order(rankings, CANDIDATES_EXAMINED + 3 * len(self.state.answered))

        def ask(row: Row) -> Proposal | None:
            proposal = row.proposal(self.index)
            if not self.state.is_open(proposal.pattern):
                return None
            hits = self.hits_of(proposal)
            role = None if row.role is None else self.roles.roles[row.role][1]
            return (
                proposal
                if len(hits.stories) >= 2 and novelty.is_new(proposal, hits, role)
                else None
            )

        for best in ranked:
            if best.trigger in done or not (narrow := ask(best)):
                continue
            done.add(best.trigger)
            # One wide card saves asking about the trigger again.
            wider = sorted(
                (row for row in ranked if row.may_replace(best)), key=lambda row: -row.stories
            )
            yield next(filter(None, map(ask, wider)), narrow)

    def _pattern_card(self, proposal: Proposal) -> PatternCard:
        return keep_to_evidence(super()._pattern_card(self._with_slots(proposal, MAPPED_SHARE)))

    def _with_slots(self, proposal: Proposal, least_precision: float) -> Proposal:
        if not self.roles.roles:
            return proposal
        return with_slots(proposal, self.hits_of(proposal), self.outlook, least_precision)

    def _choose(self, proposals: list[Proposal]) -> tuple[Card | None, str]:
        kinds, questions = self.state.settings.card_kinds, []
        if proposals and "pattern" in kinds:
            gain = proposals[0].scores["gain"] * (1 if self._learns_roles else COVERAGE_WORTH)
            questions.append(Question(gain, partial(self._pattern_card, proposals[0])))
        # A skip teaches nothing, so the same kind of list would only come again.
        if questions and (self.state.step < PATTERNS_FIRST or self.state.history[-1][0] is None):
            return questions[0].card(), ""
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
        asked = (p for p in nearest if self.state.is_open(DocumentTopic(doc=self.index.ids[p])))
        labels = np.count_nonzero(~np.isnan(self.labels))
        # Judged extractions already say much about their documents.
        worth = LABEL_WORTH / 2 if self._learns_roles else LABEL_WORTH
        return [
            Question(worth * doubt * 3 / (3 + labels), partial(self._document_card, position))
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
            return f"You rejected nearly all of the last {DRY_SPELL} patterns. {GOOD_PLACE}"
        if gain < LITTLE_GAIN and self.state.step >= DRY_SPELL:
            return f"New cards have stopped adding much. {GOOD_PLACE}"
        return ""

    def _weights(self) -> Weights:
        weights = self._with_topic(self.sentences.as_weights(self.corpus))
        return weights.model_copy(
            update={"fillers": self.roles.weights() if self.roles.roles else []}
        )
