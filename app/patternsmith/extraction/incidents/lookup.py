"""Find the incidents that an account could belong to, by keys such as a name or a day and town."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from zlib import crc32

from patternsmith.extraction.incidents.accounts import Account

# A name such as a police force's is in many incidents. The latest of them are the ones to compare.
COMPARED_FOR_A_KEY = 20
PERIOD_DAYS, LEADING_KEYWORDS = 14, 5


class Lookup:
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


def fact_keys(account: Account) -> list[int]:
    """Any account that could agree with this one shares one of these."""
    return _numbered(account, _facts(account))


def news_keys(account: Account) -> list[int]:
    """Any account that could retell this one, or that this one could retell, shares one."""
    about = [*islice(account.keywords, LEADING_KEYWORDS), *account.marks] if account.sizes else []
    periods = _periods(account)
    return _numbered(account, (f"about {word} {period}" for word in about for period in periods))


def _facts(account: Account) -> Iterator[str]:
    yield from account.copies
    day = [f"on {account.date.first}"] if account.date and account.date.is_one_day else []
    town = [f"in {account.place.name}"] if account.place and account.place.is_town else []
    if day and town:
        yield day[0] + town[0]
    settings = day + town + _periods(account) or [""]
    for role, names in account.names.items():
        for name in names:
            yield from (f"{role} {key}" for key in name.exact_keys)
            yield from (f"{role} {key} {near}" for key in name.loose_keys for near in settings)


def _periods(account: Account) -> list[str]:
    """Two in a row, so that days within a period of each other share one."""
    period = account.published and account.published.first // PERIOD_DAYS
    return [f"period {period}", f"period {period + 1}"] if period else []


def _numbered(account: Account, keys: Iterable[str]) -> list[int]:
    """The numbers are the same in every process."""
    kind = crc32(repr(account.kind).encode())
    return sorted(crc32(key.encode(errors="replace"), kind) for key in keys)
