"""The pattern editor's fields as a Draft."""

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.base import Tier
from patternsmith.patterns.frames import NAME_WITHIN, PartOfSpeech
from patternsmith.patterns.pattern import CORE_SLOTS, Pattern
from patternsmith.patterns.wording import slot_in_words
from patternsmith.project.state import ProjectState
from patternsmith.web.failures import NOT_FROM_THE_PAGE, beside
from patternsmith.web.parameters import kind_in, note_in, text_in
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.drafts import Draft, EventDraft, SlotDraft
from patternsmith.workflows.projects.typed import Typing, as_typed, items_of

MAX_ROWS = 20
MAX_EVENTS = 8
_PREPOSITIONS = (
    "about after against as at before between by during for from in into near of on over to with"
)
SLOT_CHOICES = ["subj", "obj", *_PREPOSITIONS.split(), *CORE_SLOTS[:4], "obj" + NAME_WITHIN]

# The fields of the first event have plain names, and those of further ones a prefix.
_EVENT_PREFIXES = ["", *(f"also-{number}-" for number in range(1, MAX_EVENTS))]
_TIER: TypeAdapter[Tier | None] = TypeAdapter(Tier | None)


def pattern_from(text: str) -> Pattern:
    """A pattern as links carry it."""
    try:
        return Pattern.model_validate_json(text)
    except ValidationError as error:
        raise UserError("That link does not hold a pattern. Go back and try it again.") from error


def read_draft(form: FormData, typing: Typing, state: ProjectState) -> Draft:
    original = pattern_from(text_in(form, "original"))
    pos: PartOfSpeech = "noun" if text_in(form, "pos") == "noun" else "verb"
    with beside("trigger"):
        trigger = _trigger(text_in(form, "trigger"), pos, original, typing)
    with beside("slots"):
        slots = _slots(form, typing)
        events = _events(form, slots, state)
    forms = original.model_dump(include={"infinitive", "governor"})
    forms["voice"] = text_in(form, "voice") or None
    required = {slot.name: slot.must for slot in slots.values() if slot.must}
    try:
        fields = {pos: trigger, "slots": required} | (forms if pos == "verb" else {})
        pattern, tier = (
            Pattern.model_validate(fields),
            _TIER.validate_python(form.get("tier") or None),
        )
        Pattern.on(pos, trigger, {slot.name: "*" for slot in slots.values()})
    except ValidationError as error:
        raise UserError(NOT_FROM_THE_PAGE) from error
    origin = text_in(form, "origin")
    return Draft(
        pattern,
        list(slots.values()),
        events,
        kind_in(form),
        "seed" if origin == "seed" else "written",
        tier,
        note_in(form),
        text_in(form, "replaces"),
    )


def _trigger(text: str, pos: PartOfSpeech, original: Pattern, typing: Typing) -> str:
    if text == as_typed(original.trigger, quoted=False) and pos == original.pos:
        return original.trigger
    if trigger := typing.constraint(text, pos, trigger=True):
        return trigger
    raise UserError(f"Type the {pos} that states the event.")


def _slots(form: FormData, typing: Typing) -> dict[int, SlotDraft]:
    """The parts that are in use, by their rows."""
    slots: dict[int, SlotDraft] = {}
    for row in range(MAX_ROWS):
        name, must, usual = (text_in(form, f"{f}-{row}") for f in ("slot", "must", "usual"))
        role = next(filter(None, (text_in(form, f"{e}role-{row}") for e in _EVENT_PREFIXES)), "")
        if f"use-{row}" not in form or not (name or must or role):
            continue
        if not name:
            raise UserError(f'Choose the place in the sentence for "{role or must}".')
        if any(slot.name == name for slot in slots.values()):
            raise UserError(f"The {slot_in_words(name)} is listed twice. Empty one of its rows.")
        slots[row] = SlotDraft(name, typing.constraint(must), usual[:100])
    return slots


def _events(form: FormData, slots: dict[int, SlotDraft], state: ProjectState) -> list[EventDraft]:
    known = [role.replace("_", " ") for _, role in state.definitions.roles]
    events = []
    for prefix in _EVENT_PREFIXES:
        typed = {slot.name: text_in(form, f"{prefix}role-{row}") for row, slot in slots.items()}
        roles = {
            slot: [tidy_name(role, "role") for role in items_of(text, known)]
            for slot, text in typed.items()
            if text
        }
        events.append(EventDraft(" ".join(text_in(form, f"{prefix}predicate").split()), roles))
    return [events[0], *(event for event in events[1:] if event.roles)]
