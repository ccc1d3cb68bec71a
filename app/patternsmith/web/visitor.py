"""Who is signed in for the request that is being served, for every page's top bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from patternsmith.store.accounts import Account

current_account: ContextVar[Account | None] = ContextVar("account", default=None)


@contextmanager
def signed_in(account: Account | None) -> Iterator[None]:
    before = current_account.set(account)
    try:
        yield
    finally:
        current_account.reset(before)
