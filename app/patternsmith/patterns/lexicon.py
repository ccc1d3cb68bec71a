"""Classes resolved to the words and name classes that they hold."""

from dataclasses import dataclass

from patternsmith.patterns.frames import NAME_CLASSES, Phrase
from patternsmith.patterns.pattern import ANYTHING, is_class

Classes = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Members:
    """Everything that satisfies one constraint."""

    words: frozenset[str] = frozenset()
    name_classes: frozenset[str] = frozenset()
    anything: bool = False
    endings: tuple[str, ...] = ()
    """The members of several words, each after a space, to compare with a phrase's term."""

    def has_word(self, lemma: str) -> bool:
        return self.anything or lemma in self.words

    def has_head(self, phrase: Phrase) -> bool:
        return phrase.head in self.words or f" {phrase.term}".endswith(self.endings)

    def has_phrase(self, phrase: Phrase) -> bool:
        return self.anything or phrase.name_class in self.name_classes or self.has_head(phrase)

    @property
    def is_specific(self) -> bool:
        return bool(self.words or self.name_classes) and not self.anything

    @property
    def names_taken(self) -> frozenset[str]:
        """The kinds of name that a role with these hints takes in place of a title."""
        return self.name_classes if self.is_specific else frozenset(NAME_CLASSES)

    @property
    def only_words(self) -> "Members":
        return Members(words=self.words - {ANYTHING}, endings=self.endings)


class Lexicon:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self._members: dict[tuple[str, ...], Members] = {}

    def members(self, *constraints: str) -> Members:
        """What satisfies any one of the constraints."""
        if constraints not in self._members:
            reached = self.reach(*constraints)
            words = frozenset(value for value in reached if not is_class(value))
            self._members[constraints] = Members(
                words=words,
                name_classes=frozenset(reached).intersection(NAME_CLASSES),
                anything=ANYTHING in words,
                endings=tuple(sorted(f" {word}" for word in words if " " in word)),
            )
        return self._members[constraints]

    def reach(self, *constraints: str) -> set[str]:
        """The constraints with every word and class under them."""
        reached: set[str] = set()
        waiting = list(constraints)
        while waiting:
            if (value := waiting.pop()) not in reached:
                reached.add(value)
                waiting += self.classes.get(value, [])
        return reached

    def knows(self, class_name: str) -> bool:
        return class_name in self.classes or class_name in NAME_CLASSES
