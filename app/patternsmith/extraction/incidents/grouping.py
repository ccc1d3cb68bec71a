"""Group events by the occurrence that they report, without comparing every pair.

Each event is compared only with the groups that share a key with it, such as a name or a day and
town. The fullest accounts go first, so that a vague one meets all its rivals at once.
"""

from bisect import insort
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from patternsmith.extraction.events import Event
from patternsmith.extraction.incidents.accounts import Account
from patternsmith.extraction.incidents.agreement import agreement
from patternsmith.extraction.incidents.bonds import Bond
from patternsmith.extraction.incidents.fillers import PartyRoles, party_roles_of
from patternsmith.extraction.incidents.lookup import Lookup, fact_keys, news_keys
from patternsmith.extraction.incidents.names import Likeness
from patternsmith.extraction.incidents.news import RELATED, KeywordWeigher
from patternsmith.extraction.incidents.retelling import retelling_among
from patternsmith.patterns.scenario import Definitions

# Several with no number take their turn after any counted group, and before one person.
UNCOUNTED = 1.5


class Group(NamedTuple):
    places: list[int]
    """Those of its events among all that were given, in order."""
    keys: set[int]


class Grouper:
    def __init__(
        self,
        definitions: Definitions,
        events: Sequence[Event],
        stories: Mapping[str, str] | None = None,
    ) -> None:
        """`events` are all that there are, though only some may be grouped at a time.

        `stories` gives the documents that are copies of one another the same value.
        """
        self._weigher = KeywordWeigher(events)
        self._counts = Counter((event.doc, event.predicate) for event in events)
        self._parties, self._stories = party_roles_of(definitions), stories or {}

    def keys(self, event: Event) -> list[int]:
        """Events that could be grouped share one of these. They are the same in every process."""
        account = self._account(event)
        return fact_keys(account) + news_keys(account)

    def groups(
        self, events: Sequence[Event], pause: Callable[[], None] = lambda: None
    ) -> list[Group]:
        """In the order of their first events. `pause` is called before each event."""
        accounts = list(map(self._account, events))
        groups: dict[Account, Group] = {}
        lookup = Lookup()
        for place in sorted(range(len(events)), key=lambda place: _turn(accounts[place])):
            pause()
            account = accounts[place]
            facts, news = fact_keys(account), news_keys(account)
            host = _agreeing(account, lookup.under(facts, account))
            if host:
                host.take_in(account)
            elif not account.named_count:
                host = _retold(account, lookup.under(news, account))
            group = groups.setdefault(host or account, Group([], set()))
            insort(group.places, place)
            group.keys.update(facts, news)
            lookup.add(host or account, facts + news)
        _join_grown(groups, lookup, pause)
        return sorted(groups.values(), key=lambda group: group.places[0])

    def _account(self, event: Event) -> Account:
        parties = self._parties.get(event.predicate, PartyRoles())
        keywords, story = self._weigher.of(event), self._stories.get(event.doc)
        stands_alone = self._counts[event.doc, event.predicate] == 1
        return Account.of(event, parties, keywords, story, stands_alone)


def _join_grown(groups: dict[Account, Group], lookup: Lookup, pause: Callable[[], None]) -> None:
    """Once all have been placed, a group with no name may have enough in common with an older."""
    older: set[Account] = set()
    for account in list(groups):
        pause()
        rivals = [] if account.named_count else lookup.under(news_keys(account), account)
        if host := _retold(account, [rival for rival in rivals if rival in older]):
            own, theirs = groups.pop(account), groups[host]
            groups[host] = Group(sorted(theirs.places + own.places), theirs.keys | own.keys)
        else:
            older.add(account)


def _turn(account: Account) -> tuple[float, ...]:
    """Names go before descriptions, and a total before its parts."""
    people = [name for names in account.names.values() for name in names if name.is_person]
    has_only_surnames = bool(people) and not any(name.words[1:] for name in people)
    has_day = bool(account.date and account.date.is_one_day)
    days = account.date or account.published
    return (
        not people,
        account.planned,
        0 if people else -(account.size or UNCOUNTED),
        not (people or account.marks),
        account.telling.refers_back,
        has_only_surnames,
        not has_day,
        -len(people),
        not account.place,
        days.first if days else 0,
    )


def _agreeing(account: Account, rivals: list[Account]) -> Account | None:
    """The one group that agrees best. It does not guess between parties that are named apart."""
    agreeing = {rival: found for rival in rivals if (found := agreement(account, rival))}
    best = max(agreeing.values(), default=None)
    equals = [rival for rival, found in agreeing.items() if found == best]
    if best is None or len(equals) == 1:
        return next(iter(equals), None)
    is_sure = best.names is Likeness.SAME or best.copied
    # A short name is that of whoever its own document names in full.
    at_home = [rival for rival in equals if best.names and rival.shares_document(account)]
    if not is_sure and len(at_home) == 1:
        return at_home[0]
    alike = [r for r in equals if best.names is Likeness.SAME or r.names == account.names]
    nearest = max(alike, key=account.closeness_to, default=None)
    if nearest and account.closeness_to(nearest) >= RELATED:
        return nearest
    # Reports of the same people that fit several dates or places equally at least go together.
    as_vague = (r for r in equals if (r.date, r.place) == (account.date, account.place))
    return next((rival for rival in as_vague if is_sure and rival.names == account.names), None)


def _retold(account: Account, rivals: list[Account]) -> Account | None:
    """The group that it retells, which has then taken it in."""
    if not (found := retelling_among(account, rivals)):
        return None
    (found.host.take_in if found.bond is Bond.SAME else found.host.take_source)(account)
    return found.host
