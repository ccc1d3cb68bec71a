"""Whether two documents' common words, such as "a man" and "the suspect", can be for one party."""

import re
from functools import lru_cache
from typing import NamedTuple

from patternsmith.extraction.incidents.names import Name
from patternsmith.extraction.wordings import age_in, is_plural_word
from patternsmith.language.entities.known_names import gender_of_first_name
from patternsmith.language.entities.person_words import RELATIVES, gender_of_noun
from patternsmith.language.values.numbers import value_of
from patternsmith.language.values.places import name_key

# From this many, a count is an estimate, and two reports may differ by this factor.
CROWD, ESTIMATES_DIFFER = 100, 2
TELLING_COUNT = 4
_FILLING_WORDS = frozenset(("a", "an", "the", "one", "year", "old"))
_FURTHER_WORDS = frozenset(("another", "other", "second", "third", "fourth"))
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
    def marks(self) -> set[str | float]:
        """What few others in the same news would share."""
        several = self.number if (self.number or 0) >= TELLING_COUNT else None
        return {*self.proper_words, *filter(None, [self.age, several])}

    def with_traits_of(self, other: "Description") -> "Description":
        return self._replace(age=self.age or other.age, gender=self.gender or other.gender)

    def holds_or_is_in(self, other: "Description") -> bool:
        return self.words <= other.words or other.words <= self.words

    def may_be(self, other: "Description") -> bool:
        """Whether nothing that both say differs."""
        traits = (self.age, other.age), (self.gender, other.gender)
        proper = self.proper_words, other.proper_words
        return (
            not any(ours and theirs and ours != theirs for ours, theirs in traits)
            and not (all(proper) and proper[0].isdisjoint(proper[1]))
            and self.words & RELATIVES == other.words & RELATIVES
            and self.words.isdisjoint(_FURTHER_WORDS) == other.words.isdisjoint(_FURTHER_WORDS)
            and _are_as_many(self.number, other.number)
        )

    def may_be_called(self, name: Name) -> bool:
        """ "His brother" and "another man" are set apart from whoever a story names."""
        gender = name.title_gender or (name.words[1:] and gender_of_first_name(name.words[0]))
        return (
            name.is_person
            and self.number == 1
            and self.words.isdisjoint(RELATIVES | _FURTHER_WORDS)
            and self.gender in ("", gender)
        )


@lru_cache(100_000)
def description_in(text: str) -> Description:
    words = name_key(text).split() or [""]
    age = age_in(text)
    value = None if age else value_of(text)
    is_plural = is_plural_word(words[-1]) or bool(_PLURAL.search(words[-1]))
    capitalised = (word for word in text.split()[:-1] if word.istitle() and not value_of(word))
    return Description(
        frozenset(_PLURAL.sub("", word) for word in words if word not in _FILLING_WORDS) - {""},
        frozenset(map(name_key, capitalised)) - _FILLING_WORDS,
        value.amount if value else (None if is_plural else 1),
        age,
        gender_of_noun(re.sub("men$", "man", _PLURAL.sub("", words[-1]))),
    )


def _are_as_many(one: float | None, other: float | None) -> bool:
    if one is None or other is None:
        return one == other
    few, many = sorted((one, other))
    return few == many or (few >= CROWD and many <= ESTIMATES_DIFFER * few)
