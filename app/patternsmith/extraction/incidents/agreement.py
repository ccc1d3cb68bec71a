"""Whether names, or a day and a town, show two accounts to be of one occurrence."""

from typing import NamedTuple

from patternsmith.extraction.incidents import timing
from patternsmith.extraction.incidents.accounts import Account
from patternsmith.extraction.incidents.names import Likeness, Name, likeness
from patternsmith.extraction.incidents.topics import RELATED, SAME_NEWS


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
    copied, is_one_time = (
        not one.copies.isdisjoint(other.copies),
        timing.may_be_one_time(one, other),
    )
    # A document that dates one has kept the two apart, unless one is only the plan for the other.
    is_dated = (one.date or other.date) and not (one.planned or other.planned)
    is_apart = is_dated and one.shares_document(other)
    news = 0 if is_apart else one.closeness_to(other)
    if not (is_one_time or copied or _may_be_one_time_after_all(one, other, news)):
        return None
    is_one_place = not (one.place and other.place) or one.place.may_be(other.place)
    if not (is_one_place or copied or news >= RELATED):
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
    is_sure = names is Likeness.SAME or (names and news >= SAME_NEWS)
    if not (is_sure or (is_one_time and is_one_place)):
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
        and not one.shares_document(other)
        and all(role in shared or _fit(one, other, role) for role in filled)
        and bool(one.parties.required or not any(unmatched))
    )


def _fit(one: Account, other: Account, role: str) -> bool:
    """Whether neither has a name for the role, and one's words hold all of the other's."""
    if role in one.names or role in other.names:
        return False
    few, many = sorted((one.descriptions[role], other.descriptions[role]), key=len)
    return all(any(map(own.holds_or_is_in, many)) for own in few)
