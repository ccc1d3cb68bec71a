"""How reports tell of an occurrence: in which words, how prominently, and as new or as known."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import sqrt

from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.incidents.descriptions import singular
from patternsmith.extraction.incidents.names import Name
from patternsmith.extraction.wordings import Determiner, age_in, determiner_at, further_word_at
from patternsmith.language.text.word_lists import FUNCTION_WORDS

SENTENCES_COMPARED = 12
# A story's opening, and the part of it that keeps to its subject.
OPENING_CHARACTERS, UPPER_CHARACTERS = 300, 3000
# A sentence counts as having at least so many words, since short ones are too easily alike.
LEAST_WORDS = 8
_WORD = re.compile(r"[^\W\d_]{3,}|\d+")
_BESIDES = re.compile(r"\b(?:also|more|others?)\b", re.IGNORECASE)
_INCLUDING = re.compile(r"\b(?:including|among|one of)\b", re.IGNORECASE)
_ONE_OF = re.compile(r"\bone of (?:the |these |those )?$", re.IGNORECASE)
_SINGULAR_VERB = re.compile(r"\s+(?:was|is|has)\b", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:in|of) ((?:19|20)\d\d)\b", re.IGNORECASE)
_AGE_AFTER_NAME = re.compile(r"(?:, (?:aged )?| \()(\d\d)[,.)]")


@dataclass(slots=True)
class Telling:
    sentences: list[str]
    """The leading one first."""
    opens_story: bool
    looks_back: bool
    """Whether its sentence speaks of an earlier year."""
    stands_alone: bool
    """Whether one of its documents tells of it high up, and of no other occurrence."""
    determiner: Determiner = "indefinite"
    """The one before its party, in the first sentence that tells of them."""
    is_further: bool = False
    """Whether its party is "another man" or "two more", or was "also" there."""

    @classmethod
    def of(cls, event: Event, unnamed: Filler | None, stands_alone: bool) -> "Telling":
        """`unnamed` is its party, if that has no name."""
        day, years = event.source.published, _YEAR.findall(event.sentence)
        telling = cls(
            list(dict.fromkeys([event.sentence, *(m.sentence for m in event.mentions)])),
            first_told_at(event) < OPENING_CHARACTERS,
            bool(day and any(int(year) < day.year - 1 for year in years)),
            stands_alone and first_told_at(event) < UPPER_CHARACTERS,
        )
        if unnamed:
            telling.determiner, telling.is_further = _introduction(unnamed, event)
        return telling

    @property
    def refers_back(self) -> bool:
        """As "the suspect" does, whom earlier news has introduced."""
        return self.determiner == "definite"

    @property
    def is_central(self) -> bool:
        return self.opens_story or self.stands_alone

    @property
    def words(self) -> frozenset[str]:
        return frozenset().union(*map(_words_in, self.sentences))

    def includes(self, names: list[Name]) -> bool:
        """As "Ana Ruiz was one of 27 people" and "three men, including Ana Ruiz" do."""
        words = _words_in(self.sentences[0])
        is_named = any(singular(name.words[-1]) in words for name in names)
        return is_named and bool(_INCLUDING.search(self.sentences[0]))

    def likeness_to(self, other: "Telling") -> float:
        """The cosine of the two of their sentences that are most alike."""
        pairs = product(map(_words_in, self.sentences), list(map(_words_in, other.sentences)))
        return max(
            len(ours & theirs) / sqrt(max(len(ours), LEAST_WORDS) * max(len(theirs), LEAST_WORDS))
            for ours, theirs in pairs
        )

    def take_in(self, other: "Telling") -> None:
        self.sentences = [*self.sentences, *other.sentences][:SENTENCES_COMPARED]
        self.opens_story |= other.opens_story
        self.looks_back |= other.looks_back
        self.stands_alone |= other.stands_alone


def first_told_at(event: Event) -> int:
    return event.mentions[0].sentence_start if event.mentions else event.sentence_start


def is_one_of(party: Filler, event: Event) -> bool:
    """As in "one of the two was held", where the filler is the group."""
    start, end = (at - event.sentence_start for at in (party.start, party.end))
    before, after = event.sentence[: max(start, 0)], event.sentence[max(end, 0) :]
    return bool(_ONE_OF.search(before[-20:]) and _SINGULAR_VERB.match(after))


def age_of(party: Filler, event: Event) -> int | None:
    """From its own words, from "Ana Ruiz, 52," or from "52-year-old Ana Ruiz"."""
    age = age_in(party.text)
    for mention in event.mentions:
        start, end = (at - mention.sentence_start for at in (party.start, party.end))
        if not age and 0 <= start < len(mention.sentence):
            after = _AGE_AFTER_NAME.match(mention.sentence, end)
            age = after[1] if after else age_in(" ".join(mention.sentence[:start].split()[-1:]))
    return int(age) if age else None


def _introduction(party: Filler, event: Event) -> tuple[Determiner, bool]:
    """Its determiner in the event's first sentence, and whether it is a further one."""
    for mention in event.mentions[:1]:
        text, offset = mention.sentence, mention.sentence_start
        if 0 <= (start := party.start - offset) < len(text):
            is_added = _BESIDES.search(text, party.end - offset, mention.trigger.start - offset)
            is_further = is_added or further_word_at(text, start, party.end - offset)
            return determiner_at(text, start), bool(is_further)
    return "indefinite", bool(further_word_at(party.text, 0, len(party.text)))


@lru_cache(2000)
def _words_in(sentence: str) -> frozenset[str]:
    return frozenset(map(singular, set(_WORD.findall(sentence.lower())) - FUNCTION_WORDS))
