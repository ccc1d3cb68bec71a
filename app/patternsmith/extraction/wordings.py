"""What a filler's own words show: whether it is new, how many it stands for, and who it can be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from patternsmith.language.entities.person_words import FEMALE, MALE, gender_of_noun
from patternsmith.language.text.word_lists import word_set
from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Phrase

# A story may go on to name each of so many people.
FEW = 4
_FURTHER = re.compile(r"\b(another|other|second|third|fourth|more)\s+(\S+\s+)?$", re.IGNORECASE)
_INDEFINITE = re.compile(r"\ban?\s+$", re.IGNORECASE)
_DEFINITE = re.compile(r"\b(the|this|that|these|those|both|all)\s+$", re.IGNORECASE)
_AGE = re.compile(r"\b(\d+)[- ]year[- ]old", re.IGNORECASE)
_GENDERS = {"he": MALE, "him": MALE, "his": MALE, "she": FEMALE, "her": FEMALE}
_PLURALS = word_set("they them their we us people those dozens others men women children some many")


def age_in(words: str) -> str | None:
    found = _AGE.search(words)
    return found and found[1]


def is_plural_word(word: str) -> bool:
    """For those that do not show it by an ending."""
    return word in _PLURALS


@dataclass(frozen=True)
class Wordings:
    document: Document

    def is_further(self, phrase: Phrase) -> bool:
        """As in "another man" and "two other men"."""
        head_start = max(self.document.text.rfind(" ", phrase.start, phrase.end) + 1, phrase.start)
        return self._follows(_FURTHER, phrase, head_start)

    def is_indefinite(self, phrase: Phrase) -> bool:
        return self._follows(_INDEFINITE, phrase, phrase.start)

    def is_definite(self, phrase: Phrase) -> bool:
        return self._follows(_DEFINITE, phrase, phrase.start)

    def is_plural(self, phrase: Phrase) -> bool:
        last_word = self.document.text_of(phrase).lower().rpartition(" ")[2]
        is_inflected = not (phrase.name_class or phrase.pronoun or last_word.endswith(phrase.head))
        return is_inflected or is_plural_word(last_word) or (self.count(phrase) or 1) > 1

    def is_crowd(self, phrase: Phrase) -> bool:
        return self.is_plural(phrase) and (self.count(phrase) or FEW + 1) > FEW

    def disagree(self, one: Phrase, other: Phrase) -> bool:
        """In count, age or gender: "four officers" are not "26 people", nor is a woman "he"."""
        pairs = ((trait(one), trait(other)) for trait in (self.count, self._age, self._gender))
        return any(ours and theirs and ours != theirs for ours, theirs in pairs)

    def fullness(self, phrase: Phrase) -> tuple[float, bool]:
        """ "Eleven people" says more than "the suspects", or than "two youths" among them."""
        return self.count(phrase) or 1, not self.is_definite(phrase)

    def mentions_of(self, phrase: Phrase) -> Sequence[Phrase]:
        return self._by_entity[phrase.entity]

    @cached_property
    def _by_entity(self) -> dict[int, list[Phrase]]:
        grouped = defaultdict(list)
        for phrase in self.document.parse.phrases:
            grouped[phrase.entity].append(phrase)
        return grouped

    def count(self, phrase: Phrase) -> float | None:
        value = None if self._age(phrase) else value_of(self.document.text_of(phrase))
        return value.amount if value else None

    def _age(self, phrase: Phrase) -> str | None:
        return age_in(self.document.text_of(phrase))

    def _gender(self, phrase: Phrase) -> str:
        """A name has that of the pronouns that stand for it."""
        mentions = self.mentions_of(phrase) if phrase.name_class else [phrase]
        shown = (_GENDERS.get(self.document.text_of(mention).lower()) for mention in mentions)
        return next(filter(None, shown), "" if phrase.name_class else gender_of_noun(phrase.head))

    def _follows(self, words: re.Pattern[str], phrase: Phrase, end: int) -> bool:
        return bool(words.search(self.document.text, max(phrase.start - 12, 0), end))
