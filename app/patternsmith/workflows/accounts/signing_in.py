"""Exchange a password for a cookie, and tell whose a cookie or a token is."""

import logging
import math

from patternsmith.errors import UserError
from patternsmith.store import accounts, attempts
from patternsmith.store.accounts import Account, Kind
from patternsmith.workflows.accounts.passwords import is_right
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.wording import counted
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)


class WrongPasswordError(UserError):
    def __init__(self) -> None:
        super().__init__("The name or the password is wrong.")


class ThrottledError(UserError):
    def __init__(self, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        wait = counted(math.ceil(seconds / 60), "minute")
        super().__init__(f"There have been too many wrong passwords. Try again in {wait}.")


def sign_in(workspace: Workspace, name: str, password: str, address: str) -> str:
    """The secret for a new cookie."""
    account, password_hash = check_password(workspace, name, password, address)
    with workspace.write() as db:
        # A password that was changed while it was being checked must not let anyone in.
        if accounts.password_hash_of(db, account, lock=True) != password_hash:
            raise WrongPasswordError
        seconds = workspace.config.sign_in_hours * 60 * 60
        secret = accounts.issue(db, account, "cookie", address, seconds)
    logger.info("Signed in.", extra={"user": account.name, "address": address})
    return secret


def check_password(
    workspace: Workspace, name: str, password: str, address: str
) -> tuple[Account, str]:
    """The account and its hash. An attempt is counted first, so parallel ones gain nothing."""
    name = tidy_name(name, "user")
    with workspace.write() as db:
        if wait := attempts.count(db, name, address):
            raise ThrottledError(wait)
        account = accounts.find(db, name)
        password_hash = accounts.password_hash_of(db, account) if account else None
    if not (is_right(password, password_hash) and account and password_hash):
        # A name that has no account may be a password typed in the wrong field.
        user = account.name if account else "unknown"
        logger.warning("Refused a password.", extra={"user": user, "address": address})
        raise WrongPasswordError
    with workspace.write() as db:
        attempts.take_back(db, name, address)
    with workspace.write() as db:
        attempts.forget_lapsed(db)
    return account, password_hash


def sign_out(workspace: Workspace, secret: str) -> None:
    with workspace.write() as db:
        accounts.revoke_secret(db, secret)


def holder_of(workspace: Workspace, kind: Kind, secret: str) -> Account | None:
    with workspace.read() as db:
        return accounts.holder_of(db, kind, secret)
