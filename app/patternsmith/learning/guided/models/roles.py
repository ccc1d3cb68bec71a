"""What is known about the roles at one step: the claims, and the confidence in each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.evidence import PhraseFacts
from patternsmith.extraction.nominations import Context, documents_with, event_sentences
from patternsmith.extraction.nominator import Matched, Nominator
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.surface import Taught
from patternsmith.extraction.weighing import Weighing
from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.models.answers import Answers, Judged
from patternsmith.learning.guided.models.confidence import Confidence, threshold_for
from patternsmith.learning.guided.models.sample import Sample, draw_sample
from patternsmith.learning.guided.models.taught import Lessons, taught_by_reader
from patternsmith.learning.guided.parameters import Believing, Fitted, Sampling
from patternsmith.patterns.weights import RoleWeights
from patternsmith.project.state import ProjectState


@dataclass(frozen=True)
class RoleModel:
    corpus: Corpus
    state: ProjectState
    fitted: Fitted
    approved: list[Matched]
    relevance: Floats
    relevance_unjudged: Floats
    """As new text would get it. The answers about a document must not be its evidence."""
    sentence_scores: Floats
    relevant_sentences: Flags

    @cached_property
    def roles(self) -> Roles:
        return Roles(self.state.definitions, self.state.approved.values())

    @cached_property
    def sample(self) -> Sample:
        judged = self.corpus.index.phrase_document[self.answers.referent]
        index, is_likely = self.corpus.index, self.relevance >= Sampling.least_relevance
        stated = event_sentences(index, self.approved, self.relevant_sentences)
        is_likely |= documents_with(index, stated)
        return draw_sample(self.corpus, is_likely, judged)

    @cached_property
    def in_region(self) -> Flags:
        """By sampled phrase: whether it stands in a relevant sentence and could be a filler."""
        index, phrases = self.corpus.index, self.sample.phrases
        usable: Flags = self.relevant_sentences[index.phrase_sentence[phrases]]
        return usable & ~index.unresolved[phrases]

    @cached_property
    def answers(self) -> Answers:
        return Answers(self.corpus.index, self.state, self.roles)

    @cached_property
    def facts(self) -> PhraseFacts:
        return self.corpus.remember("phrase facts", None, lambda: PhraseFacts(self.corpus.index))

    @cached_property
    def lessons(self) -> Lessons:
        return taught_by_reader(self.corpus, self.facts, self.state)

    @property
    def taught(self) -> Taught:
        return self.lessons.taught

    @cached_property
    def claims(self) -> Claims:
        context = Context(
            self.facts,
            self.roles,
            self.approved,
            self.sample.holds,
            self.relevance_unjudged,
            self.sentence_scores,
            self.relevant_sentences,
            self.taught,
        )
        return Claims(context)

    @cached_property
    def judged(self) -> Judged:
        """The answers about claims that something still makes."""
        return self.answers.about(self.claims)

    @cached_property
    def prior(self) -> Confidence:
        phrases = self.sample.phrases
        referents = phrases[self.corpus.index.referent[phrases] == phrases]
        specificity = np.array([self._specificity(n) for n in self.claims.nominators])
        fitted = self.fitted
        beliefs = fitted.taught_evidence if self.taught.is_taught.any() else fitted.evidence
        return Confidence(self.claims, referents, self.relevance, specificity, beliefs)

    @cached_property
    def weighing(self) -> Weighing:
        return self.prior.fit(self.judged)

    @cached_property
    def confidence(self) -> Floats:
        """By claim."""
        confidence: Floats = expit(self.weighing.log_odds)
        return confidence

    def weights(self, documents: Ints | None = None) -> list[RoleWeights]:
        """For any text or, far more quickly, for these documents alone."""
        claims, judged, columns = self.claims, self.judged, None
        if documents is not None:
            columns = self.facts.wording(self.corpus.index.phrases_of(documents)).indices
        right_members = judged.rows[(judged.right == 1) & (claims.matches[judged.rows] == 0)]
        counts = np.bincount(claims.role[right_members], minlength=len(self.roles))
        return [
            RoleWeights(
                predicate=predicate,
                role=name,
                threshold=threshold_for(
                    self.confidence[claims.role == role], self.answers.filled_share(role)
                ),
                from_classes=bool(counts[role] >= Believing.least_right_members),
                several=self.answers.takes_several(role),
                evidence=self.weighing.by_name(role, columns),
                taught=self.taught.by_role[role],
            )
            for role, (predicate, name) in enumerate(self.roles.names)
        ]

    def _specificity(self, nominator: Nominator) -> float:
        """The log of how much more than half of a pattern's frames lie in relevant sentences."""
        if nominator.matched is None or nominator.matched[0].is_given:
            return 0.0
        sentences = self.corpus.index.frame_sentence[nominator.matched[1].frames]
        within = self.relevant_sentences[sentences].sum()
        return float(np.log(2 * (within + 2) / (len(sentences) + 4)))
