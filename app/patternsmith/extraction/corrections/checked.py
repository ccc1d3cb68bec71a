"""Events as a project gives them: with an id, and with what the analyst has said of them."""

from collections.abc import Container
from typing import Literal

from msgspec.structs import astuple

from patternsmith.extraction.events import Event, Filler
from patternsmith.project.corrections.records import event_id

Checked = Literal["confirmed", "corrected", "added"]


class CheckedFiller(Filler):
    name: str = ""
    """Its `text`, unless the analyst gave that another name for the whole project."""
    checked: bool = False


class CheckedEvent(Event):
    fillers: list[CheckedFiller]  # type: ignore[assignment]
    id: str = ""
    checked: Checked | None = None
    checked_by: str | None = None


def unchecked(event: Event, taken: Container[str] = ()) -> CheckedEvent:
    """Its id follows from its first trigger, so it lasts while its fillers change."""
    row = CheckedEvent(*astuple(event))
    row.fillers = [CheckedFiller(*astuple(filler), name=filler.text) for filler in event.fillers]  # type: ignore[misc]
    start = event.mentions[0].trigger.start if event.mentions else event.sentence_start
    row.id = free_id(event_id(event.doc, event.predicate, start), taken)
    return row


def free_id(wanted: str, taken: Container[str]) -> str:
    while wanted in taken:
        wanted = event_id(wanted)
    return wanted
