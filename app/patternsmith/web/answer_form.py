"""The review form's fields as an Answer. Every kind of card posts the same form."""

from pydantic import ValidationError
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.frames import PartOfSpeech
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import Mapping, Pattern
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card, PatternCard
from patternsmith.store.projects import ProjectRow
from patternsmith.web.failures import beside
from patternsmith.web.parameters import text_in
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.projects.typed import Typing, as_typed
from patternsmith.workflows.workspace import Workspace


def read_answer(form: FormData, card: Card, workspace: Workspace, project: ProjectRow) -> Answer:
    fields: dict[str, object] = {
        "verdict": form.get("verdict"),
        "ticked": form.getlist("ticked"),
        "note": text_in(form, "note"),
    }
    try:
        if isinstance(card, PatternCard) and fields["verdict"] not in ("reject", "skip"):
            classes = classes_with(card, state_of(workspace, project).classes)
            typing = Typing(classes, find_corpus(workspace, project.corpus_id).parser)
            with beside("edit"):
                fields["pattern"] = _edited(form, card, typing)
            secondary = "secondary" in form
            if secondary != (card.tier == "secondary") and "trigger" in form:
                fields["tier"] = "secondary" if secondary else "primary"
            fields["mapping"] = _mapping(form, card)
        return Answer.model_validate(fields)
    except ValidationError as error:
        mistake = error.errors()[0]
        place = "".join(map(str, mistake["loc"][:1])) or "pattern"
        raise UserError(f"The decision was not saved. Its {place}: {mistake['msg']}.") from error


def classes_with(card: Card | None, classes: Classes) -> Classes:
    new = card.new_class if isinstance(card, PatternCard) else None
    return classes | ({new.name: new.members} if new else {})


def _mapping(form: FormData, card: PatternCard) -> Mapping | None:
    """Each predicate has its own set of role fields, and only the chosen one's count."""
    predicate = text_in(form, "predicate")
    chosen = {slot.name: text_in(form, f"role:{predicate}:{slot.name}") for slot in card.slots}
    roles = {slot: role for slot, role in chosen.items() if role}
    if not roles:
        return None
    suggested = card.suggestion
    if suggested is None or suggested.predicate != predicate:
        return Mapping(predicate=predicate, roles=roles)
    # A suggested restriction on a slot's fillers goes with the suggested role.
    only = {s: only for s, only in suggested.only.items() if roles.get(s) == suggested.roles.get(s)}
    return Mapping(predicate=predicate, roles=roles, only=only)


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

    slots = old.slots | {
        slot.name: text_in(form, f"narrow:{slot.name}")
        or read(f"must:{slot.name}", old.slots.get(slot.name, ""))
        for slot in card.slots
    }
    changes = {
        old.pos: read("trigger", old.trigger, old.pos),
        "slots": {slot: value for slot, value in slots.items() if value},
        "voice": text_in(form, "voice") or None if "voice" in form else old.voice,
    }
    new = Pattern.model_validate(old.model_dump() | changes)
    return None if new == old else new
