"""Where an account that names no party belongs among the incidents of the same news.

A big story retells its few occurrences many times: as "the suspect", as "four people so far", and
as "a 32-year-old woman" among eleven. Each of these would otherwise be a row of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

from patternsmith.extraction.incidents import timing
from patternsmith.extraction.incidents.accounts import Account
from patternsmith.extraction.incidents.bonds import Bond, bond_between
from patternsmith.extraction.incidents.news import SAME_NEWS, SURE_NEWS

# A story runs on for so many days after its last report.
RUNNING_DAYS = 14
# Sentences this alike tell of one thing, whatever their stories.
SAME_WORDING = 0.6
# A retelling's score is the closeness of the news, with a bonus for like sentences and for each
# sign. Two events of one document share all its keywords, so their closeness is fixed.
LEAST_SCORE = 0.38
MOST_FOR_WORDING, SIGN_WORTH, CLOSENESS_IN_ONE_DOCUMENT = 0.2, 0.12, 0.26
# By so much the score of the best named party must lead the next one's.
LEAST_LEAD = 0.04
# A smaller count may well come up twice in one week's news.
LEAST_TOTAL = 7
BIG_STORY = 3  # In documents.


class Retelling(NamedTuple):
    bond: Bond
    shared_marks: int
    score: float
    host: Account


def retelling_among(account: Account, incidents: Sequence[Account]) -> Retelling | None:
    possible = list(filter(None, (_retelling(account, host) for host in incidents)))
    found = [each for each in possible if each.score >= LEAST_SCORE]
    # A tally that the named parties do not add up to tells of somebody new.
    if sum(each.host.named_count for each in possible) < (account.size or 2):
        found = [e for e in found if e.bond is not Bond.TALLY or _points_at(account, e.host)]
    # "The Danish suspect" is nobody else, where the news has a Danish one.
    if any(not account.marks.isdisjoint(host.marks) for host in incidents if host.named_count):
        found = [each for each in found if each.shared_marks or not each.host.named_count]
    found.sort(key=lambda each: each[:3], reverse=True)
    return None if not found or (found[1:] and _is_guess(*found[:2])) else found[0]


def _points_at(account: Account, host: Account) -> bool:
    """As "three men, including Lee" does, or "the five men" with the date of its story's name."""
    is_same_date = account.date is not None and account.date == host.date
    is_known = account.telling.refers_back and account.shares_document(host) and is_same_date
    return is_known or any(map(account.telling.includes, host.names.values()))


def _is_guess(best: Retelling, second: Retelling) -> bool:
    """ "The suspect" is given no name where it fits two about as well."""
    is_between_names = best.bond is Bond.SAME and best.host.named_count and second.host.named_count
    is_close = best[:2] == second[:2] and best.score - second.score < LEAST_LEAD
    return bool(is_between_names) and is_close


def _retelling(account: Account, host: Account) -> Retelling | None:
    """None if anything sets them apart."""
    if account.planned > host.planned or not timing.came_out_within(RUNNING_DAYS, account, host):
        return None
    if not (news := account.closeness_to(host)) or not (bond := bond_between(account, host)):
        return None
    marks = account.marks
    shared_marks = len(marks & host.marks) + len(marks & host.telling.words)
    are_counted = min(account.size or 1, host.size or 1) > 1
    # Reports that are surely of one party may give it a borrowed town, or a day that is off.
    forgives = news >= SURE_NEWS and (bool(shared_marks) or are_counted)
    wording = account.telling.likeness_to(host.telling)
    if (
        _is_elsewhere(account, host, bond, forgives)
        or _is_at_another_time(account, host, bond, forgives)
        or (wording < SAME_WORDING and _is_another_affair(account, host, bool(shared_marks)))
        or (bond is not Bond.TALLY and _is_another_case(account, host, news))
    ):
        return None
    if account.documents.keys() == host.documents.keys():
        news = CLOSENESS_IN_ONE_DOCUMENT
    signs = _count_signs(account, host, bond, bool(shared_marks))
    score = news + min(wording / 2, MOST_FOR_WORDING) + SIGN_WORTH * signs
    return Retelling(bond, shared_marks, score, host)


def _count_signs(account: Account, host: Account, bond: Bond, is_marked: bool) -> int:
    """One each for a telling party, the same day and its own story, less one for an aside."""
    ours, theirs, is_same = account.telling, host.telling, bond is Bond.SAME
    is_as_many = is_same and (account.size or 0) > 1 and bool(host.size)
    is_same_day = is_same and timing.is_same_day(account, host)
    is_big_news = theirs.is_central or len(host.documents) > 1
    is_aside = not ours.is_central and not (is_big_news and (account.size or host.named_count))
    is_known = ours.refers_back and bool(account.size or host.named_count)
    is_at_home = is_known and account.shares_document(host) and len(host.documents) > 1
    return (is_marked or is_as_many or is_known) + is_same_day + is_at_home - is_aside


def _is_elsewhere(account: Account, host: Account, bond: Bond, forgives: bool) -> bool:
    """The parts of a total may be in several towns of one country."""
    ours, theirs = account.place, host.place
    if not (ours and theirs) or ours.may_be(theirs):
        return False
    if not ours.country or ours.country != theirs.country:
        return True
    is_stated = account.place_is_stated and host.place_is_stated
    # One count that several towns add up to is given now for one of them and now for another.
    is_one_total = account.size == host.size and (account.size or 0) >= LEAST_TOTAL
    return (
        bond is Bond.SAME and not is_one_total and (is_stated or (host.size == 1 and not forgives))
    )


def _is_another_affair(account: Account, host: Account, is_marked: bool) -> bool:
    """Whether one is long past, and the other is not, or has nothing to tie it to that."""
    if timing.is_old_news(account) == timing.is_old_news(host):
        return False
    recent = min(account, host, key=timing.is_old_news)
    return bool(recent.date) or recent.telling.opens_story or not (is_marked and host.named_count)


def _is_another_case(account: Account, host: Account, news: float) -> bool:
    """A big story has many words for its details, so a shared mark or its size outweighs them."""
    is_marked = news >= SAME_NEWS and not account.marks.isdisjoint(host.marks)
    return account.differs_in_detail(host) and not (is_marked or len(host.documents) >= BIG_STORY)


def _is_at_another_time(account: Account, host: Account, bond: Bond, forgives: bool) -> bool:
    if bond is Bond.TALLY:
        # Whatever its own date, it counts what had happened when it came out.
        return timing.is_reported_before(account, host, 1) or timing.is_later_news(account, host)
    gap = account.date.gap_to(host.date) if account.date and host.date else None
    if bond is Bond.PART:
        return (gap or 0) > timing.WEEK or timing.is_later_news(account, host)
    if gap is not None:
        # "This morning" is often quoted from the day before.
        is_quoted = account.telling.refers_back and account.date_is_relative and host.named_count
        return gap > bool(is_quoted)
    if account.shares_document(host):
        return False
    pairs, slack = ((host, account), (account, host)), timing.UPDATED_DAYS * forgives
    is_before = any(timing.is_reported_before(*pair, slack) for pair in pairs)
    return is_before or (not forgives and timing.is_later_news(account, host))
