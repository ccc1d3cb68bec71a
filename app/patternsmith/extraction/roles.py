"""A scenario's roles, numbered, each with the words and kinds of name that it lists."""

from collections.abc import Collection

import numpy as np

from patternsmith.index.arrays import Flags, Ints
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Assignment
from patternsmith.patterns.scenario import Definitions


class Roles:
    """Arrays "by role" follow `names`, which holds (predicate, role) pairs."""

    def __init__(self, definitions: Definitions, patterns: Collection[ApprovedPattern]) -> None:
        self.definitions = definitions
        self.lexicon = Lexicon(definitions.classes)
        self.names = definitions.roles
        self.hints = [self.lexicon.members(*definitions.predicates[p][r]) for p, r in self.names]
        self.predicates = list(definitions.predicates)
        self.predicate = np.array([self.predicates.index(name) for name, _ in self.names], int)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self.required = np.array(
            [r in definitions.required.get(p, ()) for p, r in self.names], bool
        )
        self.for_titles = {
            self.number(a) for p in patterns for a in p.assignments if a.slot == "as"
        }
        """The roles that some pattern fills with "as ...", which a person's title can fill too."""
        self.keywords: list[set[str]] = [set() for _ in self.predicates]
        """For each predicate, the triggers that the analyst wrote for it."""
        for given in (p for p in patterns if p.is_given and p.states_event):
            words = self.lexicon.members(given.pattern.trigger).words
            for assignment in given.assignments:
                self.keywords[self.predicates.index(assignment.predicate)].update(words)

    def __len__(self) -> int:
        return len(self.names)

    def number(self, assignment: Assignment) -> int:
        return self._numbers[assignment.predicate, assignment.role]

    def listed_words(self, index: CorpusIndex, phrases: Ints) -> Flags:
        """Role by phrase: whether the phrase is a word of the role's classes."""
        rows = [index.fits(phrases, hints.only_words) for hints in self.hints]
        return np.array(rows, bool).reshape(len(self), len(phrases))

    def listed_names(self, index: CorpusIndex, phrases: Ints) -> Flags:
        """Role by phrase: whether the phrase is a kind of name that the role lists."""
        name_class = index.name_class[phrases]
        rows = [index.is_among(name_class, hints.name_classes) for hints in self.hints]
        return np.array(rows, bool).reshape(len(self), len(phrases))
