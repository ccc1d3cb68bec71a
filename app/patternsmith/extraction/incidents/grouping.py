"""Group events by the occurrence that they report, without comparing every pair.

Each event is compared only with the groups that share a key with it, such as a name or a day and
town. The fullest accounts go first, so that a vague one meets all its rivals at once.
"""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from patternsmith.extraction.events import Event
from patternsmith.extraction.incidents.accounts import Account, Parties, parties_of
from patternsmith.extraction.incidents.agreement import agreement
from patternsmith.extraction.incidents.bonds import Bond
from patternsmith.extraction.incidents.names import Likeness
from patternsmith.extraction.incidents.retelling import retelling_among
from patternsmith.extraction.incidents.topics import RELATED, Topics
from patternsmith.patterns.scenario import Definitions

# A name such as a police force's is in many groups. The latest of them are the ones to compare.
COMPARED_FOR_A_KEY = 20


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
        self._topics = Topics(events)
        self._counts = Counter((event.doc, event.predicate) for event in events)
        self._parties, self._stories = parties_of(definitions), stories or {}

    def keys(self, event: Event) -> list[int]:
        """Events that could be grouped share one of these. They are the same in every process."""
        account = self._account(event)
        return _numbered(account, [*account.keys(), *account.news_keys()])

    def groups(
        self, events: Sequence[Event], pause: Callable[[], None] = lambda: None
    ) -> list[Group]:
        """In the order of their first events. `pause` is called before each event."""
        accounts = list(map(self._account, events))
        groups: dict[Account, Group] = {}
        filed = _Files()
        for place in sorted(range(len(events)), key=lambda place: _turn(accounts[place])):
            pause()
            account = accounts[place]
            keys, news_keys = (_numbered(account, k) for k in (account.keys(), account.news_keys()))
            host = _agreeing(account, filed.under(keys, account))
            if host:
                host.take_in(account)
            elif not account.named_count:
                host = _retold(account, filed.under(news_keys, account))
            group = groups.setdefault(host or account, Group([], set()))
            insort(group.places, place)
            group.keys.update(keys, news_keys)
            filed.add(host or account, keys + news_keys)
        return sorted(groups.values(), key=lambda group: group.places[0])

    def _account(self, event: Event) -> Account:
        parties = self._parties.get(event.predicate, Parties())
        account = Account.of(event, parties, self._topics.of(event), self._stories.get(event.doc))
        account.stands_alone = self._counts[event.doc, event.predicate] == 1
        return account


class _Files:
    """The latest incidents under each key."""

    def __init__(self) -> None:
        self._by_key: defaultdict[int, dict[Account, None]] = defaultdict(dict)

    def under(self, keys: list[int], like: Account) -> list[Account]:
        found = {incident: None for key in keys for incident in self._by_key.get(key, ())}
        return [incident for incident in found if incident.kind == like.kind]

    def add(self, incident: Account, keys: list[int]) -> None:
        for held in map(self._by_key.__getitem__, keys):
            held[incident] = None
            if len(held) > COMPARED_FOR_A_KEY:
                del held[next(iter(held))]


def _numbered(account: Account, keys: Iterable[str]) -> list[int]:
    kind = crc32(repr(account.kind).encode())
    return sorted(crc32(key.encode(errors="replace"), kind) for key in keys)


def _turn(account: Account) -> tuple[float, ...]:
    """Names go before descriptions, and a total before its parts."""
    people = [name for names in account.names.values() for name in names if name.is_person]
    has_only_surnames = bool(people) and not any(name.words[1:] for name in people)
    has_day = bool(account.date and account.date.is_one_day)
    days = account.date or account.published
    return (
        not people,
        account.planned,
        0 if people else -(account.size or 1.5),
        not (people or account.marks),
        account.refers_back,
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
