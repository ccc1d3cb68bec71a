"""Accounts, and the credentials that stand for them: sign-in cookies and API tokens.

Of a credential only a digest is kept, so a copy of the database lets nobody in.
"""

import hashlib
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, get_args

from sqlalchemy import (
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from patternsmith.store.database import upsert
from patternsmith.store.tables import metadata

Role = Literal["viewer", "analyst", "admin"]
Kind = Literal["cookie", "token"]

ROLES: tuple[Role, ...] = get_args(Role)

accounts = Table(
    "accounts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
    sqlite_autoincrement=True,
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("account_id", ForeignKey("accounts.id", ondelete="CASCADE"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("made_at", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

_ACCOUNTS = select(*accounts.c["id", "name", "role"])


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    role: Role

    def may_act_as(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


@dataclass(frozen=True)
class Credential:
    id: int
    owner: str
    label: str
    made: datetime
    expires: datetime


def create(db: Connection, name: str, role: Role, password_hash: str) -> Account | None:
    """None if the name is taken."""
    new = upsert(db, accounts).values(
        name=name, folded_name=name.casefold(), role=role, password_hash=password_hash
    )
    row = db.execute(new.on_conflict_do_nothing().returning(accounts.c.id)).first()
    return Account(row.id, name, role) if row else None


def find(db: Connection, key: int | str) -> Account | None:
    """By id, or by name in any case."""
    wanted = {"id": key} if isinstance(key, int) else {"folded_name": key.casefold()}
    row = db.execute(_ACCOUNTS.filter_by(**wanted)).first()
    return Account(*row) if row else None


def every(db: Connection, *, lock: bool = False) -> list[Account]:
    query = _ACCOUNTS.order_by(accounts.c.folded_name)
    return [Account(*row) for row in db.execute(query.with_for_update() if lock else query)]


def exist(db: Connection) -> bool:
    return db.scalar(select(accounts.c.id).limit(1)) is not None


def password_hash_of(db: Connection, account: Account, *, lock: bool = False) -> str | None:
    query = select(accounts.c.password_hash).filter_by(id=account.id)
    found: str | None = db.scalar(query.with_for_update() if lock else query)
    return found


def change(db: Connection, account: Account, **values: str) -> None:
    db.execute(update(accounts).filter_by(id=account.id).values(**values))


def remove(db: Connection, account: Account) -> None:
    db.execute(delete(accounts).filter_by(id=account.id))


def issue(db: Connection, account: Account, kind: Kind, label: str, seconds: float) -> str:
    """A new credential's secret, which cannot be read back."""
    secret, now = f"ps_{secrets.token_urlsafe(32)}", time.time()
    db.execute(
        delete(credentials).filter_by(account_id=account.id).where(credentials.c.expires_at < now)
    )
    row = {"account_id": account.id, "kind": kind, "label": label, "digest": _digest(secret)}
    db.execute(insert(credentials).values(**row, made_at=now, expires_at=now + seconds))
    return secret


def holder_of(db: Connection, kind: Kind, secret: str) -> Account | None:
    query = _ACCOUNTS.join(credentials).filter_by(kind=kind, digest=_digest(secret))
    row = db.execute(query.where(credentials.c.expires_at > time.time())).first()
    return Account(*row) if row else None


def live_credentials(db: Connection, kind: Kind, owner: Account | None) -> list[Credential]:
    query = (
        select(credentials, accounts.c.name)
        .join(accounts)
        .where(credentials.c.kind == kind, credentials.c.expires_at > time.time())
        .order_by(credentials.c.id)
    )
    return [
        Credential(row.id, row.name, row.label, _moment(row.made_at), _moment(row.expires_at))
        for row in db.execute(query.where(accounts.c.id == owner.id) if owner else query)
    ]


def revoke(db: Connection, **matching: int | str) -> int:
    """Delete the credentials that have these values, and count them."""
    return db.execute(delete(credentials).filter_by(**matching)).rowcount


def revoke_secret(db: Connection, secret: str) -> None:
    revoke(db, digest=_digest(secret))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
