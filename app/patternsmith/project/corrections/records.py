"""An event as the analyst saw it or left it. It needs no pattern and no parse to be read again."""

from hashlib import blake2b
from typing import Annotated, Literal, Protocol

from pydantic import Field

from patternsmith.patterns.pattern import Data

Offset = Annotated[int, Field(ge=0)]
Ruling = Literal["confirmed", "corrected", "added", "deleted"]


class Stretch(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def overlap(one: Stretch, other: Stretch) -> bool:
    return one.start < other.end and other.start < one.end


def gap(one: Stretch, other: Stretch) -> int:
    """The characters between them."""
    return max(one.start - other.end, other.start - one.end, 0)


def event_id(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


class Words(Data):
    """Characters of a document's text."""

    start: Offset
    end: Offset


class RoleWords(Words):
    role: str
    text: str = ""
    """For people to read. It is the offsets that count."""

    @property
    def place(self) -> tuple[str, int, int]:
        return self.role, self.start, self.end


class RecordedFiller(RoleWords):
    confidence: float = 1.0
    pattern: str = ""
    """What extracted it. It is empty for a filler that the analyst gave."""
    found_at: Words | None = None
    """The pronoun or short name that stands for it in the event's sentence."""
    shared: bool = False
    """Whether another event of the document has the same thing in this role."""


class Trigger(Words):
    pattern: str = ""


class RecordedTime(Data):
    """Typed words stand nowhere in the document, so their offsets are 0."""

    text: str
    value: str | None = None
    start: Offset = 0
    end: Offset = 0


class RecordedPlace(Data):
    text: str
    name: str
    region: str | None = None
    country: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    start: Offset = 0
    end: Offset = 0


class EventAnchor(Data):
    """Enough to find an event again, after it has gained or lost mentions."""

    id: str = Field(pattern="^[0-9a-f]{16}$")
    doc: str
    predicate: str
    triggers: list[Trigger] = []


class EventRecord(EventAnchor):
    fillers: list[RecordedFiller]
    when: RecordedTime | None = None
    where: RecordedPlace | None = None
    planned: bool = False
    alleged: bool = False
    beside: list[RoleWords] = []
    """The fillers that tell apart another event on the same trigger."""
    ruling: Ruling | None = None
    """None until the analyst has checked it. A deleted event keeps its fillers."""
    removed: list[RecordedFiller] = []
    """What the latest ruling took out of it, or out of a role."""
    origins: list[str] = []
    """The ids of the events that it was split from or joined with."""
    by: str = ""

    @property
    def stands(self) -> bool:
        """Whether it is a row of the table."""
        return self.ruling != "deleted" and bool(self.fillers)

    @property
    def start(self) -> int:
        """Where the document first states it."""
        places: list[Words] = [*(self.triggers or self.fillers or self.removed)]
        return places[0].start if places else 0

    def rules_on(self, shown: "EventRecord") -> bool:
        """Whether this ruling is about an event that was shown at some other time."""
        if shown.id in (self.id, *self.origins):
            return True
        if shown.ruling or (self.doc, self.predicate) != (shown.doc, shown.predicate):
            return False
        own = {filler.place for filler in self.fillers + self.removed}
        is_sibling = any(words.place in own for words in shown.beside)
        return not is_sibling and any(overlap(a, b) for a in self.triggers for b in shown.triggers)


class RoleChange(RoleWords):
    new_role: str


class EventEdits(Data):
    """What the analyst changes in an event. All that they leave alone is confirmed."""

    removed: list[RoleWords] = []
    reassigned: list[RoleChange] = []
    added: list[RoleWords] = Field(default=[], max_length=100)
    when: str | None = Field(default=None, max_length=200)
    """A date as it is typed. Unset leaves the date alone, and "" clears it."""
    where: str | None = Field(default=None, max_length=200)
    planned: bool | None = None
    alleged: bool | None = None
