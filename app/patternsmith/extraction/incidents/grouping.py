"""Group events by the occurrence that they report, without comparing every pair.

Each event is compared only with the groups that share a key with it, such as a name or a day and
town. The fullest accounts go first, so that a vague one meets all its rivals at once.
"""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from patternsmith.extraction.events import Event
from patternsmith.extraction.incidents.accounts import Account, Parties, parties_of
from patternsmith.extraction.incidents.agreement import RELATED_KEYWORDS, agreement, shared_keywords
from patternsmith.extraction.incidents.names import Likeness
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
        events: Iterable[Event],
        stories: Mapping[str, str] | None = None,
    ) -> None:
        """`events` are all that there are, though only some may be grouped at a time.

        `stories` gives the documents that are copies of one another the same value.
        """
        self._counts = Counter((event.doc, event.predicate) for event in events)
        self._parties, self._stories = parties_of(definitions), stories or {}

    def keys(self, event: Event) -> list[int]:
        """Events that could be grouped share one of these. They are the same in every process."""
        return _keys(self._account(event))

    def groups(
        self, events: Sequence[Event], pause: Callable[[], None] = lambda: None
    ) -> list[Group]:
        """In the order of their first events. `pause` is called before each event."""
        accounts = list(map(self._account, events))
        groups: dict[Account, Group] = {}
        by_key: defaultdict[int, dict[Account, None]] = defaultdict(dict)
        for place in sorted(range(len(events)), key=lambda place: _turn(accounts[place])):
            pause()
            account, keys = accounts[place], _keys(accounts[place])
            rivals = {rival: None for key in keys for rival in by_key[key]}
            if host := _host(account, [rival for rival in rivals if rival.kind == account.kind]):
                host.take_in(account)
            group = groups.setdefault(host or account, Group([], set()))
            insort(group.places, place)
            group.keys.update(keys)
            for key in keys:
                by_key[key][host or account] = None
                if len(by_key[key]) > COMPARED_FOR_A_KEY:
                    del by_key[key][next(iter(by_key[key]))]
        return sorted(groups.values(), key=lambda group: group.places[0])

    def _account(self, event: Event) -> Account:
        parties = self._parties.get(event.predicate, Parties())
        account = Account.of(event, parties, self._stories.get(event.doc))
        account.stands_alone = self._counts[event.doc, event.predicate] == 1
        return account


def _keys(account: Account) -> list[int]:
    kind = crc32(repr(account.kind).encode())
    return [crc32(key.encode(errors="replace"), kind) for key in sorted(account.keys())]


def _turn(account: Account) -> tuple[bool, bool, bool, bool, int, bool, int]:
    names = [name for names in account.names.values() for name in names]
    people = [name for name in names if name.is_person]
    has_only_surnames = bool(people) and not any(name.words[1:] for name in people)
    has_day = bool(account.date and account.date.is_one_day)
    days = account.date or account.published
    return (
        account.refers_back,
        not people,
        has_only_surnames,
        not has_day,
        -len(people),
        not account.place,
        days.first if days else 0,
    )


def _host(account: Account, rivals: list[Account]) -> Account | None:
    """The one group that agrees best. It does not guess between parties that are named apart."""
    # "The suspect" can be given a name only where the news has one to give.
    if not account.names_anybody:
        named = [r for r in rivals if r.names_anybody and _is_related(account, r)]
        rivals = [r for r in rivals if not named[1:] or r not in named or r.describes_anybody]
    agreeing = {rival: found for rival in rivals if (found := agreement(account, rival))}
    best = max(agreeing.values(), default=None)
    equals = [rival for rival, found in agreeing.items() if found == best]
    if best is None or len(equals) == 1:
        return next(iter(equals), None)
    is_sure = best.names is Likeness.SAME or best.copied
    # A short name is that of whoever its own document names in full.
    at_home = [rival for rival in equals if best.names and rival.documents & account.documents]
    if not is_sure and len(at_home) == 1:
        return at_home[0]
    alike = [r for r in equals if best.names is Likeness.SAME or r.names == account.names]
    nearest = max(alike, key=partial(shared_keywords, account), default=None)
    if nearest and _is_related(account, nearest):
        return nearest
    # Reports of the same people that fit several dates or places equally at least go together.
    as_vague = (r for r in equals if (r.date, r.place) == (account.date, account.place))
    return next((rival for rival in as_vague if is_sure and rival.names == account.names), None)


def _is_related(one: Account, other: Account) -> bool:
    return shared_keywords(one, other) > RELATED_KEYWORDS
