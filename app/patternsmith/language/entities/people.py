"""What a text shows of a person: gender, age and titles."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from patternsmith.language.entities.known_names import gender_of_first_name
from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.name_classes import bare
from patternsmith.language.entities.name_words import NAME_PARTICLES
from patternsmith.language.entities.person_words import (
    CHILDREN,
    COURTESY_TITLES,
    FEMALE,
    INFANTS,
    gender_of_noun,
)
from patternsmith.language.text.word_lists import word_set
from patternsmith.language.values.numbers import value_of

# In much of Asia the family name comes first, and so says nothing of gender.
_FAMILY_NAMES = word_set(
    "kim lee li park lin ma han wang yang chen liu hu wen xi yi ri moon ban tan lim jin sun lai lu"
)
_AGE_BEFORE = re.compile(r"\b([\w-]{1,12}?)[- ](year|month|week)[- ]old\s+(?:\w+,?\s+){0,2}\Z")
_AGE_AFTER = re.compile(
    r"(?:,\s+(?:aged?\s+|who\s+(?:is|was)\s+)?|\s+\()(\d\d?)(?:[,.)](?!\d)|\s+years\s+old)"
    r"|,\s+(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve),"
    r"|,\s+an?\s+(\d\d?)-year-old"
    r"|(?:,|\s+\w+)?\s+(?:at\s+the\s+age\s+of|aged)\s+([\w-]+)"
)
_SMALL, _ADULT = 10, 16


@dataclass(slots=True)
class Person:
    stated_gender: str = ""
    """The gender that a title or a pronoun gives."""
    usual_gender: str = ""
    """The gender that usually goes with the first name."""
    age: int | None = None
    titles: set[str] = field(default_factory=set)
    """The lemmas of the nouns that describe the person."""
    has_courtesy_title: bool = False

    @property
    def gender(self) -> str:
        return self.stated_gender or self.usual_gender

    @property
    def is_child(self) -> bool:
        return self.age < _ADULT if self.age is not None else not CHILDREN.isdisjoint(self.titles)

    @property
    def is_small_child(self) -> bool:
        return self.age < _SMALL if self.age is not None else not INFANTS.isdisjoint(self.titles)

    def may_be(self, other: "Person") -> bool:
        """Whether nothing shows that this mention is of somebody else."""
        if self.gender and other.gender and self.gender != other.gender:
            return False
        if self.age is not None and other.age is not None and abs(self.age - other.age) > 1:
            return False
        return not (self.has_courtesy_title and other.is_child)


def person_of(m: Mentions, mentions: Iterable[int]) -> Person:
    """What these mentions of one name show together. The earliest wins where they differ."""
    t, person = m.t, Person()
    for i in mentions:
        name = m.names[i]
        before = bare(t, name.first - 1) if name.first else ""
        titles = [m.phrase(noun).head for noun in m.titles.get(i, ())]
        person.titles.update(titles)
        person.has_courtesy_title |= before in COURTESY_TITLES and before != "miss"
        for title in titles + [before] * (before in COURTESY_TITLES):
            person.stated_gender = person.stated_gender or gender_of_noun(title)
        has_first_name = NAME_PARTICLES.isdisjoint(name.words[:1])
        if len(name.words) > 1 and has_first_name and name.words[0] not in _FAMILY_NAMES:
            person.usual_gender = person.usual_gender or _gender_of_name(name.words)
        if person.age is None:
            person.age = _age(m, i)
    return person


def _gender_of_name(words: tuple[str, ...]) -> str:
    if gender := gender_of_first_name(words[0]):
        return gender
    # Russian and its neighbours show gender in the surname.
    return FEMALE if words[-1].endswith(("ova", "eva", "skaya")) else ""


def age_in_words(words: str) -> int | None:
    """The age in "24-year-old", with or without a noun after it."""
    found = _AGE_BEFORE.search(f"{words} ") if "old" in words else None
    return found and (_number(found[1]) if found[2] == "year" else 0)


def _age(m: Mentions, i: int) -> int | None:
    t, name = m.t, m.names[i]
    if found := _AGE_AFTER.match(t.text, t.end[name.after - 1]):
        return _number(next(filter(None, found.groups())))
    # "24-year-old Smith", "a 24-year-old man, John Smith,"
    first = min([name.first, *m.titles.get(i, ())])
    if "old" not in t.lower[max(first - 2, 0) : first + 1]:
        return None
    return age_in_words(t.text[max(t.start[first] - 40, 0) : t.end[first]].lower())


def _number(words: str) -> int | None:
    value = value_of(words)
    return None if value is None else int(value.amount)
