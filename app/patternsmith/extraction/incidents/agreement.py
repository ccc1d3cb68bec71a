"""Whether names, or a day and a town, show two accounts to be of one occurrence."""

from math import inf
from typing import NamedTuple

from patternsmith.extraction.incidents import timing
from patternsmith.extraction.incidents.accounts import Account
from patternsmith.extraction.incidents.names import Likeness, Name, likeness
from patternsmith.extraction.incidents.news import RELATED, SAME_NEWS, SURE_NEWS


class Agreement(NamedTuple):
    """Of two, the greater is the stronger."""

    copied: bool
    names: Likeness
    same_day: bool
    same_town: bool
    same_words: bool
    """Whether a party that neither names has the same words in both."""


def agreement(one: Account, other: Account) -> Agreement | None:
    """None if anything sets them apart, or too little joins them."""
    copied = not one.copies.isdisjoint(other.copies)
    is_one_time = timing.may_be_one_time(one, other)
    is_one_place = not (one.place and other.place) or one.place.may_be(other.place)
    news = one.closeness_to(other)
    if not copied and not (
        (is_one_time or _may_be_one_time_after_all(one, other, news))
        and (is_one_place or news >= _news_to_outweigh_places(one, other))
        and not (one.differs_in_age(other) or _are_told_apart(one, other))
    ):
        return None
    same_day = timing.is_same_day(one, other)
    same_town = is_one_place and all(a.place and a.place.is_town for a in (one, other))
    shared = {
        role: _of_lists(one.names[role], other.names[role], same_day)
        for role in one.names.keys() & other.names.keys()
    }
    if not all(shared.values()):
        return None
    names = _of_parties(one, other, shared)
    # Only a sure party outweighs another date or place.
    is_one_party = names is Likeness.SAME or (names and news >= SAME_NEWS)
    if not (is_one_party or (is_one_time and is_one_place)):
        return None
    is_borne_out = same_day or same_town or copied or news >= RELATED or len(shared) > 1
    if names is Likeness.ALIKE and not (
        is_borne_out or timing.came_out_within(timing.WEEK, one, other)
    ):
        names = Likeness.DIFFERENT
    same_words = not names and _are_described_alike(one, other, shared)
    if names or (same_words and (copied or (same_day and same_town))):
        return Agreement(copied, names, same_day, same_town, same_words)
    return None


def _are_told_apart(one: Account, other: Account) -> bool:
    """Whether one document tells of both, with two dates or with one and another place or detail.

    A plan is not told apart from what came of it.
    """
    if one.planned or other.planned or not one.shares_document(other):
        return False
    if one.date and other.date and one.date.gap_to(other.date):
        return True
    # Where other documents have joined in, the date may well be theirs.
    if one.documents.keys() != other.documents.keys():
        return False
    dates = {one.date_words, other.date_words} - {""}
    roles = one.details.keys() & other.details.keys()
    differs = any(one.details[role].isdisjoint(other.details[role]) for role in roles)
    is_elsewhere = one.place and other.place and not one.place.may_be(other.place)
    is_undatable = len(dates) > 1 and not (one.date and other.date)
    return is_undatable or bool(dates and (differs or is_elsewhere))


def _news_to_outweigh_places(one: Account, other: Account) -> float:
    """A place that was borrowed from its story is often wrong. Namesakes have other details."""
    if one.place_is_stated and other.place_is_stated:
        return inf if one.differs_in_detail(other) else SAME_NEWS
    return SURE_NEWS if one.differs_in_detail(other) else RELATED


def _may_be_one_time_after_all(one: Account, other: Account, news: float) -> bool:
    """For reports whose dates differ or lie far apart. Related news allows for more."""
    if news < RELATED:
        return timing.may_be_misdated(one, other)
    pairs = (one, other), (other, one)
    if not (one.date and other.date):
        return not any(timing.is_reported_before(*pair, timing.UPDATED_DAYS) for pair in pairs)
    return (
        any(timing.may_be_plan_for(*pair) for pair in pairs)
        or timing.may_be_retold(one, other)
        or timing.may_be_misdated(one, other)
    )


def _of_lists(ours: list[Name], theirs: list[Name], same_day: bool) -> Likeness:
    """One report may name fewer people than another. Each may name others only on one day."""
    few, many = sorted((ours, theirs), key=len)
    best = [max(likeness(name, known) for known in many) for name in few]
    return max(best) if all(best) or same_day else Likeness.DIFFERENT


def _of_parties(one: Account, other: Account, shared: dict[str, Likeness]) -> Likeness:
    """How surely the names identify the occurrence.

    The police force or the buyer has a part in many, so the name must be in a required role or,
    where none is marked, be a person's. Two shared names will do as well.
    """
    required = one.parties.required
    for role in one.parties.identifying - shared.keys():
        if one.fills(role) and other.fills(role) and not _fit(one, other, role):
            return Likeness.DIFFERENT
    people = {role for role in shared if any(name.is_person for name in one.names[role])}
    telling = [shared[role] for role in shared.keys() & (required or people)]
    return max(telling or sorted(shared.values())[-2:-1], default=Likeness.DIFFERENT)


def _are_described_alike(one: Account, other: Account, shared: dict[str, Likeness]) -> bool:
    """For parties with no name. A document that tells of "a man" twice has kept the two apart."""
    roles = one.parties.required or {*one.names, *one.descriptions}
    filled = [role for role in roles if one.fills(role) and other.fills(role)]
    unmatched = (one.fills(role) != other.fills(role) for role in one.parties.for_people)
    return (
        bool(filled)
        and not (one.shares_document(other) or one.differs_in_detail(other))
        and all(role in shared or _fit(one, other, role) for role in filled)
        and bool(one.parties.required or not any(unmatched))
    )


def _fit(one: Account, other: Account, role: str) -> bool:
    """Whether neither has a name for the role, and one's words hold all of the other's."""
    if role in one.names or role in other.names:
        return False
    few, many = sorted((one.descriptions[role], other.descriptions[role]), key=len)
    return all(any(map(own.holds_or_is_in, many)) for own in few)
