"""Common first names and surnames, from the lists that Faker keeps for many countries."""

import unicodedata
from collections import Counter
from functools import cache
from importlib import import_module
from typing import Any

from patternsmith.language.entities.person_words import FEMALE, MALE

# The lists that are in the Latin alphabet.
_LOCALES = """en en_US en_GB en_IE en_NZ en_IN en_KE en_NG es_ES es_MX es_CO pt_BR fr_FR fr_DZ de_DE
    it_IT nl_NL sv_SE no_NO da_DK fi_FI pl_PL cs_CZ hr_HR ro_RO tr_TR id_ID sw yo_NG"""
# How many times more lists must give a name to one gender than to the other.
_CLEAR_MAJORITY = 4
# The lists hold few short forms, and give these to one gender only.
_GIVEN_TO_BOTH = ("alex", "andrea", "charlie", "chris", "dana", "nicola", "sam", "sasha", "simone")


def gender_of_first_name(word: str) -> str:
    """MALE, FEMALE, or "" for a name that is unknown or is given to both."""
    word = _without_accents(word)
    return "" if word in _GIVEN_TO_BOTH else _genders().get(word, "")


def is_first_name(word: str) -> bool:
    return _without_accents(word) in _genders()


def is_surname(word: str) -> bool:
    return _without_accents(word) in _surnames()


def _without_accents(word: str) -> str:
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode()


def _lists() -> list[Any]:
    return [import_module(f"faker.providers.person.{name}").Provider for name in _LOCALES.split()]


@cache
def _genders() -> dict[str, str]:
    male: Counter[str] = Counter()
    female: Counter[str] = Counter()
    for names in _lists():
        male.update(set(map(_without_accents, names.first_names_male)))
        female.update(set(map(_without_accents, names.first_names_female)))
    genders = dict.fromkeys(male + female, "")
    genders |= {name: MALE for name in male if male[name] >= _CLEAR_MAJORITY * female[name]}
    genders |= {name: FEMALE for name in female if female[name] >= _CLEAR_MAJORITY * male[name]}
    return genders


@cache
def _surnames() -> frozenset[str]:
    return frozenset(_without_accents(name) for names in _lists() for name in names.last_names)
