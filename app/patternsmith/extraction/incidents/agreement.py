"""Whether two accounts are of one occurrence. Where that is in doubt, they are not."""

from typing import NamedTuple

from patternsmith.extraction.incidents.accounts import LONGEST_SILENCE, SAME_NEWS_DAYS, Account
from patternsmith.extraction.incidents.names import Likeness, Name, likeness


class Agreement(NamedTuple):
    """Of two, the greater is the stronger."""

    copied: bool
    names: Likeness
    same_day: bool
    same_town: bool


def agreement(one: Account, other: Account) -> Agreement | None:
    """None if anything sets them apart, or too little joins them."""
    is_one_time = _may_be_one_time(one, other)
    if not (is_one_time or _may_be_misdated(one, other)):
        return None
    if one.place and other.place and not one.place.may_be(other.place):
        return None
    same_day = bool(one.date and one.date.is_one_day and one.date == other.date)
    same_town = bool(one.place and other.place and one.place.is_town and other.place.is_town)
    shared = {
        role: _of_lists(one.names[role], other.names[role], same_day)
        for role in one.names.keys() & other.names.keys()
    }
    if not all(shared.values()):
        return None
    copied = not one.copies.isdisjoint(other.copies)
    names = _of_parties(one, other, shared)
    if not is_one_time and names is not Likeness.SAME:
        return None
    if names is Likeness.ALIKE and not (same_day or same_town or copied or len(shared) > 1):
        names = names if _is_same_news(one, other) else Likeness.DIFFERENT
    if names or ((copied or (same_day and same_town)) and _are_described_alike(one, other, shared)):
        return Agreement(copied, names, same_day, same_town)
    return None


def _may_be_one_time(one: Account, other: Account) -> bool:
    if one.date and other.date:
        return not one.date.gap_to(other.date)
    dated, undated = (one, other) if one.date else (other, one)
    if not undated.published:
        return True
    # What was reported as done cannot happen later. A day is allowed for time zones.
    if dated.date and not undated.planned and dated.date.first > undated.published.first + 1:
        return False
    known = [days.gap_to(undated.published) for days in (dated.date, dated.published) if days]
    return min(known, default=0) <= LONGEST_SILENCE


def _may_be_misdated(one: Account, other: Account) -> bool:
    """A day that was worked out from "Friday" or "last night" is often a little off."""
    if not (one.date and other.date and one.date.is_one_day and other.date.is_one_day):
        return False
    if one.documents & other.documents or not (one.date_is_relative or other.date_is_relative):
        return False
    ours, theirs = one.published, other.published
    came_out_together = ours and theirs and ours.gap_to(theirs) <= 1
    return one.date.gap_to(other.date) <= (SAME_NEWS_DAYS if came_out_together else 1)


def _is_same_news(one: Account, other: Account) -> bool:
    ours, theirs = one.published, other.published
    return bool(ours and theirs and ours.gap_to(theirs) <= SAME_NEWS_DAYS)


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
    for role in (required or one.parties.for_people) - shared.keys():
        if _fills(one, role) and _fills(other, role) and not _fit(one, other, role):
            return Likeness.DIFFERENT
    people = {role for role in shared if any(name.is_person for name in one.names[role])}
    telling = [shared[role] for role in shared.keys() & (required or people)]
    return max(telling or sorted(shared.values())[-2:-1], default=Likeness.DIFFERENT)


def _are_described_alike(one: Account, other: Account, shared: dict[str, Likeness]) -> bool:
    """For parties with no name. A document that tells of "a man" twice has kept the two apart."""
    roles = one.parties.required or {*one.names, *one.descriptions}
    filled = [role for role in roles if _fills(one, role) and _fills(other, role)]
    unmatched = (_fills(one, role) != _fills(other, role) for role in one.parties.for_people)
    return (
        bool(filled)
        and one.documents.isdisjoint(other.documents)
        and all(role in shared or _fit(one, other, role) for role in filled)
        and bool(one.parties.required or not any(unmatched))
    )


def _fills(account: Account, role: str) -> bool:
    return role in account.names or role in account.descriptions


def _fit(one: Account, other: Account, role: str) -> bool:
    """Whether neither has a name for the role, and one's words hold all of the other's."""
    if role in one.names or role in other.names:
        return False
    few, many = sorted((one.descriptions[role], other.descriptions[role]), key=len)
    return all(any(words <= known or known <= words for known in many) for words in few)
