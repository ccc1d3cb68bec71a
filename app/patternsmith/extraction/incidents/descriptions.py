"""Whether two documents' common words, such as "a man" and "the suspect", can be for one party."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from patternsmith.extraction.incidents.names import Name
from patternsmith.extraction.wordings import age_in, count_in, is_plural_word
from patternsmith.language.entities.known_names import gender_of_first_name
from patternsmith.language.entities.person_words import CALLED_AFTER, RELATIVES, gender_of_noun
from patternsmith.language.text.word_lists import word_set
from patternsmith.language.values.numbers import value_of
from patternsmith.language.values.places import name_key

# From this many, a count is an estimate, and two reports may differ by this factor.
CROWD, ESTIMATES_DIFFER = 100, 2.5
COUNTS_DIFFER = 1.08  # Below it, "23" and "24" are one count.
TELLING_COUNT = 4  # From this many, a count marks a party as an age does.
_FILLING_WORDS = word_set("a an the all both one year old")
_PLAIN_NOUNS = CALLED_AFTER.keys() | word_set(
    "man men woman women person people individual pair other dozen hundred thousand"
)
_PLURAL = re.compile(r"(?<=[^s])s$")


class Description(NamedTuple):
    words: frozenset[str]
    proper_words: frozenset[str]
    """Those with a capital, such as a nationality."""
    number: float | None
    """None for several with no number."""
    age: str | None
    gender: str

    @property
    def marks(self) -> set[str]:
        """What few others in the same news would share."""
        count = f"{self.number:.0f}" if (self.number or 0) >= TELLING_COUNT else None
        return {*self.proper_words, *filter(None, [self.age, count])}

    @property
    def is_plain(self) -> bool:
        """Whether it could stand for anybody, as "the man" could and "the dentist" could not."""
        return all(word in _PLAIN_NOUNS or value_of(word) for word in self.words)

    def with_traits_of(self, other: "Description") -> "Description":
        return self._replace(age=self.age or other.age, gender=self.gender or other.gender)

    def holds_or_is_in(self, other: "Description") -> bool:
        return self.words <= other.words or other.words <= self.words

    def differs_in_kind(self, other: "Description") -> bool:
        """In age, gender or nationality, where both give one."""
        traits = (self.age, other.age), (self.gender, other.gender)
        proper = self.proper_words, other.proper_words
        return any(ours and theirs and ours != theirs for ours, theirs in traits) or (
            all(proper) and proper[0].isdisjoint(proper[1])
        )

    def may_be(self, other: "Description") -> bool:
        return not self.differs_in_kind(other) and self.words & RELATIVES == other.words & RELATIVES

    def may_be_called(self, name: Name) -> bool:
        """ "His brother" is set apart from whoever a story names."""
        gender = name.title_gender or (name.words[1:] and gender_of_first_name(name.words[0]))
        is_other_gender = self.gender and gender and self.gender != gender
        return name.is_person and self.words.isdisjoint(RELATIVES) and not is_other_gender


def singular(word: str) -> str:
    """Roughly, which is enough to compare two."""
    return _PLURAL.sub("", word)


@lru_cache(100_000)
def description_in(text: str) -> Description:
    words = name_key(text).split() or [""]
    age = age_in(text)
    value = count_in(text)
    is_plural = is_plural_word(words[-1]) or bool(_PLURAL.search(words[-1]))
    capitalised = (word for word in text.split()[:-1] if word.istitle() and not value_of(word))
    return Description(
        frozenset(singular(word) for word in words if word not in _FILLING_WORDS) - {""},
        frozenset(map(name_key, capitalised)) - _FILLING_WORDS,
        value or (None if is_plural else 1),
        age,
        gender_of_noun(re.sub("men$", "man", singular(words[-1]))),
    )


def size_of(names: Sequence[Name], descriptions: Sequence[Description]) -> float | None:
    """How many they stand for together, or None for several with no number.

    A count that covers the others is their total: "three people, a woman and two men".
    """
    counts = sorted([1.0] * len(names) + [each.number for each in descriptions if each.number])
    if len(counts) < len(names) + len(descriptions):
        return None
    *others, largest = counts
    is_total = largest >= sum(others) and largest > max(others, default=1)
    return largest if is_total else sum(counts)


def are_as_many(one: float | None, other: float | None) -> bool:
    """Several with no number may be any number."""
    if one is None or other is None:
        return True
    few, many = sorted((one, other))
    return many <= few * (ESTIMATES_DIFFER if few >= CROWD else COUNTS_DIFFER)
