"""Whether the dates of two accounts, and of their reports, allow them to be of one occurrence."""

from patternsmith.extraction.incidents.accounts import Account

WEEK = 7
# A running story is rewritten for so many days under its first date of publication.
UPDATED_DAYS = 3
# What a story opens with after so many days of silence is a new occurrence.
FRESH_DAYS = 2
# A report with no date is taken for news of another occurrence after this many days of silence.
LONGEST_SILENCE = 30
# Looking back at one occurrence, reports may give the day of its announcement or of its sequel.
RETOLD_WITHIN_DAYS = 14


def may_be_one_time(one: Account, other: Account) -> bool:
    if one.date and other.date:
        return not one.date.gap_to(other.date)
    dated, undated = (one, other) if one.date else (other, one)
    if not undated.published:
        return True
    # A day is allowed for time zones.
    if is_reported_before(undated, dated, slack=1):
        return False
    known = [days.gap_to(undated.published) for days in (dated.date, dated.published) if days]
    return min(known, default=0) <= LONGEST_SILENCE


def is_reported_before(one: Account, other: Account, slack: int = 0) -> bool:
    """Whether one was reported as done before the other's date, and so is another occurrence."""
    if one.planned or not (one.published and other.date):
        return False
    return other.date.first > one.published.first + slack


def may_be_misdated(one: Account, other: Account) -> bool:
    """A day that was worked out from "Friday" or "last night" is often a little off."""
    if not (one.date and other.date and one.date.is_one_day and other.date.is_one_day):
        return False
    if one.shares_document(other) or not (one.date_is_relative or other.date_is_relative):
        return False
    return one.date.gap_to(other.date) <= (WEEK if came_out_within(1, one, other) else 1)


def may_be_retold(one: Account, other: Account) -> bool:
    """Both came out after both days, so each would have told of two occurrences."""
    if not (one.date and other.date and one.published and other.published):
        return False
    first_report = min(one.published.first, other.published.first)
    is_past = max(one.date.first, other.date.first) <= first_report + 1
    return is_past and one.date.gap_to(other.date) <= RETOLD_WITHIN_DAYS


def may_be_plan_for(plan: Account, done: Account) -> bool:
    """A plan is often dated by the day on which it was made."""
    is_earlier = plan.date and done.date and plan.date.first <= done.date.last
    return plan.planned and bool(is_earlier) and came_out_within(LONGEST_SILENCE, plan, done)


def came_out_within(days: int, one: Account, other: Account) -> bool:
    ours, theirs = one.published, other.published
    return bool(ours and theirs and ours.gap_to(theirs) <= days)


def is_same_day(one: Account, other: Account) -> bool:
    return bool(one.date and one.date.is_one_day and one.date == other.date)


def is_later_news(one: Account, other: Account) -> bool:
    """Whether one happened, or made the news, only after all of the other's reports."""
    if not (one.published and other.published):
        return False
    if one.date:
        return one.date.first > other.published.last
    is_news = one.telling.opens_story and not one.telling.refers_back
    return is_news and one.published.first > other.published.last + FRESH_DAYS


def is_old_news(account: Account) -> bool:
    if account.date and account.published:
        return account.date.gap_to(account.published) > LONGEST_SILENCE
    return account.telling.looks_back
