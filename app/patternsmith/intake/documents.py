"""What reading a user's files yields besides documents."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Record:
    """One row of a table, or one JSON object."""

    fields: dict[str, Any]
    source: str


@dataclass(frozen=True)
class Problem:
    """Something that the import report must tell the user."""

    source: str
    message: str

    def __str__(self) -> str:
        return f"{self.source}: {self.message}"


@dataclass(frozen=True)
class Columns:
    """Where a table holds what. None is "guess"; an empty id or title is "there is none"."""

    text: str | None = None
    id: str | None = None
    title: str | None = None


GUESS = Columns()
