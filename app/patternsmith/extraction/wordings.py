"""What a filler's own words show: whether it is new, how many it stands for, and who it can be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from patternsmith.language.entities.person_words import (
    FEMALE,
    MALE,
    could_be_people,
    gender_of_noun,
)
from patternsmith.language.text.word_lists import word_set
from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Phrase

Determiner = Literal["definite", "indefinite", "none"]

# A story may go on to name each of so many people.
FEW = 4
_FURTHER = re.compile(r"\b(another|other|second|third|fourth|more)\s+(\S+\s+)?$", re.IGNORECASE)
_INDEFINITE = re.compile(r"\ban?\s+$", re.IGNORECASE)
_DEFINITE = re.compile(r"\b(the|this|that|these|those|both|all)\s+$", re.IGNORECASE)
_PICKING = re.compile(r"(\b(the|these|those|both|his|her|its|our|their)|['’]s)\s+$", re.IGNORECASE)
_AGE = re.compile(r"\b(\d+)[- ]year[- ]old", re.IGNORECASE)
_GENDERS = {"he": MALE, "him": MALE, "his": MALE, "she": FEMALE, "her": FEMALE}
_PLURALS = word_set("they them their we us people those dozens others men women children some many")


def age_in(words: str) -> str | None:
    found = _AGE.search(words)
    return found and found[1]


def count_in(words: str) -> float | None:
    value = value_of(_AGE.sub("", words))
    return value.amount if value else None


def determiner_at(text: str, start: int) -> Determiner:
    """That of the phrase which starts there."""
    if _just_before(_DEFINITE, text, start, start):
        return "definite"
    return "indefinite" if _just_before(_INDEFINITE, text, start, start) else "none"


def further_word_at(text: str, start: int, end: int) -> str:
    """That of "another man" and "two other men", or "" for a phrase with none."""
    found = _just_before(_FURTHER, text, start, max(text.rfind(" ", start, end) + 1, start))
    return found[1].lower() if found else ""


def is_plural_word(word: str) -> bool:
    """For those that do not show it by an ending."""
    return word in _PLURALS


@dataclass(frozen=True)
class Wordings:
    document: Document

    def is_further(self, later: Phrase, earlier: Phrase) -> bool:
        """ "Another man" is not "a man", but a story may call one person that twice."""
        text = self.document.text
        ours, theirs = (further_word_at(text, p.start, p.end) for p in (later, earlier))
        return ours not in ("", theirs)

    def is_indefinite(self, phrase: Phrase) -> bool:
        return determiner_at(self.document.text, phrase.start) == "indefinite"

    def is_definite(self, phrase: Phrase) -> bool:
        return determiner_at(self.document.text, phrase.start) == "definite"

    def is_plural(self, phrase: Phrase) -> bool:
        last_word = self.document.text_of(phrase).lower().rpartition(" ")[2]
        is_inflected = not (phrase.name_class or phrase.pronoun or last_word.endswith(phrase.head))
        return is_inflected or is_plural_word(last_word) or (self.count(phrase) or 1) > 1

    def is_vague_plural(self, phrase: Phrase) -> bool:
        """As "drivers" and "many drivers" are, and not "the drivers" or "six drivers"."""
        is_picked_out = _just_before(_PICKING, self.document.text, phrase.start, phrase.start)
        is_particular = is_picked_out or self.count(phrase) or phrase.name_class
        return self.is_plural(phrase) and not is_particular

    def is_crowd(self, phrase: Phrase) -> bool:
        return self.is_plural(phrase) and (self.count(phrase) or FEW + 1) > FEW

    def disagree(self, one: Phrase, other: Phrase) -> bool:
        """In count, age or gender: "four officers" are not "26 people", nor is a woman "he"."""
        pairs = ((trait(one), trait(other)) for trait in (self.count, self._age, self._gender))
        return any(ours and theirs and ours != theirs for ours, theirs in pairs)

    def differ_in_age(self, one: Phrase, other: Phrase) -> bool:
        return len({self._age(one), self._age(other)} - {None}) > 1

    def fullness(self, phrase: Phrase) -> tuple[bool, float, bool]:
        """ "Eleven people" says more than "the suspects", or than "two youths" among them."""
        is_people = could_be_people(phrase.head) or bool(self._age(phrase))
        return is_people, self.count(phrase) or 1, not self.is_definite(phrase)

    def mentions_of(self, phrase: Phrase) -> Sequence[Phrase]:
        return self._by_entity[phrase.entity]

    @cached_property
    def _by_entity(self) -> dict[int, list[Phrase]]:
        grouped = defaultdict(list)
        for phrase in self.document.parse.phrases:
            grouped[phrase.entity].append(phrase)
        return grouped

    def count(self, phrase: Phrase) -> float | None:
        return count_in(self.document.text_of(phrase))

    def _age(self, phrase: Phrase) -> str | None:
        return age_in(self.document.text_of(phrase))

    def _gender(self, phrase: Phrase) -> str:
        """A name has that of the pronouns that stand for it."""
        mentions = self.mentions_of(phrase) if phrase.name_class else [phrase]
        shown = (_GENDERS.get(self.document.text_of(mention).lower()) for mention in mentions)
        return next(filter(None, shown), "" if phrase.name_class else gender_of_noun(phrase.head))


def _just_before(words: re.Pattern[str], text: str, start: int, end: int) -> re.Match[str] | None:
    """The words that end at `end`, in the phrase at `start` or as its determiner."""
    return words.search(text, max(start - 12, 0), end)
