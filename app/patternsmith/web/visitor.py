"""Who is signed in for the request that is being served, for every page's top bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from patternsmith.store.accounts import Account, Role

current_account: ContextVar[Account | None] = ContextVar("account", default=None)


def may_act_as(role: Role) -> bool:
    """Whether a page should offer what needs this role. Where nobody signs in, it should."""
    account = current_account.get()
    return account is None or account.may_act_as(role)


@contextmanager
def signed_in(account: Account | None) -> Iterator[None]:
    before = current_account.set(account)
    try:
        yield
    finally:
        current_account.reset(before)
