"""One document's phrases, with what the rules that link them have learned so far."""

from collections import defaultdict
from dataclasses import dataclass, field

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.patterns.frames import Phrase


@dataclass
class Mentions:
    """A mention is known by its head token. A place is a position in `phrases`."""

    t: Tokens
    lexicon: Lexicon
    names: dict[int, Name]
    phrases: list[Phrase]
    place: dict[int, int]
    """The place of each mention's phrase."""
    token: list[int] = field(init=False)
    """The mention at each place."""
    described: dict[int, list[int]] = field(default_factory=dict)
    """The names that each title or common noun describes."""
    titles: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The titles and common nouns that describe each name."""
    pairs: dict[int, list[int]] = field(default_factory=dict)
    """For the place of a "they" that stands for several names, the places of those."""

    def __post_init__(self) -> None:
        self.token = list(self.place)

    def phrase(self, i: int) -> Phrase:
        return self.phrases[self.place[i]]

    def entity(self, i: int) -> int:
        return self.phrases[self.place[i]].entity

    def full(self, i: int) -> Phrase:
        return self.phrases[self.entity(i)]

    def refer(self, i: int, target: int) -> None:
        """Make one mention stand for the same thing as another."""
        stand_for(self.phrase(i), self.full(target))


def stand_for(phrase: Phrase, full: Phrase) -> None:
    phrase.entity = full.entity
    phrase.head, phrase.term, phrase.name_class = full.head, full.term, full.name_class
