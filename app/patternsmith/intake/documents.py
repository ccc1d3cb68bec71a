"""What reading a user's files yields besides documents, and what the user may choose about it."""

from dataclasses import dataclass, field
from typing import Any

from patternsmith.errors import UserError
from patternsmith.intake.dates import DateOrder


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
    """Where a table holds what. None is "guess", and an empty name is "there is none"."""

    text: str | None = None
    id: str | None = None
    title: str | None = None
    date: str | None = None
    url: str | None = None
    publisher: str | None = None
    date_order: DateOrder | None = None
    left_out: bool = False
    layouts: dict[str, "Columns"] = field(default_factory=dict)
    """Choices that take the place of these in the tables of one layout, by the layout's key."""


GUESS = Columns()
COLUMN_KINDS = ("text", "id", "title", "date", "url", "publisher")


class ChoiceError(UserError):
    """A table cannot be read until the user sets `choice`, which names a field of Columns."""

    def __init__(self, message: str, choice: str) -> None:
        super().__init__(message)
        self.choice = choice

    def __reduce__(self) -> tuple[type["ChoiceError"], tuple[str, str]]:
        return ChoiceError, (str(self), self.choice)
