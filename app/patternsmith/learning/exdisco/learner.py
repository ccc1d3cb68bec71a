"""The discovery loop: rank the pairs, narrow the winner's wildcard, grade the documents."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, count

import numpy as np

from patternsmith.index.arrays import Floats, Ints, Sparse, best_first, incidence
from patternsmith.learning.corpus import identity
from patternsmith.learning.exdisco import formulas
from patternsmith.learning.exdisco.pairs import VERB, Pairs, class_pairs, values_of, word_pairs
from patternsmith.learning.learner import Learner
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.pattern import CLASS_PREFIX, Pattern
from patternsmith.patterns.wording import label_of
from patternsmith.project.cards import NewClass

UPDATES = {4: formulas.conjunctive_update, 5: formulas.disjunctive_update}
# A wildcard's value scores well when its precision is at least this share of the pair's.
GOOD_VALUE = 0.5
# An open subject or object is narrowed only if the good values hold this share of the support.
NARROWED_SUPPORT = 0.5
LARGEST_CLASS = 20
CLASSES_KEPT = 1000
STATES_KEPT = 400


class ExDisco(Learner):
    def _learn_relevance(self) -> Floats:
        """Seed documents start at 1, and each accepted pattern brings one update."""
        seeds_first = sorted(self.approved, key=lambda pair: pair[0].origin != "seed")
        seed_count = sum(approved.origin == "seed" for approved, _ in seeds_first)
        stories = [hits.stories for _, hits in seeds_first]
        rows = np.repeat(np.arange(len(stories)), [len(s) for s in stories])
        matches = incidence(rows, np.hstack([rows[:0], *stories]), (len(stories), self.index.size))
        # Only covered documents can be relevant, so the updates leave out the rest.
        covered = np.flatnonzero(self.covered)
        matches = matches[:, covered].tocsr()
        labels = self.labels[covered]
        fixed = np.where(np.isnan(labels) & (matches[:seed_count].sum(axis=0) > 0), 1.0, labels)
        relevance = np.nan_to_num(self.labels)
        equation = self.state.settings.equation
        history = hash((equation, seed_count, self.labels.tobytes()))
        for number, (approved, _) in enumerate(seeds_first, 1):
            history = hash((history, identity(approved.pattern, self.lexicon)))
            if number == seed_count:
                relevance[covered] = np.nan_to_num(fixed)
            elif number > seed_count:
                update = partial(self._update, matches, number, relevance[covered], fixed)
                reached, values = self.corpus.remember("graded", history, update, keep=STATES_KEPT)
                relevance[covered] = np.nan_to_num(fixed)
                relevance[reached] = values
        return relevance

    def _update(
        self, matches: Sparse, count: int, relevance: Floats, fixed: Floats
    ) -> tuple[Ints, Floats]:
        updated = UPDATES[self.state.settings.equation](matches[:count], relevance)
        graded = np.isnan(fixed) & (updated > 0)
        return np.flatnonzero(self.covered)[graded], updated[graded]

    def _proposals(self) -> Iterator[Proposal]:
        blocks = self._candidates()
        corpus_size = int(self.index.is_first_copy.sum())
        scores = [formulas.scores(b.matches, self.story_relevance, corpus_size) for b in blocks]
        firsts = np.cumsum([0, *map(len, scores)])
        seen: set[Pattern] = set()
        for place in best_first(np.concatenate(scores)):
            block = int(np.searchsorted(firsts, place, side="right")) - 1
            row = place - firsts[block]
            pair = blocks[block].pattern(row, self.index)
            if not self.state.is_open(pair):
                continue
            proposal = self._narrow(pair, blocks[block].wildcard, scores[block][row])
            if proposal and (new := proposal.pattern) not in seen and self.state.is_open(new):
                seen.add(new)
                yield proposal

    def _candidates(self) -> list[Pairs]:
        blocks = list(self.corpus.remember("pairs", None, lambda: word_pairs(self.index)))
        for name in self.state.classes:
            key = name, self.lexicon.members(name)
            build = partial(class_pairs, self.index, *key)
            blocks += self.corpus.remember("class pairs", key, build, keep=CLASSES_KEPT)
        return blocks

    def _narrow(self, pair: Pattern, wildcard: str, score: float) -> Proposal | None:
        """The pair with its wildcard limited to the values that themselves score well."""
        hits = self.corpus.hits(pair, self.lexicon)
        support = self.story_relevance[hits.stories].sum()
        precision = support / len(hits.stories)
        figures = {"score": score, "precision": precision, "support": support}

        values = values_of(self.index, wildcard, hits.frames)
        words, rows = np.unique(values.value[values.proposable], return_inverse=True)
        stories = self.index.story[self.index.frame_document[values.frame[values.proposable]]]
        matches = incidence(rows, stories, (len(words), self.index.size))
        _, precisions = formulas.support_and_precision(matches, self.story_relevance)
        scores = formulas.scores(matches, self.story_relevance, int(self.index.is_first_copy.sum()))
        good = list(best_first(scores * (precisions >= GOOD_VALUE * precision)))[:LARGEST_CLASS]
        kept_support = self.story_relevance[np.unique(matches[good].indices)].sum()
        if wildcard != VERB and kept_support < NARROWED_SUPPORT * support:
            return Proposal(pair, figures)
        if not good:
            return None

        value, new_class = self._class_for(self.index.texts(words[good]))
        narrowed = (
            pair.with_trigger(value) if wildcard == VERB else pair.with_slots({wildcard: value})
        )
        return Proposal(narrowed, figures, new_class, candidate=pair)

    def _class_for(self, members: list[str]) -> tuple[str, NewClass | None]:
        """A lone member stands for itself, and a class that already has these members is reused."""
        if len(members) == 1:
            return members[0], None
        for name, known in self.state.classes.items():
            if set(known) == set(members):
                return name, None
        labels = [label_of(member).strip("“”") for member in members]
        stem = CLASS_PREFIX + " / ".join(labels[:2] + ["…"] * (len(members) > 2))
        names = chain([stem], (f"{stem} {number}" for number in count(2)))
        name = next(name for name in names if not self.lexicon.knows(name))
        return name, NewClass(name=name, members=members)
