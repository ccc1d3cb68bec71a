"""The fields of an event's controls. A row, the reading view, a card and a sample share them."""

from pydantic import ValidationError
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.documents import Document
from patternsmith.project.corrections.records import (
    EventEdits,
    EventRecord,
    RecordedTime,
    RoleChange,
    RoleWords,
    Words,
)
from patternsmith.web.parameters import text_in, texts_in
from patternsmith.workflows.corrections.completing import MAX_FILLER_CHARACTERS, locate

MAX_TYPED_CHARACTERS = 200


def read_record(form: FormData, name: str) -> EventRecord:
    """The event as the page showed it. Learning may have changed it in the table since."""
    try:
        return EventRecord.model_validate_json(text_in(form, name))
    except ValidationError as error:
        raise UserError("Nothing was saved: the form is damaged. Reload the page.") from error


def read_edits(form: FormData, event: EventRecord, document: Document) -> EventEdits:
    kept, removed, reassigned = texts_in(form, "keep"), [], []
    for number, filler in enumerate(event.fillers):
        words = filler.model_dump(include={"role", "start", "end"})
        if str(number) not in kept:
            removed.append(RoleWords(**words))
        elif (role := text_in(form, f"role-{number}") or filler.role) != filler.role:
            reassigned.append(RoleChange(**words, new_role=role))
    near = next((words.start for words in (*event.triggers, *event.fillers)), 0)
    return EventEdits(
        removed=removed,
        reassigned=reassigned,
        added=read_added(form, document, near),
        when=_if_changed(form, "when", _as_shown(event.when)),
        where=_if_changed(form, "where", event.where.name if event.where else ""),
        planned="planned" in form,
        alleged="alleged" in form,
    )


def read_new_event(form: FormData, document: Document) -> tuple[Words | None, EventEdits]:
    trigger = read_words(form, document, "trigger", 0)
    edits = EventEdits(
        added=read_added(form, document, trigger.start if trigger else 0),
        when=_if_changed(form, "when", ""),
        where=_if_changed(form, "where", ""),
        planned="planned" in form,
        alleged="alleged" in form,
    )
    return trigger, edits


def read_added(form: FormData, document: Document, near: int) -> list[RoleWords]:
    added = []
    for row in [name.removeprefix("as-") for name in form if name.startswith("as-")][:100]:
        if words := read_words(form, document, row, near):
            if not (role := text_in(form, f"as-{row}")):
                typed = text_in(form, f"words-{row}")
                raise UserError(f"Nothing was saved: choose a role for “{typed[:80]}”.")
            added.append(RoleWords(role=role, start=words.start, end=words.end))
            near = near or words.start
    return added


def read_words(form: FormData, document: Document, row: str, near: int) -> Words | None:
    """Words that were selected come with their place. Typed ones are looked for `near`."""
    typed, at = text_in(form, f"words-{row}"), text_in(form, f"at-{row}")
    if len(typed) > MAX_FILLER_CHARACTERS:
        raise UserError(
            f"Nothing was saved: a filler can have at most {MAX_FILLER_CHARACTERS} characters."
        )
    return locate(document, typed, int(at[:12]) if at.isdecimal() else near) if typed else None


def read_sides(form: FormData, event: EventRecord, side: str) -> list[Words]:
    """The fillers and triggers that a split is to put on this side."""
    parts: list[Words] = [*event.fillers, *event.triggers]
    return [
        Words(start=words.start, end=words.end)
        for number, words in enumerate(parts)
        if text_in(form, f"side-{number}") == side
    ]


def _as_shown(when: RecordedTime | None) -> str:
    return (when.value or when.text) if when else ""


def _if_changed(form: FormData, name: str, shown: str) -> str | None:
    typed = text_in(form, name)[:MAX_TYPED_CHARACTERS]
    return None if name not in form or typed.split() == shown.split() else typed
