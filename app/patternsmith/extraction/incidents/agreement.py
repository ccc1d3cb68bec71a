"""Whether two accounts are of one occurrence. Where that is in doubt, they are not."""

from itertools import product
from typing import NamedTuple

from patternsmith.extraction.incidents.accounts import LONGEST_SILENCE, SAME_NEWS_DAYS, Account
from patternsmith.extraction.incidents.names import Likeness, Name, likeness

# Documents carry the same news if they share so many keywords: the first where they have a name or
# a telling description in common too, and the second where they say only "a man".
RELATED_KEYWORDS, SURE_KEYWORDS = 2, 5
# Looking back at one occurrence, reports may give the day of its announcement or of its sequel.
RETOLD_WITHIN_DAYS = 14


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
    keywords = shared_keywords(one, other) * one.documents.isdisjoint(other.documents)
    is_related = keywords >= RELATED_KEYWORDS
    is_one_time = _may_be_one_time(one, other)
    is_retold = is_related and _may_be_retold(one, other)
    if not (is_one_time or is_retold or _may_be_misdated(one, other)):
        return None
    is_one_place = not (one.place and other.place) or one.place.may_be(other.place)
    if not (is_one_place or is_related):
        return None
    same_day = bool(one.date and one.date.is_one_day and one.date == other.date)
    same_town = is_one_place and all(a.place and a.place.is_town for a in (one, other))
    shared = {
        role: _of_lists(one.names[role], other.names[role], same_day)
        for role in one.names.keys() & other.names.keys()
    }
    if not all(shared.values()):
        return None
    copied = not one.copies.isdisjoint(other.copies)
    names = _of_parties(one, other, shared)
    # Only a sure party outweighs another date or place.
    is_sure = names is Likeness.SAME or (names and keywords >= SURE_KEYWORDS)
    if not (is_sure or (is_one_time and is_one_place)):
        return None
    is_borne_out = same_day or same_town or copied or keywords > RELATED_KEYWORDS or len(shared) > 1
    if names is Likeness.ALIKE and not (is_borne_out or _is_same_week(one, other)):
        names = Likeness.DIFFERENT
    same_words = not names and _are_described_alike(one, other, shared)
    if (
        names
        or (same_words and (copied or (same_day and same_town)))
        or (is_related and _is_fresh_news(one, other) and _may_be_one_party(one, other, keywords))
    ):
        return Agreement(copied, names, same_day, same_town, same_words)
    return None


def shared_keywords(one: Account, other: Account) -> int:
    """Of the two of their documents that share most."""
    pairs = product(one.keywords, other.keywords)
    return max((len(set(ours).intersection(theirs)) for ours, theirs in pairs), default=0)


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


def _may_be_retold(one: Account, other: Account) -> bool:
    """Both came out after both days, so each would have told of two occurrences."""
    if not (one.date and other.date and one.published and other.published):
        return False
    first_report = min(one.published.first, other.published.first)
    is_past = max(one.date.first, other.date.first) <= first_report + 1
    return is_past and one.date.gap_to(other.date) <= RETOLD_WITHIN_DAYS


def _is_same_week(one: Account, other: Account) -> bool:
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
    for role in one.parties.identifying - shared.keys():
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


def _is_fresh_news(one: Account, other: Account) -> bool:
    """A report with no date is not about what another dates long before."""
    dates = [days for days in (one.date, other.date) if days]
    is_old = len(dates) == 1 and any(
        days and days.gap_to(dates[0]) > LONGEST_SILENCE
        for days in (one.published, other.published)
    )
    return _is_same_week(one, other) and not is_old


def _may_be_one_party(one: Account, other: Account, keywords: int) -> bool:
    """For reports of the same news, of which one at least gives its party no name."""
    filled = [role for role in one.parties.identifying if _fills(one, role) and _fills(other, role)]
    return bool(filled) and all(_may_stand_for(one, other, role, keywords) for role in filled)


def _may_stand_for(one: Account, other: Account, role: str, keywords: int) -> bool:
    vague, known = sorted((one, other), key=lambda account: role in account.names)
    if role in vague.names:
        return False
    # Where a story tells of several occurrences, "a man" could belong to any of them.
    is_sure = keywords >= SURE_KEYWORDS and one.stands_alone and other.stands_alone
    is_sure |= keywords >= SURE_KEYWORDS - 1 and (one.refers_back or other.refers_back)
    ours = vague.descriptions[role]
    names = known.names.get(role, [])
    is_each_named = all(any(map(own.may_be_called, names)) for own in ours)
    if is_sure and len(ours) == len(names) and is_each_named:
        return True
    few, many = sorted((ours, known.descriptions.get(role, [])), key=len)
    is_sure &= len(few) == len(many)
    is_comparable = bool(few) and one.planned == other.planned
    return is_comparable and all(
        any(own.may_be(theirs) and (is_sure or own.marks & theirs.marks) for theirs in many)
        for own in few
    )


def _fills(account: Account, role: str) -> bool:
    return role in account.names or role in account.descriptions


def _fit(one: Account, other: Account, role: str) -> bool:
    """Whether neither has a name for the role, and one's words hold all of the other's."""
    if role in one.names or role in other.names:
        return False
    few, many = sorted((one.descriptions[role], other.descriptions[role]), key=len)
    return all(any(map(own.holds_or_is_in, many)) for own in few)
