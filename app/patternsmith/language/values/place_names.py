"""Find the names of places in a sentence, by the gazetteer and by the parser's classes.

Neither is enough alone. The parser takes many towns for people or firms, and nearly any word is
the name of some town.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from patternsmith.language.values.gazetteer import (
    countries_of_people,
    places_named,
    regions_shortened_to,
)
from patternsmith.language.values.place_words import (
    KIND_AFTER,
    KIND_OF,
    NO_PLACE,
    PART_OF_PLACE,
    STREET,
    PlaceName,
    Use,
    describe,
    of_kind,
)
from patternsmith.language.values.places import Level, Place, is_well_known
from patternsmith.patterns.frames import NAMES, ORG, PLACE, Phrase

_WORD = re.compile(
    r"(?:[A-Z]\.){2,}|\b(?:St|ST|Ft|FT|Mt|MT)\.|[^\W\d_](?:[^\W_]|[\u0300-\u036f]|['’](?![sS]\b))*"
)
# Words that may stand in lower case inside a name.
_PARTICLE = re.compile("de|del|la|las|los|el|al|da|do|dos|es|am|upon|on|en|sur|ez|of|and|the")
_LONGEST_NAME = 5
_INTRODUCING = re.compile(r"in|near|of|downtown|\w+ern", re.IGNORECASE)
_COMMA = re.compile(r"\s*[,(]\s*")
_SHORT_FORM = re.compile(
    r"[A-Z]\.\s?[A-Z][a-z]?\.?|[A-Z][a-z]{1,4}(?:\.|\b(?! [A-Z]))|[A-Z]{2,5}\b\.?"
)
_LARGER_NAME = re.compile(r"[^\W\d_][^,()\d–—]*?(?=\s*[,()–—]|\s+-|\s*$)")
# Sites that carry the name of the town that they are in.
_SITE = re.compile(r"(?:airport|station|harbou?r|port)$")
_OWNS = re.compile(r"['’][sS]\s+(?:[a-z-]+\s+){0,3}")
_AT = re.compile(r"\b(?:at|off|inside)\s+(?:the\s+)?$", re.IGNORECASE)


def find_place_names(text: str, start: int, end: int, phrases: Sequence[Phrase]) -> list[PlaceName]:
    names = list(_Finder(text, start, end, phrases))
    for name, following in zip_longest(names, names[1:]):
        _qualify(text, name, following)
        if following:
            _pass_on_site(text, name, following)
    return names


def name_standing_alone(text: str, start: int, end: int, limit: int) -> PlaceName:
    """A name in a dateline or a form, narrowed by what follows its comma, up to `limit`."""
    name, following = bare_name(text, start, end), None
    comma = _COMMA.match(text, end, limit)
    if comma and (larger := _LARGER_NAME.match(text, comma.end(), limit)):
        following = bare_name(text, *larger.span())
    _qualify(text, name, following, may_be_list=False)
    return name


def bare_name(text: str, start: int, end: int) -> PlaceName:
    """A name that is known to be a place's, without a look at the words around it."""
    readings = places_named(text[start:end])
    if not readings and (marked := KIND_AFTER.search(text, start, end)):
        kind = marked["kind"].lower()
        readings = of_kind(places_named(text[start : marked.start()]), kind)
        return PlaceName(start, marked.start(), readings, kind)
    return PlaceName(start, end, of_kind(readings, ""))


