"""The two-pass system: find the relevant sentences, and rank single-slot patterns for each role."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice, zip_longest

import numpy as np

from patternsmith.extraction.relevance import RELEVANT
from patternsmith.index.arrays import Flags, Floats, Ints, best_first
from patternsmith.index.corpus_index import Hits
from patternsmith.learning.affinity.categories import like_words, role_shares, semantic_affinity
from patternsmith.learning.affinity.regions import Classifier, train_rounds
from patternsmith.learning.affinity.shapes import Shapes, find_shapes
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.learning.word_learner import WordLearner
from patternsmith.patterns.base import ApprovedPattern, Tier
from patternsmith.patterns.lexicon import Classes, Members
from patternsmith.patterns.pattern import CLASS_PREFIX, Mapping
from patternsmith.patterns.weights import Weights
from patternsmith.project.cards import RolePattern
from patternsmith.project.log import Change

PRIMARY, IRRELEVANT_BELOW = 0.8, 0.5
AUTOMATIC_SEEDS, SEED_FREQUENCY = 20, 50
# The share of a pattern's fillers that must suit a role for AutoSlog-TS to suggest it.
SUGGESTED_SHARE = 0.3
RESULTS_KEPT = 4


@dataclass(frozen=True)
class Tallies:
    """By candidate."""

    frequency: Floats
    relevance: Floats
    """P(relevant | p), over occurrences."""
    counts: Floats
    affinity: Floats
    """Both also by role."""


class Affinity(WordLearner):
    # How like a role's classes a filler must be. The pattern vouches for it too, so this is less
    # than a word needs to count toward a pattern's affinity.
    filler_likeness = 0.5

    @cached_property
    def rounds(self) -> list[Classifier]:
        """The sentence classifier after each round of self-training."""
        settings, seeded = self.state.settings, self._seeded_sentences()
        arguments = (self._relevant, seeded, settings.sentence_cutoff, settings.random_seed)
        key = (self._relevant.tobytes(), seeded.tobytes(), *arguments[2:])
        return self.corpus.remember(
            "regions", key, lambda: train_rounds(self.index, *arguments), keep=RESULTS_KEPT
        )

    def unattended(self, *, keep_going: bool = False) -> list[Change]:
        """Every role's top patterns at once or, to count steps, one at a time."""
        mapped = (proposal for proposal in self._proposals() if proposal.suggestion)
        chosen = islice(mapped, 1 if keep_going else None)
        return [self._accept_automatically(self._pattern_card(proposal)) for proposal in chosen]

    def top_patterns(self) -> dict[tuple[str, str], list[RolePattern]]:
        return {
            role: [self._role_pattern(row, place) for row in self._top_rows(place)]
            for place, role in enumerate(self._roles)
        }

    def _votes(self) -> Floats:
        """None: hundreds of single-slot patterns match somewhere in nearly every document."""
        return np.zeros(self.index.size)

    def _find_relevant_sentences(self) -> Flags:
        everywhere = np.ones(len(self.index.sentence_document), bool)
        return self._in_relevant_documents(self.rounds[-1].relevant if self.rounds else everywhere)

    @cached_property
    def _relevant(self) -> Flags:
        return self.relevance >= RELEVANT

    @cached_property
    def _roles(self) -> list[tuple[str, str]]:
        return self.state.definitions.roles

    @cached_property
    def _shapes(self) -> Shapes:
        return self.corpus.remember("shapes", None, lambda: find_shapes(self.index))

    @cached_property
    def _hints(self) -> tuple[Members, ...]:
        return tuple(self.lexicon.members(*self.state.predicates[p][r]) for p, r in self._roles)

    @cached_property
    def _like_words(self) -> dict[tuple[str, str], list[str]]:
        words = like_words(self.corpus, self._hints, self.filler_likeness)
        return dict(zip(self._roles, words, strict=True))

    @cached_property
    def _tallies(self) -> Tallies:
        """A filler in an irrelevant document fills no role, so it counts as Other."""
        fillers, relevant = self._shapes.fillers, self._relevant[self.index.phrase_document]
        frequency = np.diff(fillers.indptr).astype(float)
        relevance = fillers @ relevant / frequency
        share_out = partial(role_shares, self.corpus, self._hints)
        shares = self.corpus.remember("role shares", self._hints, share_out, keep=RESULTS_KEPT)
        counts = fillers @ (shares * relevant[:, None])
        other = fillers @ ~self.index.unresolved - counts.sum(axis=1)
        return Tallies(frequency, relevance, counts, semantic_affinity(counts, other))

    def _seeded_sentences(self) -> Ints:
        source, sentences = self.state.settings.sentence_seeds, [np.zeros(0, int)]
        if source != "automatic":
            sentences += [
                self.index.frame_sentence[h.frames] for a, h in self.approved if a.is_given
            ]
        if source != "scenario":
            frequent = self._tallies.frequency > SEED_FREQUENCY
            frequent &= self._tallies.relevance >= IRRELEVANT_BELOW
            seeds = list(islice(best_first(self._tallies.relevance * frequent), AUTOMATIC_SEEDS))
            sentences.append(self.index.phrase_sentence[self._shapes.fillers[seeds].indices])
        return np.unique(np.concatenate(sentences))

    def _top_rows(self, role: int) -> list[int]:
        scores = self._tallies.affinity[:, role] * (self._tallies.relevance >= IRRELEVANT_BELOW)
        return list(islice(best_first(scores), self.state.settings.patterns_per_role))

    def _ranked(self) -> Iterator[tuple[int, int | None]]:
        """Candidates with their role. The roles take turns, and a pattern goes to its best."""
        turns = zip_longest(*map(self._top_rows, range(len(self._roles))))
        for row in chain.from_iterable(turns):
            if row is not None:
                yield row, int(self._tallies.affinity[row].argmax())

    def _proposals(self) -> Iterator[Proposal]:
        seen = set()
        for row, role in self._ranked() if self._relevant.any() else ():
            pattern = self._shapes.pattern(row, self.index)
            if pattern.key in seen or not self.state.is_open(pattern):
                continue
            seen.add(pattern.key)
            slot, suggestion = self.index.vocabulary[self._shapes.slot[row]], None
            scores = {
                "relevance": self._tallies.relevance[row],
                "frequency": self._tallies.frequency[row],
            }
            if role is not None:
                predicate, name = self._roles[role]
                suggestion = Mapping(predicate=predicate, roles={slot: name})
                scores["affinity"] = self._tallies.affinity[row, role]
            yield Proposal(
                pattern, scores, suggestion=suggestion, tier=self._tier(row), slots=(slot,)
            )

    def _tier(self, row: int) -> Tier:
        return "primary" if self._tallies.relevance[row] >= PRIMARY else "secondary"

    def _role_pattern(self, row: int, role: int) -> RolePattern:
        pattern = self._shapes.pattern(row, self.index)
        approved = self.state.approved.get(pattern.key)
        return RolePattern(
            pattern=pattern,
            slot=self.index.vocabulary[self._shapes.slot[row]],
            score=round(float(self._tallies.affinity[row, role]), 2),
            relevance=round(float(self._tallies.relevance[row]), 3),
            tier=(approved.tier or "primary") if approved else self._tier(row),
            matches=int(self._tallies.frequency[row]),
            approved=approved is not None,
        )

    @cached_property
    def _restrictions(self) -> dict[tuple[str, str], list[str]]:
        """For each role that lists classes, what its fillers are restricted to."""
        if not self.state.settings.restrict_fillers or self.state.imported_weights:
            return {}
        return {
            (predicate, role): hints + [_like_class(predicate, role)] * bool(words)
            for (predicate, role), words in self._like_words.items()
            if (hints := self.state.predicates[predicate][role])
        }

    def _derived_classes(self) -> Classes:
        return {
            _like_class(*role): words
            for role, words in self._like_words.items()
            if words and role in self._restrictions
        }

    def _finished(self, approved: ApprovedPattern, hits: Hits) -> ApprovedPattern:
        approved = super()._finished(approved, hits)
        if approved.is_given or not (mapping := approved.mapping):
            return approved
        restricted = mapping.with_assignments(
            a._replace(only=a.only or tuple(self._restrictions.get((a.predicate, a.role), ())))
            for a in mapping.assignments
        )
        return approved.model_copy(update={"mapping": restricted or mapping})

    def _weights(self) -> Weights:
        return self._with_relevance(self.rounds[-1].as_weights(self.index) if self.rounds else None)


class AutoSlog(Affinity):
    """AutoSlog-TS (Riloff 1996): the same candidates, ranked by their relevance alone."""

    filler_likeness = 0.35  # Its patterns are meant to be mapped by a person.

    def _ranked(self) -> Iterator[tuple[int, int | None]]:
        tallies = self._tallies
        scores = (
            tallies.relevance * np.log2(tallies.frequency) * (tallies.relevance >= IRRELEVANT_BELOW)
        )
        limit = self.state.settings.patterns_per_role * max(len(self._roles), 1)
        for row in islice(best_first(scores), limit):
            suited = tallies.counts[row].sum() >= SUGGESTED_SHARE * tallies.frequency[row]
            yield row, int(tallies.affinity[row].argmax()) if suited else None


def _like_class(predicate: str, role: str) -> str:
    return f"{CLASS_PREFIX}Like {role} of {predicate}"
