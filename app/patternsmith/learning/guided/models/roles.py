"""What is known about the roles at one step: the claims, and the confidence in each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from patternsmith.extraction.claims import Claims
from patternsmith.extraction.evidence import PhraseFacts
from patternsmith.extraction.nominations import Matched, Nominator, nominate
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.weighing import Weighing
from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import ABSENT
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.models.confidence import Confidence, Judged, threshold_for
from patternsmith.learning.guided.models.sample import Sample, draw_sample
from patternsmith.learning.guided.parameters import Believing, Fitted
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
    """Without what judged extractions imply, which would count those answers twice."""
    sentence_scores: Floats
    relevant_sentences: Flags

    @cached_property
    def roles(self) -> Roles:
        return Roles(self.state.definitions, self.state.approved.values())

    @cached_property
    def sample(self) -> Sample:
        judged = self.corpus.index.phrase_document[self._judgements[:, 0]]
        return draw_sample(self.corpus, self.relevance, judged)

    @cached_property
    def in_region(self) -> Flags:
        """By sampled phrase: whether it stands in a relevant sentence and could be a filler."""
        index, phrases = self.corpus.index, self.sample.phrases
        usable: Flags = self.relevant_sentences[index.phrase_sentence[phrases]]
        return usable & ~index.unresolved[phrases]

    @cached_property
    def claims(self) -> Claims:
        index, region = self.corpus.index, self.relevant_sentences
        facts = self.corpus.remember("phrase facts", None, lambda: PhraseFacts(index))
        nominators = nominate(index, self.roles, self.approved, region, self.sample.holds)
        return Claims(facts, self.roles, nominators, self.sentence_scores)

    @cached_property
    def judged(self) -> Judged:
        """The answers about claims that something still makes."""
        referents, roles, right = self._judgements.T
        rows = np.fromiter(map(self.claims.row_of, referents, roles), int)
        rows, right = rows[rows != ABSENT], right[rows != ABSENT]
        relevance = self.relevance_unjudged[self.claims.document[rows]]
        return Judged(rows, right * 1.0, relevance.clip(Believing.least_relevance_of_judged))

    @cached_property
    def prior(self) -> Confidence:
        phrases = self.sample.phrases
        referents = phrases[self.corpus.index.referent[phrases] == phrases]
        specificity = np.array([self._specificity(n) for n in self.claims.nominators])
        return Confidence(self.claims, referents, self.relevance, specificity, self.fitted.evidence)

    @cached_property
    def weighing(self) -> Weighing:
        return self.prior.fit(self.judged)

    @cached_property
    def confidence(self) -> Floats:
        """By claim."""
        confidence: Floats = expit(self.weighing.log_odds) * self.relevance[self.claims.document]
        return confidence

    def weights(self) -> list[RoleWeights]:
        claims, judged = self.claims, self.judged
        right_members = judged.rows[(judged.right == 1) & (claims.matches[judged.rows] == 0)]
        counts = np.bincount(claims.role[right_members], minlength=len(self.roles))
        return [
            RoleWeights(
                predicate=predicate,
                role=name,
                threshold=threshold_for(self.confidence[claims.role == role]),
                from_classes=bool(counts[role] >= Believing.least_right_members),
                evidence=self.weighing.by_name(role),
            )
            for role, (predicate, name) in enumerate(self.roles.names)
        ]

    @cached_property
    def _judgements(self) -> Ints:
        """A row for each answer whose words are in the index: its referent, role and verdict."""
        index = self.corpus.index
        answers = [
            (index.referent[phrase], self.roles.names.index((claim.predicate, claim.role)), right)
            for claim, right in self.state.judgements.items()
            if (phrase := index.phrase_at(claim.doc, claim.start, claim.end)) != ABSENT
        ]
        return np.array(answers, int).reshape(-1, 3)

    def _specificity(self, nominator: Nominator) -> float:
        """The log of how much more than half of a pattern's frames lie in relevant sentences."""
        if nominator.matched is None:
            return 0.0
        sentences = self.corpus.index.frame_sentence[nominator.matched[1].frames]
        return float(
            np.log(2 * (self.relevant_sentences[sentences].sum() + 1) / (len(sentences) + 2))
        )
