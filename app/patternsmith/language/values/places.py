"""An entry of the gazetteer, and the key under which a name is looked up."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from anyascii import anyascii

# The words for a county or a region, which a name may or may not carry.
COUNTY_WORDS = "county|parish|borough|district"
REGION_WORDS = "department|province|state|region|governorate|prefecture|oblast|krai|territory"

# The prominence of a town of 50,000 people.
_WELL_KNOWN = 4.7

_DROPPED = re.compile(r"['`]")
_WORD = re.compile(r"[a-z0-9]+")
_INITIALS = re.compile(r"\b([a-z])\.(?=[a-z]\b)")
_SPELLED_OUT = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}


class Level(IntEnum):
    """The more specific, the lower."""

    TOWN = 0
    COUNTY = 1
    REGION = 2
    COUNTRY = 3


class Place(NamedTuple):
    name: str
    level: int
    county: str | None
    region: str | None
    country: str
    latitude: float
    longitude: float
    prominence: float
    """About the logarithm to base 10 of its population: how likely the bare name means it."""

    def holds(self, other: "Place") -> bool:
        """Whether the other place lies within this larger one."""
        return (
            self.level > other.level
            and self.country == other.country
            and (self.level == Level.COUNTRY or self.region == other.region)
            and (self.level != Level.COUNTY or self.county == other.county)
        )


def is_well_known(readings: Sequence[Place]) -> bool:
    """Whether the first of a name's readings is known outside its own region."""
    return bool(readings) and readings[0].prominence >= _WELL_KNOWN


def name_key(name: str) -> str:
    """A name without its accents, capitals and punctuation: "St. Étienne" is "saint etienne"."""
    plain = _INITIALS.sub(r"\1", _DROPPED.sub("", anyascii(name).lower()))
    words = (_SPELLED_OUT.get(word, word) for word in _WORD.findall(plain))
    return " ".join(words).removeprefix("the ")