def _qualify(
    text: str, name: PlaceName, following: PlaceName | None, may_be_list: bool = True
) -> None:
    """Narrow a name down by the region or the country after its comma."""
    kind = KIND_AFTER.match(text, name.end)
    if not (comma := _COMMA.match(text, kind.end() if kind else name.end)):
        return
    larger: Sequence[Place] = ()
    if following and (following.start == comma.end() or _is_kind_of(text, comma.end(), following)):
        larger = [place for place in following.readings if place.level > Level.TOWN]
    # Before another word in capitals, "IN" and "OR" are no states.
    short = _SHORT_FORM.match(text, comma.end())
    if not larger and short and not re.match(r"[A-Z]+\s+[A-Z\d]{2}", text[comma.end() :][:9]):
        larger, following, may_be_list = regions_shortened_to(short[0]), None, short[0][-1] != "."
    inside = tuple(place for place in name.readings if any(area.holds(place) for area in larger))
    # "Paris, Spain and Italy"
    is_known = is_well_known(name.readings)
    if not larger or (may_be_list and is_known and not inside):
        return
    name.readings = inside
    name.within = next((area for area in larger if inside and area.holds(inside[0])), larger[0])
    if following:
        following.readings, following.kind = (name.within,), ""


def _pass_on_site(text: str, name: PlaceName, following: PlaceName) -> None:
    between = text[name.end : following.start]
    # "the square of Soacha, 15 km south of Bogotá"
    if following.use is Use.BEARING and between.startswith(",") and len(between) < 45:
        name.use = Use.SITE
    # "in Kenya's Turkana County"
    if name.use is Use.SITE and _OWNS.fullmatch(between):
        following.use = Use.SITE


def _is_kind_of(text: str, start: int, name: PlaceName) -> bool:
    """Whether only words like "in the province of" stand between `start` and the name."""
    return bool(name.kind) and len(text[start : name.start].split()) <= 4


