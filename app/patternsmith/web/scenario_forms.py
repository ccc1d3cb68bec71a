"""The forms for an event and for a class, as edits.

Each form says what it was shown, so that only what the analyst changed is recorded, and whatever
a colleague added meanwhile stays.
"""

from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.frames import PartOfSpeech
from patternsmith.patterns.pattern import ANYTHING, is_class
from patternsmith.project import edits
from patternsmith.project.state import ProjectState
from patternsmith.web.failures import beside
from patternsmith.web.parameters import text_in, texts_in
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.editing import check_exists, free_name, spoken
from patternsmith.workflows.projects.typed import Typing, as_typed, items_of, lemma


def predicate_edits(form: FormData, state: ProjectState, parser: str) -> list[edits.Edit]:
    old, name, changes = _naming(form, state, "predicate")
    known, typing = state.predicates.get(old, {}), Typing(state.classes, parser)
    rows = zip(*(texts_in(form, field) for field in ("was", "role", "hints")), strict=False)
    taken, roles = {spoken(role): role for role in known}, {}
    with beside("roles"):
        for was, typed, hints in rows:
            if not (was or typed.strip() or hints.strip()):
                continue
            role = _role_name(typed, was, taken)
            if was:
                check_exists(state, "role", was, old)
            if was and role != was:
                changes.append(edits.Renamed(part="role", predicate=name, old=was, new=role))
            if not was or hints != ", ".join(map(as_typed, known[was])):
                roles[role] = _hints(hints, role, typing)
        if not (known or roles):
            raise UserError("Give the event at least one role: who or what takes part in it.")
    new_roles = [edits.RolesSet(predicate=name, roles=roles)] if roles else []
    return [*changes, *typing.new_classes, *new_roles]


def class_edits(form: FormData, state: ProjectState, parser: str) -> list[edits.Edit]:
    old, name, changes = _naming(form, state, "class")
    shown = text_in(form, "was").splitlines()
    pos: PartOfSpeech = "verb" if form.get("kind") == "verb" else "noun"
    with beside("members"):
        items = items_of(text_in(form, "members"))
    words = [
        item if item in shown or is_class(item) else lemma(item, pos, parser) for item in items
    ]
    wanted = [value for value in (*words, *texts_in(form, "ticked")) if value.strip()]
    added = [value for value in dict.fromkeys(wanted) if value not in shown]
    removed = [value for value in shown if value not in wanted]
    if added or removed or not old:
        changes.append(edits.ClassEdited(name=name, added=added, removed=removed))
    return changes


def _naming(
    form: FormData, state: ProjectState, part: edits.Part
) -> tuple[str, str, list[edits.Edit]]:
    """The old name, the new one, and the rename if they differ."""
    old = text_in(form, "old")
    with beside("name"):
        if old:
            check_exists(state, part, old)
        name = free_name(state, part, text_in(form, "name"), old)
    return old, name, [edits.Renamed(part=part, old=old, new=name)] if old and name != old else []


def _role_name(typed: str, was: str, taken: dict[str, str]) -> str:
    role = tidy_name(typed, "role")
    if role in (was, was.replace("_", " ")):
        return was
    if spoken(role) in taken and not (was and taken[spoken(role)] == was):
        raise UserError(f'The event has a role called "{role}" already. Choose another name.')
    taken[spoken(role)] = role
    return role


def _hints(text: str, role: str, typing: Typing) -> list[str]:
    """Words become a class, so that it can grow."""
    values = [value for value in typing.values(text) if value != ANYTHING]
    words = [value for value in values if not is_class(value)]
    return [*filter(is_class, values), *([typing.class_of(words, role)] if words else [])]
