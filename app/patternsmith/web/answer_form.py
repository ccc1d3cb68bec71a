"""The review form's fields as an Answer. Every kind of card posts the same form."""

from pydantic import ValidationError
from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.intake.text import storable
from patternsmith.patterns.answers import Answer
from patternsmith.patterns.cards import Card, PatternCard
from patternsmith.patterns.pattern import Mapping, Pattern


def read_answer(form: FormData, card: Card) -> Answer:
    fields: dict[str, object] = {
        "verdict": form.get("verdict"),
        "ticked": form.getlist("ticked"),
        "note": _text(form, "note").replace("\r\n", "\n"),
    }
    try:
        if isinstance(card, PatternCard):
            fields |= {"mapping": _mapping(form, card), "pattern": _narrowed(form, card)}
        return Answer.model_validate(fields)
    except ValidationError as error:
        mistake = error.errors()[0]
        raise UserError(
            f"The decision was not saved. Its {mistake['loc'][0]}: {mistake['msg']}."
        ) from error


def _mapping(form: FormData, card: PatternCard) -> Mapping | None:
    """Each predicate has its own set of role fields, and only the chosen one's count."""
    predicate = _text(form, "predicate")
    chosen = {slot.name: _text(form, f"role:{predicate}:{slot.name}") for slot in card.slots}
    roles = {slot: role for slot, role in chosen.items() if role}
    if not roles:
        return None
    suggested = card.suggestion
    if suggested is None or suggested.predicate != predicate:
        return Mapping(predicate=predicate, roles=roles)
    # A suggested restriction on a slot's fillers goes with the suggested role.
    only = {s: only for s, only in suggested.only.items() if roles.get(s) == suggested.roles.get(s)}
    return Mapping(predicate=predicate, roles=roles, only=only)


def _narrowed(form: FormData, card: PatternCard) -> Pattern | None:
    chosen = {slot.name: _text(form, f"narrow:{slot.name}") for slot in card.slots}
    slots = {slot: constraint for slot, constraint in chosen.items() if constraint}
    return card.pattern.with_slots(slots) if slots else None


def _text(form: FormData, name: str) -> str:
    value = form.get(name)
    return storable(value).strip() if isinstance(value, str) else ""
