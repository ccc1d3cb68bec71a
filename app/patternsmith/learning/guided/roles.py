"""Everything known about roles at one step: the claims, their confidence, and what is missing."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from patternsmith.extraction.evidence import class_evidence, pattern_evidence
from patternsmith.index.arrays import Flags, Floats
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.claims import Claims, RoleFit, Source, role_fit
from patternsmith.learning.guided.confidence import Confidence, Judged
from patternsmith.learning.guided.focus import Focus, focus_on
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING
from patternsmith.patterns.weights import RoleWeights
from patternsmith.project.state import ProjectState
from patternsmith.project.topics import Claim

# Class members are extracted on their own once this many were judged right for the role.
LEAST_RIGHT_MEMBERS = 2
LEAST_RELEVANCE_OF_JUDGED = 0.05


@dataclass(frozen=True)
class RoleModel:
    corpus: Corpus
    state: ProjectState
    lexicon: Lexicon
    approved: list[tuple[ApprovedPattern, Hits]]
    relevance: Floats
    relevance_unjudged: Floats
    """Without what judged extractions imply, which would count those answers twice."""
    sentence_scores: Floats
    relevant_sentences: Flags

    @cached_property
    def roles(self) -> list[tuple[str, str]]:
        return self.state.definitions.roles

    @cached_property
    def judgements(self) -> dict[Claim, bool]:
        """Those whose document and role the project still has."""
        return {
            claim: right
            for claim, right in self.state.judgements.items()
            if self.corpus.index.phrase_at(claim.doc, claim.start, claim.end) >= 0
            and (claim.predicate, claim.role) in self.roles
        }

    @cached_property
    def focus(self) -> Focus:
        judged = [self.corpus.index.positions[claim.doc] for claim in self.judgements]
        return focus_on(self.corpus, self.relevance, np.array(judged, int))

    @cached_property
    def in_region(self) -> Flags:
        """Local: the phrases that stand in relevant sentences and could be fillers."""
        index, phrases = self.corpus.index, self.focus.phrases
        usable: Flags = self.relevant_sentences[index.phrase_sentence[phrases]]
        return usable & ~index.unresolved[phrases]

    @cached_property
    def fit(self) -> RoleFit:
        hints = [self.lexicon.members(*self.state.predicates[p][r]) for p, r in self.roles]
        return role_fit(self.focus, [predicate for predicate, _ in self.roles], hints)

    @cached_property
    def claims(self) -> Claims:
        sources = [s for approved, hits in self.approved for s in self._sources(approved, hits)]
        for role, (_, name) in enumerate(self.roles):
            members = np.flatnonzero(self.fit.member[role] & self.in_region)
            sources.append(Source(class_evidence(name), role, members))
        return Claims(self.corpus, self.focus, self.fit, sources, self.sentence_scores)

    @cached_property
    def confidence(self) -> Confidence:
        index, claims = self.corpus.index, self.claims
        documents = np.array([index.positions[claim.doc] for claim in self.judgements], int)
        referents = index.referent[
            [index.phrase_at(c.doc, c.start, c.end) for c in self.judgements]
        ]
        roles = np.array([self.roles.index((c.predicate, c.role)) for c in self.judgements], int)
        rows, found = claims.rows_of(self.focus.local(referents), roles)
        right = np.array(list(self.judgements.values()), float)[found]
        relevance = np.maximum(self.relevance_unjudged[documents[found]], LEAST_RELEVANCE_OF_JUDGED)
        judged = Judged(rows, right, relevance)
        return Confidence(self.corpus, self.focus, claims, len(self.roles), judged)

    def weights(self) -> list[RoleWeights]:
        claims, judged = self.claims, self.confidence.judged
        right_members = judged.rows[(judged.right == 1) & (claims.matches[judged.rows] == 0)]
        counts = np.bincount(claims.role[right_members], minlength=len(self.roles))
        return [
            RoleWeights(
                predicate=predicate,
                role=name,
                threshold=self.confidence.threshold(role),
                from_classes=bool(counts[role] >= LEAST_RIGHT_MEMBERS),
                evidence=self.confidence.named_weights(role),
            )
            for role, (predicate, name) in enumerate(self.roles)
        ]

    def _sources(self, approved: ApprovedPattern, hits: Hits) -> list[Source]:
        if (mapping := approved.mapping) is None:
            return []
        index, sources = self.corpus.index, []
        in_region = self.relevant_sentences[index.frame_sentence[hits.frames]].sum()
        specificity = float(np.log(2 * (in_region + 1) / (len(hits.frames) + 2)))
        for slot, predicate, name, _ in mapping.assignments:
            places = self.focus.local(index.fill_phrase[index.fills_in(hits, slot)])
            phrases = self.focus.phrases[places]
            allowed = index.fits(phrases, self.lexicon.members(*mapping.only.get(slot, ANYTHING)))
            usable = (
                self.in_region[places]
                if approved.tier == "secondary"
                else ~index.unresolved[phrases]
            )
            role = self.roles.index((predicate, name))
            evidence = pattern_evidence(slot, approved.pattern.key)
            sources.append(
                Source(evidence, role, places[allowed & usable], approved.pattern, specificity)
            )
        return sources
