"""Read what the words around a place's name say: what kind it is, and why it is named."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from patternsmith.language.values.date_words import FULL_MONTH, FULL_WEEKDAY, words_pattern
from patternsmith.language.values.places import (
    COUNTY_WORDS,
    REGION_WORDS,
    Level,
    Place,
    is_well_known,
)

_TOWN_WORDS = "town|city|village|municipality|township|hamlet|canton|settlement|port|suburb|capital"
_QUARTER_WORDS = "neighbou?rhood|section|quarter|area|community"
_KINDS = f"{_TOWN_WORDS}|{_QUARTER_WORDS}|{COUNTY_WORDS}|{REGION_WORDS}"
_COMPASS = r"(?:north|south)(?:-?(?:east|west))?|east|west"
_PART = rf"(?:{_COMPASS})(?:ern)?|central|downtown|midtown|uptown|suburban|rural|greater|nearby"
_AT = "in|at|near|outside|inside|across|throughout|off"

# "North", "downtown"
PART_OF_PLACE = words_pattern(rf"(?:(?:{_PART})[\s-]+)+")
KIND_OF = words_pattern(
    rf"\b(?:(?P<kind>{_KINDS})~of~(?:the~)?|(?-i:(?<![A-Za-z]{3}\s)Co\.?|(?<=\bin\s)County)~)"
)
# In "Denver city council" and "the Kenyan town of Voi", the word is not about the name before it.
KIND_AFTER = words_pattern(
    rf"~(?!city|capital|port|community|suburb|(?:{_TOWN_WORDS}|{REGION_WORDS})~of\b)"
    rf"(?P<kind>{_KINDS})\b"
)
_STREET_WORDS = (
    "street|st|avenue|ave|road|rd|drive|boulevard|blvd|lane|highway|parkway|freeway|river|bridge"
    "|mall|square"
)
STREET = words_pattern(rf"(?:~(?:and|&)~\w+)?~(?:{_STREET_WORDS})s?\b")
# Words with a capital that name no town, region or country.
NO_PLACE = words_pattern(
    rf"{FULL_MONTH}|{FULL_WEEKDAY}|(?:(?:{_PART}|the|side|end|coast|middle|latin|far|europe|asia"
    rf"|africa|americas|pacific|atlantic|caribbean|mediterranean|earth|{_KINDS})\b[\s-]*)+"
)

_KIND_BEFORE = re.compile(KIND_OF.pattern + "$", re.IGNORECASE)
_THE_PART = rf"(?:the~)?(?:(?:{_PART}|county|co\.?)[\s-]+){{0,2}}$"
# "in", "near downtown", "in the northern town of", "on the outskirts of"
_LOCATING = words_pattern(
    rf"\b(?:{_AT}|(?:(?:{_AT})~(?:[\w'’-]+,?~){{0,4}}?(?:{_KINDS}|part|side|end|cent(?:er|re)|heart"
    rf"|the~(?:{_COMPASS}))|outskirts|streets)~of)~{_THE_PART}"
)
# "ten miles east of"
_BEARING = words_pattern(
    rf"\b(?:(?:{_COMPASS}|outside|coast|suburb)~of|(?:miles?|km|kilomet\w+)~(?:from|outside)|suburban)"
    rf"~{_THE_PART}"
)
_BEARING_AFTER = words_pattern(r"[\s-]+(?:area|suburb)\b")
# "at a Denver hotel"
_IN_A = words_pattern(rf"\b(?:{_AT})~(?:an?|his|her|their)~(?:(?:{_PART})~)?$")
# "on Denver's east side"
_ON, _POSSESSIVE = words_pattern(r"\bon~$"), words_pattern(r"['’]s\b")
# A home, a birthplace or a seat is not where something happened.
_HOME = words_pattern(
    r"\b(?:born|raised|grew~up|lives?|lived|living|resides?|resided|residing|based|headquartered"
    r"|incorporated|registered|listed|interests?|stakes?|shares|invest(?:s|ed|ing|ments?)?|wanted)"
    r"~(?:in|near|at)~(?:[a-z-]+~){0,3}$"
)
# "Smith, of Denver", "a Denver lawyer"
_FROM = words_pattern(r"\b(?:(?:of|from|to)~(?:the~)?|an?~)$")
_RESIDENT = words_pattern(
    r"[\s-]+(?:area~)?(?:based|born|native|resident|m[ae]n|wom[ae]n|teen|boy|girl|couple|mother"
    r"|father|family|national|citizen)s?\b"
)
_REACH = 70


class Use(Enum):
    """Why a sentence names a place."""

    SITE = auto()
    """Something happened there: "in Denver"."""
    BEARING = auto()
    """Something happened not far away: "ten miles east of Denver"."""
    ORIGIN = auto()
    """Someone is from there, or goes there: "a Denver man"."""
    OTHER = auto()


@dataclass
class PlaceName:
    start: int
    end: int
    readings: tuple[Place, ...]
    """What it may mean, the most prominent first. It is empty if the gazetteer lacks the name."""
    kind: str = ""
    """The word that says what it is, in lower case: "village", "county"."""
    use: Use = Use.OTHER
    within: Place | None = None
    """The larger place that follows it: "Paris, Texas"."""

    @property
    def locates(self) -> bool:
        return self.use in (Use.SITE, Use.BEARING)

    @property
    def is_quarter(self) -> bool:
        return self.kind.startswith(("neighbo", "section", "quarter"))


def describe(text: str, start: int, end: int, readings: tuple[Place, ...]) -> PlaceName:
    """A name with its kind and its use, and only those readings that fit its kind."""
    marked = KIND_AFTER.match(text, end) or _KIND_BEFORE.search(text, max(start - 24, 0), start)
    kind = (marked["kind"] or "county").lower() if marked else ""
    use = _use(text, start, end)
    # "the Austin neighborhood of Chicago" does not make Chicago a neighbourhood.
    is_before = marked and marked.end() == start
    if is_before and re.fullmatch(_QUARTER_WORDS, kind) and is_well_known(readings):
        kind = ""
    # "the mayor of the town of Voi" is not like "Smith, of Denver".
    if use is Use.ORIGIN and is_before:
        use = Use.OTHER
    return PlaceName(start, end, of_kind(readings, kind), kind, use)


def of_kind(readings: tuple[Place, ...], kind: str) -> tuple[Place, ...]:
    """Outside Britain, a county is not meant unless a word says so."""
    if kind in ("county", "parish"):
        levels = (
            {Level.COUNTY} if any(p.level == Level.COUNTY for p in readings) else {Level.REGION}
        )
    elif kind in REGION_WORDS.split("|"):
        levels = {Level.COUNTY, Level.REGION}
    elif kind in _TOWN_WORDS.split("|"):
        levels = {Level.TOWN}
    elif kind:
        return readings
    else:
        return tuple(p for p in readings if p.level != Level.COUNTY or p.country == "GB")
    return tuple(place for place in readings if place.level in levels)


def _use(text: str, start: int, end: int) -> Use:
    if _RESIDENT.match(text, end):
        return Use.ORIGIN
    near, far = max(start - 32, 0), max(start - _REACH, 0)
    if _LOCATING.search(text, far, start) or _IN_A.search(text, near, start):
        if _HOME.search(text, far, start):
            return Use.ORIGIN
        is_bearing = _BEARING_AFTER.match(text, end) or text.endswith("suburban ", 0, start)
        return Use.BEARING if is_bearing else Use.SITE
    if _BEARING.search(text, near, start):
        return Use.BEARING
    if _POSSESSIVE.match(text, end) and _ON.search(text, near, start):
        return Use.SITE
    return Use.ORIGIN if _FROM.search(text, near, start) else Use.OTHER
