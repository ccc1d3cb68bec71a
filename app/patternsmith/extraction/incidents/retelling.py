"""Where an account that names no party belongs among the incidents of the same news.

A big story retells its few occurrences many times: as "the suspect", as "four people so far", and
as "a 32-year-old woman" among eleven. Each of these would otherwise be a row of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

from patternsmith.extraction.incidents import timing
from patternsmith.extraction.incidents.accounts import Account
from patternsmith.extraction.incidents.bonds import Bond, bond_between

# A story runs on for so many days after its last report.
RUNNING_DAYS = 14
# Sentences this alike tell of one thing, whatever their stories.
SAME_WORDING = 0.6
# News this close may give a marked person, or a group, another town or a later day by mistake.
SURE_NEWS = 0.5
# Two events of one document share all its keywords, which says only this much.
OWN_NEWS = 0.26
# What is added to the closeness of the news, and what they must come to together.
MOST_FOR_WORDING, SIGN_WORTH, ENOUGH = 0.2, 0.12, 0.38
# By so much the best of two named parties must lead.
LEAST_LEAD = 0.04


class Retelling(NamedTuple):
    bond: Bond
    shared_marks: int
    likeness: float
    host: Account


def retelling_among(account: Account, incidents: Sequence[Account]) -> Retelling | None:
    possible = list(filter(None, (_retelling(account, host) for host in incidents)))
    found = [each for each in possible if each.likeness >= ENOUGH]
    # A tally that the named parties do not add up to tells of somebody new.
    named = sum(each.host.named_count for each in possible)
    if named < (account.size or 2):
        found = [e for e in found if e.bond is not Bond.TALLY or _looks_back_at(account, e.host)]
    found.sort(key=lambda each: each[:3], reverse=True)
    return None if not found or (found[1:] and _is_guess(*found[:2])) else found[0]


def _looks_back_at(account: Account, host: Account) -> bool:
    """As "the five men" does at the one whom its story has named, with the same date."""
    is_same_date = account.date is not None and account.date == host.date
    return account.refers_back and account.shares_document(host) and is_same_date


def _is_guess(best: Retelling, second: Retelling) -> bool:
    """ "The suspect" is given no name where it fits two about as well."""
    is_between_names = best.bond is Bond.SAME and best.host.named_count and second.host.named_count
    is_close = best[:2] == second[:2] and best.likeness - second.likeness < LEAST_LEAD
    return bool(is_between_names) and is_close


def _retelling(account: Account, host: Account) -> Retelling | None:
    """None if anything sets them apart."""
    if account.planned > host.planned or not timing.came_out_within(RUNNING_DAYS, account, host):
        return None
    if not (news := account.closeness_to(host)) or not (bond := bond_between(account, host)):
        return None
    marks = account.marks
    shared_marks = len(marks & host.marks) + len(marks & host.words)
    are_counted = min(account.size or 1, host.size or 1) > 1
    is_sure = news >= SURE_NEWS and (bool(shared_marks) or are_counted)
    if _is_elsewhere(account, host, is_sure) or _is_at_another_time(account, host, bond, is_sure):
        return None
    wording = account.wording_like(host)
    if wording < SAME_WORDING and _is_another_affair(account, host, bool(shared_marks)):
        return None
    likeness = OWN_NEWS if account.documents.keys() == host.documents.keys() else news
    likeness += SIGN_WORTH * _signs(account, host, bond, bool(shared_marks))
    likeness += (
        -SIGN_WORTH if _tells_of_other_things(account, host) else min(wording / 2, MOST_FOR_WORDING)
    )
    return Retelling(bond, shared_marks, likeness, host)


def _signs(account: Account, host: Account, bond: Bond, is_marked: bool) -> int:
    """Those that speak for one occurrence, less one if both stories only mention it in passing."""
    is_same = bond is Bond.SAME
    is_as_many = is_same and (account.size or 0) > 1 and bool(host.size)
    is_same_day = is_same and timing.is_same_day(account, host)
    is_aside = not (account.is_central or host.is_central or len(host.documents) > 1)
    return (is_marked or is_as_many or account.refers_back) + is_same_day - is_aside


def _tells_of_other_things(account: Account, host: Account) -> bool:
    """Whether the host has none of its words for a detail, or for a group with no number."""
    details = (account.descriptions.keys() & host.descriptions.keys()) - account.sizes.keys()
    groups = (role for role, size in account.sizes.items() if not (size or account.is_plain(role)))
    known = host.words.union(host.topic)
    return any(known.isdisjoint(account.words_for(role)) for role in (*details, *groups))


def _is_elsewhere(account: Account, host: Account, is_sure: bool) -> bool:
    """Several people may be in several towns of one country."""
    ours, theirs = account.place, host.place
    if not (ours and theirs) or ours.may_be(theirs):
        return False
    is_one_person = account.size == 1 == host.size
    return (is_one_person and not is_sure) or not ours.country or ours.country != theirs.country


def _is_another_affair(account: Account, host: Account, is_marked: bool) -> bool:
    """Whether one is long past, and the other is not, or has nothing to tie it to that."""
    if timing.is_old_news(account) == timing.is_old_news(host):
        return False
    recent = min(account, host, key=timing.is_old_news)
    return bool(recent.date) or recent.opens_story or not is_marked


def _is_at_another_time(account: Account, host: Account, bond: Bond, is_sure: bool) -> bool:
    if bond is Bond.TALLY:
        # Whatever its own date, it counts what had happened when it came out.
        return timing.is_reported_before(account, host, 1) or timing.is_later_news(account, host)
    gap = account.date.gap_to(host.date) if account.date and host.date else None
    if bond is Bond.PART:
        return (gap or 0) > timing.WEEK or timing.is_later_news(account, host)
    if gap is not None:
        # "This morning" is often quoted from the day before.
        return gap > bool(account.refers_back and account.date_is_relative and host.named_count)
    pairs, slack = ((host, account), (account, host)), timing.UPDATED_DAYS * is_sure
    is_before = any(timing.is_reported_before(*pair, slack) for pair in pairs)
    return is_before or (not is_sure and timing.is_later_news(account, host))
