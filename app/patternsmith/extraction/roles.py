"""A scenario's roles, numbered, each with the words and kinds of name that it lists."""

import numpy as np

from patternsmith.index.arrays import Flags, Ints
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Assignment
from patternsmith.patterns.scenario import Definitions


class Roles:
    """Arrays "by role" follow `names`, which holds (predicate, role) pairs."""

    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.lexicon = Lexicon(definitions.classes)
        self.names = definitions.roles
        self.hints = [self.lexicon.members(*definitions.predicates[p][r]) for p, r in self.names]
        predicates = list(definitions.predicates)
        self.predicate = np.array([predicates.index(name) for name, _ in self.names], int)
        self._numbers = {name: number for number, name in enumerate(self.names)}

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
