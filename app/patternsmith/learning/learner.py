"""What every method shares: approved patterns' matches, the step, and the pattern base."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from patternsmith.extraction.relevance import RELEVANT
from patternsmith.index.arrays import Flags, Floats
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.pattern_cards import CardMaker, Proposal
from patternsmith.patterns.base import FORMAT_VERSION, ApprovedPattern, PatternBase
from patternsmith.patterns.lexicon import Classes, Lexicon
from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.weights import Weights
from patternsmith.patterns.wording import in_words
from patternsmith.project.answers import Answer, change_for
from patternsmith.project.cards import Card, PatternCard, RolePattern, RunnerUp, Step
from patternsmith.project.log import Change
from patternsmith.project.state import ProjectState

RUNNERS_UP = 8
NO_MATCHES = (
    "No seed matches a document, so there is nothing to learn from. "
    "Widen a seed, or add documents on the subject."
)
NO_CANDIDATES = "No candidate is left. The pattern base is ready to download."


class Learner(ABC):
    """A method at one state of one project. It never changes; the next state gets a new one."""

    def __init__(self, corpus: Corpus, state: ProjectState) -> None:
        self.corpus = corpus
        self.index = corpus.index
        self.state = state
        self.lexicon = Lexicon(state.classes)

    @cached_property
    def relevance(self) -> Floats:
        """For each document, from 0 to 1."""
        relevance = self.story_relevance[self.index.story]
        return np.where(np.isnan(self.labels), relevance, self.labels).astype(np.float32)

    @cached_property
    def story_relevance(self) -> Floats:
        """Read at the position of each story's first document."""
        return self._learn_relevance()

    @cached_property
    def labels(self) -> Floats:
        """1, 0, or NaN where there is none. A label on any copy also labels the story."""
        labels = np.full(self.index.size, np.nan)
        given = {
            self.index.positions[doc]: label
            for doc, label in self.state.labels.items()
            if doc in self.index.positions
        }
        positions = np.array(list(given), int)
        labels[self.index.story[positions]] = labels[positions] = list(given.values())
        return labels

    @cached_property
    def approved(self) -> list[tuple[ApprovedPattern, Hits]]:
        return [
            (a, self.corpus.hits(a.pattern, self.lexicon)) for a in self.state.approved.values()
        ]

    @cached_property
    def covered(self) -> Flags:
        """The stories that a primary pattern matches."""
        covered = np.zeros(self.index.size, bool)
        for approved, hits in self.approved:
            if approved.tier != "secondary":
                covered[hits.stories] = True
        return covered

    @cached_property
    def relevant_sentences(self) -> Flags:
        """Where secondary patterns fire."""
        return self._find_relevant_sentences()

    def hits_of(self, proposal: Proposal) -> Hits:
        classes = proposal.classes_with(self.state.classes)
        hits = self.corpus.hits(proposal.pattern, Lexicon(classes))
        if proposal.tier == "secondary":
            return self.index.within(hits, self.relevant_sentences)
        return hits

    @cached_property
    def cards(self) -> CardMaker:
        return CardMaker(self.corpus, self.state, self.approved, self.covered, self.story_relevance)

    def step(self) -> Step:
        proposals = list(islice(self._proposals(), RUNNERS_UP + 1))
        card, advice = self._choose(proposals), ""
        if isinstance(card, PatternCard):
            proposals = proposals[1:]
        if card is None:
            advice = NO_CANDIDATES if self.covered.any() else NO_MATCHES
        return Step(
            card=card,
            runners_up=[self._runner_up(proposal) for proposal in proposals],
            stop=bool(advice),
            advice=advice,
            covered_documents=int(self.covered[self.index.story].sum()),
            relevant_documents=int((self.relevance >= RELEVANT).sum()),
            idle_seeds=[
                in_words(approved.pattern, self.state.classes)
                for approved, hits in self.approved
                if approved.origin == "seed" and not len(hits.frames)
            ],
        )

    def card_for(self, pattern: Pattern) -> PatternCard:
        """The card for a runner-up, or for any pattern that the analyst writes or edits."""
        runners_up = islice(self._proposals(), RUNNERS_UP + 1)
        proposal = next((p for p in runners_up if p.pattern == pattern), Proposal(pattern))
        return self._pattern_card(proposal)

    def unattended(self, *, keep_going: bool = False) -> list[Change]:
        """What one step accepts without review; nothing once the method has stopped."""
        proposal = next(self._proposals(), None)
        return [self._accept_automatically(self._pattern_card(proposal))] if proposal else []

    def base(self) -> PatternBase:
        return self._base_with(self._weights)

    def _base_with(self, weights: Callable[[], Weights]) -> PatternBase:
        patterns = [self._finished(approved, hits) for approved, hits in self.approved]
        return PatternBase(
            format_version=FORMAT_VERSION,
            name=self.state.name,
            method=self.state.settings.method,
            parser=self.corpus.parser,
            classes=dict(sorted((self._derived_classes() | self.state.classes).items())),
            predicates=self.state.predicates,
            required=self.state.required,
            questions=self.state.questions,
            patterns=sorted(patterns, key=lambda approved: approved.pattern.key),
            weights=self.state.imported_weights or weights(),
            cutoff=self.state.cutoff,
        )

    def reviewed_only(self) -> "Learner":
        """As if no pattern had been accepted automatically: without their classes and weights."""
        state = self.state
        kept = {key: a for key, a in state.approved.items() if a.origin != "automatic"}
        theirs = {c for key, a in state.approved.items() if key not in kept for c in a.classes}
        hints = [hint for p, r in state.definitions.roles for hint in state.predicates[p][r]]
        others = (name for name in state.classes if name not in theirs)
        needed = self.lexicon.reach(*hints, *others, *(c for a in kept.values() for c in a.classes))
        classes = {name: members for name, members in state.classes.items() if name in needed}
        reviewed = replace(state, approved=kept, classes=classes, imported_weights=None)
        return type(self)(self.corpus, reviewed)

    def top_patterns(self) -> dict[tuple[str, str], list[RolePattern]]:
        """For each predicate and role, the patterns that serve it, best first."""
        top: dict[tuple[str, str], list[RolePattern]] = {
            r: [] for r in self.state.definitions.roles
        }
        for approved, hits in self.approved:
            for slot, predicate, role, _ in approved.assignments:
                frames = np.unique(self.index.fill_frame[self.index.fills_in(hits, slot)])
                documents = self.index.frame_document[frames]
                entry = RolePattern(
                    pattern=approved.pattern,
                    slot=slot,
                    score=round(
                        float(self.relevance[np.unique(self.index.story[documents])].sum()), 1
                    ),
                    relevance=round(
                        float(self.relevance[documents].sum()) / max(len(frames), 1), 3
                    ),
                    tier=approved.tier or "primary",
                    matches=len(frames),
                    approved=True,
                )
                top[predicate, role].append(entry)
        return {role: sorted(found, key=lambda entry: -entry.score) for role, found in top.items()}

    @abstractmethod
    def _learn_relevance(self) -> Floats: ...

    @abstractmethod
    def _proposals(self) -> Iterator[Proposal]:
        """The open candidates, best first."""

    def _find_relevant_sentences(self) -> Flags:
        return self.relevance[self.index.sentence_document] >= RELEVANT

    def _choose(self, proposals: list[Proposal]) -> Card | None:
        return self._pattern_card(proposals[0]) if proposals else None

    def _pattern_card(self, proposal: Proposal) -> PatternCard:
        return self.cards.card(proposal, self.hits_of(proposal))

    def _derived_classes(self) -> Classes:
        """Classes that the base's patterns use and the log does not hold."""
        return {}

    def _weights(self) -> Weights:
        return Weights()

    def _finished(self, approved: ApprovedPattern, hits: Hits) -> ApprovedPattern:
        """The pattern as the base holds it, with its figures on this corpus."""
        if not len(hits.stories) or self.state.imported_weights:
            return approved
        support = float(self.story_relevance[hits.stories].sum())
        precision = min(support / len(hits.stories), 1.0)
        return approved.model_copy(
            update={"support": round(support, 3), "precision": round(precision, 4)}
        )

    def _accept_automatically(self, card: PatternCard) -> Change:
        answer = Answer(verdict="accept", mapping=card.suggestion)
        return change_for(card, answer, self.state.definitions, origin="automatic")

    def _runner_up(self, proposal: Proposal) -> RunnerUp:
        classes = proposal.classes_with(self.state.classes)
        stories = self.hits_of(proposal).stories
        return RunnerUp(
            pattern=proposal.pattern,
            words=in_words(proposal.pattern, classes),
            documents=self.index.document_count(stories),
            new_documents=self.index.document_count(stories[~self.covered[stories]]),
        )
