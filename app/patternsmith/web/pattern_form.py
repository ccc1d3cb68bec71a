"""The pattern editor's fields as a Draft."""

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.base import Tier
from patternsmith.patterns.frames import NAME_WITHIN, PartOfSpeech
from patternsmith.patterns.pattern import CORE_SLOTS, Pattern
from patternsmith.patterns.wording import slot_in_words
from patternsmith.web.failures import FieldError, beside
from patternsmith.web.parameters import text_in
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.drafts import Draft, SlotDraft
from patternsmith.workflows.projects.typed import Typing, as_typed

MAX_ROWS = 20
MAX_NOTE_CHARACTERS = 2000
_PREPOSITIONS = (
    "about after against as at before between by during for from in into near of on over to with"
)
SLOT_CHOICES = ["subj", "obj", *_PREPOSITIONS.split(), *CORE_SLOTS[:4], "obj" + NAME_WITHIN]

_TIER: TypeAdapter[Tier | None] = TypeAdapter(Tier | None)


def pattern_from(text: str) -> Pattern:
    """A pattern as links carry it."""
    try:
        return Pattern.model_validate_json(text)
    except ValidationError as error:
        raise UserError("That link does not hold a pattern. Go back and try it again.") from error


def read_draft(form: FormData, typing: Typing) -> Draft:
    original = pattern_from(text_in(form, "original"))
    pos: PartOfSpeech = "noun" if text_in(form, "pos") == "noun" else "verb"
    with beside("trigger"):
        trigger = _trigger(text_in(form, "trigger"), pos, original, typing)
    with beside("slots"):
        slots = _slots(form, typing)
    forms = original.model_dump(include={"infinitive", "governor"})
    forms["voice"] = text_in(form, "voice") or None
    required = {slot.name: slot.must for slot in slots if slot.must}
    try:
        fields = {pos: trigger, "slots": required} | (forms if pos == "verb" else {})
        pattern, tier = (
            Pattern.model_validate(fields),
            _TIER.validate_python(form.get("tier") or None),
        )
        Pattern.on(pos, trigger, {slot.name: "*" for slot in slots})
    except ValidationError as error:
        raise FieldError("slots", f"That is no pattern: {error.errors()[0]['msg']}.") from error
    if len(note := text_in(form, "note")) > MAX_NOTE_CHARACTERS:
        raise FieldError("note", f"A note can have at most {MAX_NOTE_CHARACTERS:,} characters.")
    origin = text_in(form, "origin")
    return Draft(
        pattern,
        slots,
        text_in(form, "predicate"),
        "seed" if origin == "seed" else "written",
        tier,
        note,
        text_in(form, "replaces"),
    )


def _trigger(text: str, pos: PartOfSpeech, original: Pattern, typing: Typing) -> str:
    if text == as_typed(original.trigger, quoted=False) and pos == original.pos:
        return original.trigger
    if trigger := typing.constraint(text, pos, trigger=True):
        return trigger
    raise UserError(f"Type the {pos} that states the event.")


def _slots(form: FormData, typing: Typing) -> list[SlotDraft]:
    slots: dict[str, SlotDraft] = {}
    for row in range(MAX_ROWS):
        name, must, role, usual = (
            text_in(form, f"{f}-{row}") for f in ("slot", "must", "role", "usual")
        )
        if f"use-{row}" not in form or not (name or must or role):
            continue
        if not name:
            raise UserError(f'Choose the place in the sentence for "{role or must}".')
        if name in slots:
            raise UserError(f"The {slot_in_words(name)} is listed twice. Empty one of its rows.")
        role = role and tidy_name(role, "role")
        slots[name] = SlotDraft(name, typing.constraint(must), role, usual[:100])
    return list(slots.values())
