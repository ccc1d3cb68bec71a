"""Dates and places in a form in which two documents' can be compared."""

import math
from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from patternsmith.language.values.gazetteer import places_named
from patternsmith.language.values.places import Level, name_key
from patternsmith.patterns.values import Where

# About 25 km: one report names the suburb, and another the city.
NEARBY_DEGREES = 0.25


class Days(NamedTuple):
    """A run of days, as their ordinals."""

    first: int
    last: int

    @classmethod
    def of(cls, day: date) -> "Days":
        return cls(day.toordinal(), day.toordinal())

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last

    def gap_to(self, other: "Days") -> int:
        """0 where they overlap."""
        return max(self.first - other.last, other.first - self.last, 0)


@lru_cache(50_000)
def days_of(value: str) -> Days:
    """The days of "2017", "2017-03" or "2017-03-07"."""
    year, *rest = map(int, value.split("-"))
    first, last = (rest[0], rest[0]) if rest else (1, 12)
    days = (rest[1], rest[1]) if rest[1:] else (1, monthrange(year, last)[1])
    return Days(date(year, first, days[0]).toordinal(), date(year, last, days[1]).toordinal())


class Location(NamedTuple):
    name: str
    level: int
    region: str | None
    country: str | None
    point: tuple[float, float] | None

    @classmethod
    def of(cls, where: Where) -> "Location":
        return _located(where.name, where.region, where.country, where.latitude, where.longitude)

    @property
    def is_town(self) -> bool:
        return self.level == Level.TOWN

    def may_be(self, other: "Location") -> bool:
        """Whether they are one place, or one may lie within the other."""
        if self.point and other.point and math.dist(self.point, other.point) < NEARBY_DEGREES:
            return True
        if _differ(self.country, other.country) or _differ(self.region, other.region):
            return False
        if self.level == other.level:
            return self.name == other.name
        return bool(self.country and other.country) or self.name == other.name


@lru_cache(50_000)
def _located(
    name: str,
    region: str | None,
    country: str | None,
    latitude: float | None,
    longitude: float | None,
) -> Location:
    levels = (
        place.level
        for place in places_named(name)
        if country in (None, place.country) and latitude in (None, place.latitude)
    )
    point = None if latitude is None or longitude is None else (latitude, longitude)
    return Location(name_key(name), next(levels, Level.TOWN), region, country, point)


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)
