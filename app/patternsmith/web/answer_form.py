"""The review form's fields as an Answer. Every kind of card posts the same form."""

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.frames import PartOfSpeech
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import Assignment, Mapping, Pattern
from patternsmith.patterns.wording import label_of
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card, CardSlot, EventCard, PatternCard
from patternsmith.store.projects import ProjectRow
from patternsmith.web.corrections.fields import read_edits
from patternsmith.web.failures import NOT_FROM_THE_PAGE, beside
from patternsmith.web.parameters import kind_in, note_in, text_in, texts_in
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.corrections.completing import document_in
from patternsmith.workflows.projects.conflicts import at_revision
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.projects.typed import Typing, as_typed
from patternsmith.workflows.projects.writing import remapped
from patternsmith.workflows.review.answering import StaleError, open_card
from patternsmith.workflows.workspace import Workspace

_CARD: TypeAdapter[Card] = TypeAdapter(Card)


def card_on_page(
    form: FormData, workspace: Workspace, project_id: int, card_id: int, pick: int
) -> tuple[ProjectRow, Card]:
    """The card that the form shows, and the project as it was then.

    Only the latest card is stored, so the form carries a copy for when the project has moved on.
    """
    try:
        return open_card(workspace, project_id, card_id, pick)
    except StaleError as stale:
        try:
            card = _CARD.validate_json(text_in(form, f"shown-{pick}"))
        except ValidationError:
            raise stale from None
    return at_revision(find_project(workspace, project_id), card_id), card


def read_answer(form: FormData, card: Card, workspace: Workspace, project: ProjectRow) -> Answer:
    """`project` is at the revision at which the form was shown."""
    fields: dict[str, object] = {
        "verdict": form.get("verdict"),
        "ticked": form.getlist("ticked"),
        "note": note_in(form),
    }
    try:
        if isinstance(card, PatternCard) and fields["verdict"] not in ("reject", "skip"):
            # A class may have been made in another window, for the sake of this very card.
            then, now = project, find_project(workspace, project.id)
            classes = state_of(workspace, now).classes | state_of(workspace, then).classes
            parser = find_corpus(workspace, project.corpus_id).parser
            with beside("edit"):
                fields["pattern"] = _edited(form, card, Typing(classes_with(card, classes), parser))
            secondary = "secondary" in form
            if secondary != (card.tier == "secondary") and "trigger" in form:
                fields["tier"] = "secondary" if secondary else "primary"
            fields["mapping"] = _mapping(form, card)
        if isinstance(card, EventCard) and fields["verdict"] == "accept":
            document = document_in(workspace, project, card.event.doc)
            fields["edits"] = read_edits(form, card.event, document)
        return Answer.model_validate(fields)
    except ValidationError as error:
        raise UserError(NOT_FROM_THE_PAGE) from error


def classes_with(card: Card | None, classes: Classes) -> Classes:
    new = card.new_class if isinstance(card, PatternCard) else None
    return classes | ({new.name: new.members} if new else {})


def _mapping(form: FormData, card: PatternCard) -> Mapping | None:
    """Each predicate has its own set of role fields, and only the chosen one's count.

    The further roles that are ticked come after those, whichever predicate they belong to.
    """
    predicate = text_in(form, "predicate")
    chosen = [
        Assignment(slot.name, predicate, role)
        for slot in card.slots
        if (role := text_in(form, f"role:{predicate}:{slot.name}"))
    ]
    for field in form:
        if field.startswith("also:"):
            other, _, slot = field.removeprefix("also:").rpartition(":")
            chosen += [Assignment(slot, other, role) for role in texts_in(form, field)]
    suggested = card.suggestion
    kind = kind_in(form, suggested.kind if suggested else "event")
    if suggested and set(chosen) == {a._replace(only=()) for a in suggested.assignments}:
        return suggested.model_copy(update={"kind": kind})
    return remapped(suggested, chosen, kind)


def _edited(form: FormData, card: PatternCard, typing: Typing) -> Pattern | None:
    """The card's pattern as its fields now have it, or None if they leave it as it was."""
    old = card.pattern

    def read(field: str, value: str, pos: PartOfSpeech = "noun") -> str:
        text, trigger = text_in(form, field), field == "trigger"
        if field not in form or (value and text == as_typed(value, quoted=not trigger)):
            return value
        values = typing.values(text, pos, trigger=trigger)
        if len(values) > 1 or (trigger and not values):
            raise UserError("Give one word or class. For several words, make a class in Scenario.")
        return "".join(values)

    def constraint(slot: CardSlot) -> str:
        before = old.slots.get(slot.name, "")
        typed, narrowed = read(f"must:{slot.name}", before), text_in(form, f"narrow:{slot.name}")
        if narrowed and typed not in ("", before, narrowed):
            raise UserError(
                f"A slot is narrowed to {label_of(narrowed)}, and must also be "
                f"{label_of(typed)}. Keep one of the two."
            )
        return narrowed or typed

    slots = old.slots | {slot.name: constraint(slot) for slot in card.slots}
    changes = {
        old.pos: read("trigger", old.trigger, old.pos),
        "slots": {slot: value for slot, value in slots.items() if value},
        "voice": text_in(form, "voice") or None if "voice" in form else old.voice,
    }
    new = Pattern.model_validate(old.model_dump() | changes)
    return None if new == old else new
