"""Whether two documents' names are of one person or organisation."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from patternsmith.language.entities.known_names import gender_of_first_name
from patternsmith.language.entities.name_words import (
    COMPANY_WORDS,
    HONORIFICS,
    LEGAL_FORMS,
    NAME_PARTICLES,
    PERSON_SUFFIXES,
)
from patternsmith.language.entities.person_words import gender_of_noun
from patternsmith.language.values.places import name_key

if TYPE_CHECKING:
    from nicknames import NickNamer

# Shorter words are different names when one vowel differs: Tim and Tom, Nam and Nim.
LEAST_RESPELLED = 5
LEAST_MISSPELT = 7  # A word this long may have lost a letter.
LONGEST_SYLLABLE = 5
_JOINING_WORDS = frozenset(("and", "of", "the", "for"))
_KINDS_OF_COMPANY = COMPANY_WORDS | {"international"}
# The ways in which one sound is written in the Latin alphabet, each with one of them.
_SOUNDS = [
    (re.compile(written), sound)
    for written, sound in (
        ("ph", "f"),
        ("s[cy]h?|sj|ch", "sh"),
        ("kh|gh|ck|q|c(?=[aou])", "k"),
        ("dh", "d"),
        ("dj|zh", "j"),
        ("w", "v"),
        ("z", "s"),
        ("x", "ks"),
        ("(?<=[aeiou])h$", ""),
        ("y|ee", "i"),
        ("ou|oo", "u"),
        (r"(.)\1+", r"\1"),
    )
]
# A last vowel tells Maria from Mario and Daniele from Daniel, so it stays.
_INNER_VOWELS = re.compile(r"(?<=.)[aeiou](?=.)")


class Likeness(IntEnum):
    DIFFERENT = 0
    ALIKE = 1
    """A short form or another spelling, which takes further evidence."""
    SAME = 2


class Name(NamedTuple):
    words: tuple[str, ...]
    """In plain lower case, without titles and without the ending."""
    ending: str
    """ "jr" or a legal form."""
    is_person: bool
    title_gender: str = ""

    @property
    def exact_keys(self) -> set[str]:
        """Names that are the same share one of these."""
        ends = self.words[0] + self.words[-1] if self.is_person and self.words[1:] else ""
        return {"".join(self.words), ends} - {""}

    @property
    def surnames(self) -> tuple[str, ...]:
        """The words that a person could go by. In "Lee Jae-hun" that is the first."""
        first, *rest = self.words
        has_syllables = len(rest) == 2 and max(map(len, self.words)) <= LONGEST_SYLLABLE
        is_given_name = gender_of_first_name(rest[0] if has_syllables else first)
        # "Ana Garcia de Ruiz" is shortened to "Garcia".
        before_particle = [word for word, after in pairwise(rest) if after in NAME_PARTICLES]
        return (*([] if is_given_name else [first]), *before_particle, self.words[-1])

    @property
    def loose_keys(self) -> set[str]:
        """Names that are alike share one of these."""
        if self.is_person:
            opening = f"{self.words[0]} {self.words[-1][:4]}"
            return {opening, *map(_consonants, (*self.words[1:2], *self.surnames))}
        return {_consonants(self.words[0]), _consonants(_initials(self))} - {""}


@lru_cache(200_000)
def read_name(text: str, is_person: bool) -> Name | None:
    """None for a name with no letter or figure."""
    words = name_key(re.sub(r"['’]s\b", "", text)).split()
    ending = gender = ""
    while is_person and words[1:] and words[0] in HONORIFICS:
        gender = gender_of_noun(words.pop(0)) or gender
    while words[1:] and words[-1] in (PERSON_SUFFIXES if is_person else LEGAL_FORMS):
        ending = words.pop()
    if not is_person:
        words = [word for word in words if word not in _JOINING_WORDS] or words
    return Name(tuple(words), ending, is_person, gender) if words else None


@lru_cache(200_000)
def likeness(one: Name, other: Name) -> Likeness:
    short, full = sorted((one, other), key=lambda name: len(name.words))
    if one.is_person or other.is_person:
        return _of_people(short, full)
    if "".join(one.words) == "".join(other.words):
        # "Norvex Corp" is "Norvex Corporation", but "Norvex Ltd" may be its subsidiary.
        one_form = one.ending.startswith(other.ending) or other.ending.startswith(one.ending)
        return Likeness.SAME if one_form else Likeness.ALIKE
    is_acronym = short.words == (_initials(full),)
    opens = all(map(_is_respelling, short.words, full.words))
    return Likeness(
        is_acronym or (opens and {*full.words[len(short.words) :]} <= _KINDS_OF_COMPANY)
    )


def _of_people(short: Name, full: Name) -> Likeness:
    # "David Brandt" is as likely to be the father of "David Brandt Jr."
    if short.is_person == full.is_person and short.ending != full.ending and short.words[1:]:
        return Likeness.DIFFERENT
    if short.title_gender and full.title_gender and short.title_gender != full.title_gender:
        return Likeness.DIFFERENT
    if "".join(short.words) == "".join(full.words):
        return Likeness.SAME if full.words[1:] else Likeness.ALIKE
    if not short.words[1:]:
        is_surname = any(_is_respelling(short.words[0], word) for word in full.surnames)
        return Likeness(is_surname and _may_be(short, full))
    if short.words[0] in NAME_PARTICLES and full.words[-len(short.words) :] == short.words:
        return Likeness.ALIKE  # "De Vries" is a surname too.
    if _is_turned_round(short, full) or _is_turned_round(full, short):
        return Likeness.ALIKE
    rest = iter(full.words[1:])
    if not (
        _is_one_first_name(short.words[0], full.words[0])
        and all(any(_may_stand_for(word, own) for own in rest) for word in short.words[1:])
    ):
        return Likeness.DIFFERENT
    has_one_spelling = set(short.words) <= set(full.words) and short.words[-1] == full.words[-1]
    return Likeness.SAME if has_one_spelling and short.words[0][1:] else Likeness.ALIKE


def _is_turned_round(one: Name, other: Name) -> bool:
    """ "Lee Jae-hun" is "Jae-hun Lee" abroad, or "Jay H. Lee"."""
    (surname, *given), (*theirs, last) = one.words, other.words
    if surname != last or len(given) != len(theirs):
        return False
    has_initial = len(given) > 1 and len(theirs[-1]) == 1
    return given == theirs or (has_initial and [w[0] for w in given] == [w[0] for w in theirs])


def _may_be(surname: Name, full: Name) -> bool:
    """ "Mrs Smith" is not John Smith."""
    has_first_name = full.words[1:] and surname.words[0] != full.words[0]
    usual = surname.title_gender and has_first_name and gender_of_first_name(full.words[0])
    return not usual or usual == surname.title_gender


def _is_one_first_name(one: str, other: str) -> bool:
    if one == other:
        return True
    short_forms = _nicknames().nicknames_of
    if not (_may_stand_for(one, other) or one in short_forms(other) or other in short_forms(one)):
        return False
    return len({gender_of_first_name(one), gender_of_first_name(other)} - {""}) < 2


def _may_stand_for(one: str, other: str) -> bool:
    return one == other[0] or other == one[0] or _is_respelling(one, other)


def _is_respelling(one: str, other: str) -> bool:
    if _sound(one) == _sound(other):
        return True
    short, long = sorted((one, other), key=len)
    slips = (long[:at] + long[at + 1 :] for at in range(1, len(long) - 1))
    if len(short) >= LEAST_MISSPELT and short in slips:
        return True
    return min(len(one), len(other)) >= LEAST_RESPELLED and _consonants(one) == _consonants(other)


@lru_cache(200_000)
def _sound(word: str) -> str:
    for written, sound in _SOUNDS:
        word = written.sub(sound, word)
    return word


@lru_cache(200_000)
def _consonants(word: str) -> str:
    return _INNER_VOWELS.sub("", _sound(word))


def _initials(name: Name) -> str:
    return "".join(word[0] for word in name.words) if name.words[1:] else ""


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
