"""Choose among places of one name by the other places that a story names."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from patternsmith.language.values.place_words import PlaceName
from patternsmith.language.values.places import REGION_WORDS, Level, Place, is_well_known
from patternsmith.patterns.values import Where

# Scores are on the scale of prominence, in which 1 counts as ten times the population.
_SAME_COUNTRY, _SAME_REGION, _CLOSE_BY = 2.0, 1.5, 1.0
_CLOSE_DEGREES = 0.7
# The best reading must lead by this much, or the name gets no coordinates.
_CLEAR_LEAD = 0.3
# A town this much less prominent than the region of its name does not stand for it.
_NAMESAKE_VILLAGE = 1.5
# A clue of more weight than this shows where the story is set.
_SURE = 0.7
_LEVEL_OF_KIND = {"county": Level.COUNTY, **dict.fromkeys(REGION_WORDS.split("|"), Level.REGION)}


class Clue(NamedTuple):
    """A place that the story names, with how sure that reading is, from 0 to 1."""

    words: str
    place: Place
    weight: float


def clues_from(text: str, names: Iterable[PlaceName]) -> list[Clue]:
    clues = set()
    for name in names:
        words = text[name.start : name.end].casefold()
        if name.within:
            clues.add(Clue("", name.readings[0] if name.readings else name.within, 1.0))
        elif name.readings:
            best = name.readings[0]
            share = 1 / sum(10 ** (p.prominence - best.prominence) for p in _rivals(name.readings))
            fame = min(max(best.prominence - 3, 0.3) / 2, 1)
            clues.add(Clue(words, best, share * fame))
    # Sorted, so that sums of their weights never depend on the order of a set.
    return sorted(clues, key=lambda clue: (clue.words, clue.weight))


def locate(
    text: str, name: PlaceName, clues: Sequence[Clue], is_quarter: bool = False
) -> tuple[Where, Level]:
    """The place that a name means here. What the story leaves in doubt is left blank."""
    words = text[name.start : name.end]
    others = [clue for clue in clues if clue.words != words.casefold()]
    scores = {place: place.prominence + _support(place, others) for place in name.readings}
    ranked = _rivals(tuple(sorted(scores, key=lambda place: -scores[place])))
    if is_quarter and not name.within:
        ranked = [place for place in ranked if any(_is_close(clue, place) for clue in others)]
    elif ranked and not name.within and _is_out_of_place(ranked, others):
        ranked = []
    if not ranked:
        area = name.within
        where = Where(
            _spelling(words, name.kind), area and area.region, area and area.country, None, None,
            words, name.start, name.end,
        )  # fmt: skip
        return where, _LEVEL_OF_KIND.get(name.kind, Level.TOWN)
    best = ranked[0]
    close = [place for place in ranked if scores[best] - scores[place] < _CLEAR_LEAD]
    is_clear = len(close) == 1
    in_one_country = all(place.country == best.country for place in close)
    where = Where(
        best.name,
        best.region if all(place.region == best.region for place in close) else None,
        best.country if in_one_country else None,
        best.latitude if is_clear else None,
        best.longitude if is_clear else None,
        words, name.start, name.end,
    )  # fmt: skip
    return where, Level(best.level)


@lru_cache(10_000)
def _rivals(ranked: tuple[Place, ...]) -> Sequence[Place]:
    """A town and the region or the suburb that shares its name are one reading: the town."""
    rivals: list[Place] = []
    for place in ranked[:12]:
        same = next((i for i, rival in enumerate(rivals) if _overlap(rival, place)), None)
        if same is None:
            rivals.append(place)
        elif place.level < rivals[same].level < Level.COUNTRY and (
            rivals[same].prominence - place.prominence < _NAMESAKE_VILLAGE
        ):
            rivals[same] = place
    return rivals


def _overlap(one: Place, other: Place) -> bool:
    return one.holds(other) or other.holds(one) or _distance(one, other) < 0.2


def _support(place: Place, clues: Sequence[Clue]) -> float:
    country = region = close = 0.0
    for clue in clues:
        if clue.place.country == place.country:
            country += clue.weight
            if place.region and clue.place.region == place.region:
                region = max(region, clue.weight * (1.5 if clue.place.level > Level.TOWN else 1))
            if _is_close(clue, place):
                close = max(close, clue.weight)
    return _SAME_COUNTRY * min(country, 1) + _SAME_REGION * region + _CLOSE_BY * close


def _is_out_of_place(ranked: Sequence[Place], clues: Sequence[Clue]) -> bool:
    """Whether a small place lies far from all that the story is clearly about.

    Then the story more likely means a street or a hamlet that the gazetteer lacks.
    """
    place = ranked[0]
    sure = [clue for clue in clues if clue.weight > _SURE]
    if is_well_known(ranked) or not sure:
        return False
    at_home = [clue for clue in clues if clue.place.country == place.country]
    regions = {clue.place.region for clue in at_home if clue.weight > _SURE} - {None}
    is_near = any(clue.place.region == place.region or _is_close(clue, place) for clue in at_home)
    return not at_home or (len(ranked) > 1 and bool(regions) and not is_near)


def _is_close(clue: Clue, place: Place) -> bool:
    return clue.place.level < Level.REGION and _distance(clue.place, place) < _CLOSE_DEGREES


def _distance(one: Place, other: Place) -> float:
    return math.dist((one.latitude, one.longitude), (other.latitude, other.longitude))


def _spelling(words: str, kind: str) -> str:
    """An unknown name as it is written. "County" and "Township" are parts of a name."""
    name = " ".join(words.split())
    name = name.title() if name.isupper() or name.islower() else name
    return f"{name} {kind.title()}" if kind in ("county", "parish", "township") else name
