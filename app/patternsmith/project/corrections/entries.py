"""The log entries that correct the table of events, and that check it."""

from typing import Literal

from pydantic import Field

from patternsmith.patterns.pattern import Data
from patternsmith.project.corrections.records import EventAnchor, EventRecord, Words

Act = Literal["confirm", "correct", "delete", "add", "split", "join"]


class EventsRuled(Data):
    """Each event whole, as the analyst left it, in place of any earlier ruling with its id."""

    kind: Literal["event"] = "event"
    act: Act
    events: list[EventRecord] = Field(min_length=1)
    replaces: list[str] = []
    """The ids of events that were joined into these."""
    on_card: bool = False
    shown: list[Words] = []
    """The passages of its card. What the analyst left out of them is no filler."""
    note: str = ""


class IncidentsRuled(Data):
    """A join brings these events' incidents together. A split makes them one of their own."""

    kind: Literal["incident"] = "incident"
    act: Literal["join", "split"]
    events: list[EventAnchor] = Field(min_length=1)


class NamesJoined(Data):
    """Throughout the project, each of `others` is written as `name`."""

    kind: Literal["names"] = "names"
    name: str
    others: list[str]


class NameFreed(Data):
    kind: Literal["unname"] = "unname"
    name: str


class SampleDrawn(Data):
    """Rows as they stood, in random order, so that later learning cannot change what is judged."""

    kind: Literal["sample"] = "sample"
    rows: list[EventRecord]
    row_count: int
    """The unchecked rows that they were drawn from."""
    percentiles: list[float] = []
    """Those of the confidence of all their fillers."""
    documents: list[str]
    document_count: int
    """The likely documents with no event that they were drawn from."""


class DocumentChecked(Data):
    kind: Literal["missed"] = "missed"
    doc: str
    missed: bool
    """Whether it reports an event that the table lacked."""


class CutoffSet(Data):
    """Unchecked fillers that are less confident than `cutoff` are left out."""

    kind: Literal["cutoff"] = "cutoff"
    cutoff: float | None = Field(ge=0, le=1)
    target: float | None = Field(default=None, ge=0, le=1)
    """The precision that it was chosen for."""


# These change what is shown or counted, and teach the learner nothing.
Bookkeeping = IncidentsRuled | NamesJoined | NameFreed | SampleDrawn | DocumentChecked | CutoffSet
# What these say holds in the table with no new extraction.
CORRECTIONS = (EventsRuled, IncidentsRuled, NamesJoined, NameFreed, SampleDrawn, DocumentChecked)
