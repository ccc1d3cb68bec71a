"""What words stand for: a day on the calendar, a place on the map, or a number."""

from msgspec import Struct


class When(Struct, frozen=True):
    """The time of an event, and the words that give it.

    `value` is as precise as the words: "2017-03-07", "2017-03" or "2017". It is None where they
    cannot be placed on the calendar, as with "Tuesday" in a document of unknown date.
    `start` and `end` are offsets into the document's text.
    """

    value: str | None
    text: str
    start: int
    end: int


class Where(Struct, frozen=True):
    """The place of an event, and the words that give it.

    `name` is the most specific town, region or country, and `country` is an ISO 3166 code of two
    letters. What is not known is None: a name that the gazetteer lacks has no coordinates.
    """

    name: str
    region: str | None
    country: str | None
    latitude: float | None
    longitude: float | None
    text: str
    start: int
    end: int


class Value(Struct, frozen=True):
    """An amount of money or a count. A range runs from `amount` to `up_to`."""

    amount: float
    currency: str | None = None
    up_to: float | None = None