class _Finder:
    def __init__(self, text: str, start: int, end: int, phrases: Sequence[Phrase]) -> None:
        self._text, self._phrases = text, phrases
        self._words = list(_WORD.finditer(text, start, end))
        self._names = [p for p in phrases if p.name_class in NAMES and not p.pronoun]
        self._name_over = {at: p for p in self._names for at in range(p.start, p.end)}
        self._in_capitals = text[start:end].isupper()

    def __iter__(self) -> Iterator[PlaceName]:
        position = 0
        for i, word in enumerate(self._words):
            if word.start() >= position and word[0][0].isupper() and (name := self._name_at(i)):
                position = name.end
                yield name

    def _name_at(self, i: int) -> PlaceName | None:
        word = self._words[i]
        start = word.start()
        phrase = self._name_over.get(start)
        is_introduced = i and _INTRODUCING.fullmatch(self._words[i - 1][0])
        if word[0].lower() != "the" and (phrase or is_introduced or (i and not self._in_capitals)):
            for end in self._ends(i):
                readings = places_named(self._text[start:end])
                if readings and (name := self._known(start, end, readings, phrase)):
                    return name
        if len(word[0]) > 3 and (countries := countries_of_people(word[0])):
            return PlaceName(start, word.end(), countries, use=Use.ORIGIN)
        return self._unknown(phrase) if phrase and phrase.start == start else None

    def _ends(self, i: int) -> list[int]:
        """Where a name that starts at a word might end, the longest first."""
        ends: list[int] = []
        last = self._words[i].start()
        for word in self._words[i : i + _LONGEST_NAME]:
            if self._text[last : word.start()].strip() not in ("", "-"):
                break
            if word[0][0].isupper():
                ends.append(word.end())
            elif not _PARTICLE.fullmatch(word[0]):
                break
            last = word.end()
        return ends[::-1]

    def _known(
        self, start: int, end: int, readings: tuple[Place, ...], phrase: Phrase | None
    ) -> PlaceName | None:
        """A name that the gazetteer has, if it means a place here."""
        text, is_famous = self._text, is_well_known(readings)
        if NO_PLACE.fullmatch(text, start, end) and readings[0].level != Level.COUNTRY:
            return None
        if STREET.match(text, end) or STREET.search(text, start, phrase.end if phrase else end):
            return None
        if phrase and not self._may_start(phrase, start, is_famous):
            return None
        name = describe(text, start, end, readings)
        if name.locates and readings[0].level == Level.COUNTRY and self._modifies_noun(start, end):
            name.use = Use.ORIGIN
        if not phrase:
            is_trusted = name.locates and (is_famous or not self._in_capitals)
            return name if is_trusted or (name.kind and not self._in_capitals) else None
        if end < phrase.end and not (KIND_AFTER.match(text, end) or text[end] == ","):
            return self._in_longer_name(name, phrase, is_famous)
        return name if self._is_place(name, phrase, is_famous) else None

    def _may_start(self, phrase: Phrase, start: int, is_famous: bool) -> bool:
        """Whether a place can start here within a name, as it can in "West Philadelphia"."""
        before = self._text[phrase.start : start]
        if PART_OF_PLACE.fullmatch(before):
            return is_famous or before.islower()
        return before.strip()[-1:] in ("", ",") or bool(KIND_OF.fullmatch(before))

    def _in_longer_name(self, name: PlaceName, phrase: Phrase, is_known: bool) -> PlaceName | None:
        """The town in "Denver Police Department" is a clue. In "Denver Airport" it is a site."""
        if _SITE.search(phrase.term) and name.locates:
            return name
        name.use, name.kind = Use.OTHER, ""
        return (
            name if phrase.name_class == ORG or (is_known and phrase.name_class == PLACE) else None
        )

    def _is_place(self, name: PlaceName, phrase: Phrase, is_famous: bool) -> bool:
        text = self._text
        if name.kind or self._has_region(name.end):
            return True
        is_at = _AT.search(text, max(name.start - 14, 0), name.start)
        if phrase.name_class == PLACE:
            # "at Lyons and Concord" is a crossing.
            return is_famous or not (is_at and text.startswith(" and ", name.end))
        # "in Jordan's car", "shot at Jordan"
        is_owner = text.startswith(("'", "’"), name.end)
        is_short_name = any(
            other.entity == phrase.entity and len(other.term) > len(phrase.term)
            for other in self._names
        )
        return name.locates and not (is_at or is_owner or is_short_name)

    def _unknown(self, phrase: Phrase) -> PlaceName | None:
        """A name that the gazetteer lacks, where the words around it show it to be a place."""
        text, start, end = self._text, phrase.start, phrase.end
        if PART_OF_PLACE.match(text, start, end) or KIND_OF.match(text, start, end):
            if any(places_named(text[word.start() : end]) for word in self._inner_words(phrase)):
                return None
            start = marked.end() if (marked := KIND_OF.match(text, start, end)) else start
        if after := KIND_AFTER.search(text, start, end):
            end = after.start()
        if STREET.search(text, start, end) or STREET.match(text, end):
            return None
        if end - start < 3 or NO_PLACE.fullmatch(text, start, end):
            return None
        name = describe(text, start, end, ())
        is_at = _AT.search(text, max(start - 14, 0), start)
        is_named = not is_at and (phrase.name_class == PLACE or self._has_region(end))
        return name if name.kind or (is_named and name.locates) else None

    def _inner_words(self, phrase: Phrase) -> Iterator[re.Match[str]]:
        """The words of a name at which a place that the gazetteer has would be taken."""
        for word in self._words:
            if phrase.start < word.start() < phrase.end:
                readings = places_named(self._text[word.start() : phrase.end])
                is_famous = is_well_known(readings)
                if self._may_start(phrase, word.start(), is_famous):
                    yield word

    def _has_region(self, end: int) -> bool:
        """Whether a comma and a region or a country follow a name."""
        comma = _COMMA.match(self._text, end)
        return any(
            comma and p.start == comma.end() and p.name_class == PLACE and self._is_area(p)
            for p in self._names
        )

    def _is_area(self, phrase: Phrase) -> bool:
        name = bare_name(self._text, phrase.start, phrase.end)
        is_short = regions_shortened_to(self._text[phrase.start : phrase.end])
        return bool(is_short) or any(place.level > Level.TOWN for place in name.readings)

    def _modifies_noun(self, start: int, end: int) -> bool:
        """As in "at the US embassy"."""
        return any(p.start <= start and end < p.end and not p.name_class for p in self._phrases)
