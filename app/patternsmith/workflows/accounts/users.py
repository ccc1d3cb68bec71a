"""Add, change and remove accounts, and their API tokens."""

import logging

from sqlalchemy import Connection

from patternsmith.errors import UserError
from patternsmith.store import accounts, attempts
from patternsmith.store.accounts import Account, Credential, Kind, Role
from patternsmith.workflows.accounts.passwords import hash_password
from patternsmith.workflows.names import NotFoundError, not_found, tidy_name
from patternsmith.workflows.review.catching_up import SYSTEM
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

TOKEN_DAYS = 365


def has_accounts(workspace: Workspace) -> bool:
    with workspace.read() as db:
        return accounts.exist(db)


def list_accounts(workspace: Workspace) -> list[Account]:
    with workspace.read() as db:
        return accounts.every(db)


def find_account(workspace: Workspace, key: int | str) -> Account:
    """By id or by name."""
    with workspace.read() as db:
        if found := accounts.find(db, key if isinstance(key, int) else tidy_name(key, "user")):
            return found
        raise not_found("user", key, [account.name for account in accounts.every(db)])


def add_account(workspace: Workspace, name: str, role: Role, password: str) -> Account:
    name = tidy_name(name, "user")
    if name.casefold() == SYSTEM:
        raise UserError(f'"{name}" signs what the program does by itself. Choose another name.')
    password_hash = hash_password(password)
    with workspace.write() as db:
        account = accounts.create(db, name, role, password_hash)
    if account is None:
        raise UserError(f'There is already a user called "{name}". Choose another name.')
    logger.info("Added an account.", extra={"user": name, "role": role})
    return account


def set_role(workspace: Workspace, account: Account, role: Role) -> None:
    with workspace.write() as db:
        if role != "admin":
            _keep_an_admin(db, account)
        accounts.change(db, account, role=role)
    logger.info("Changed a role.", extra={"user": account.name, "role": role})


def set_password(workspace: Workspace, account: Account, password: str) -> None:
    """This also ends the account's sign-ins, and its wait after wrong passwords."""
    password_hash = hash_password(password)
    with workspace.write() as db:
        accounts.change(db, account, password_hash=password_hash)
        accounts.revoke(db, account_id=account.id, kind="cookie")
        attempts.forget(db, account.name)
    logger.info("Changed a password.", extra={"user": account.name})


def remove_account(workspace: Workspace, account: Account, *, even_last: bool = False) -> None:
    """Its decisions stay, under its name."""
    with workspace.write() as db:
        if not (even_last and accounts.every(db, lock=True) == [account]):
            _keep_an_admin(db, account)
        accounts.remove(db, account)
    logger.info("Removed an account.", extra={"user": account.name})


def _keep_an_admin(db: Connection, leaving: Account) -> None:
    admins = [account.id for account in accounts.every(db, lock=True) if account.role == "admin"]
    if admins == [leaving.id]:
        raise UserError(f'"{leaving.name}" is the only admin. Make another user an admin first.')


def add_token(workspace: Workspace, account: Account, label: str, days: int = TOKEN_DAYS) -> str:
    label = tidy_name(label, "token")
    with workspace.write() as db:
        secret = accounts.issue(db, account, "token", label, days * 24 * 60 * 60)
    logger.info("Added a token.", extra={"user": account.name, "label": label})
    return secret


def list_credentials(workspace: Workspace, kind: Kind, owner: Account | None) -> list[Credential]:
    with workspace.read() as db:
        return accounts.live_credentials(db, kind, owner)


def revoke_token(workspace: Workspace, token_id: int, owner: Account | None) -> None:
    """With an owner, only one of theirs."""
    theirs = {"account_id": owner.id} if owner else {}
    with workspace.write() as db:
        if not accounts.revoke(db, id=token_id, kind="token", **theirs):
            raise NotFoundError(f"There is no token number {token_id}.")


def revoke_all(workspace: Workspace, account: Account, kind: Kind) -> int:
    with workspace.write() as db:
        return accounts.revoke(db, account_id=account.id, kind=kind)
