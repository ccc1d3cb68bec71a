"""The forms for an event and for a class, as edits.

Each form says what it was shown, so that only what the analyst changed is recorded, and whatever
a colleague added meanwhile stays.
"""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from starlette.datastructures import FormData

from patternsmith.errors import UserError
from patternsmith.patterns.frames import PartOfSpeech
from patternsmith.patterns.pattern import ANYTHING, is_class
from patternsmith.project import edits
from patternsmith.project.state import ProjectState
from patternsmith.web.failures import beside
from patternsmith.web.parameters import text_in, texts_in
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.conflicts import Versions
from patternsmith.workflows.projects.editing import check_exists, free_name, spoken
from patternsmith.workflows.projects.typed import Typing, as_typed, items_of, lemma

MAX_QUESTION_CHARACTERS = 200


class _Row(NamedTuple):
    """One role's fields."""

    was: str
    name: str
    hints: str
    question: str
    required: bool


def predicate_edits(form: FormData, parser: str, versions: Versions) -> list[edits.Edit]:
    state = versions.now
    old, name, changes = _naming(form, state, "predicate")
    known = state.predicates.get(old, {})
    typing = Typing(state.classes, parser, versions.opened.classes)
    taken = {spoken(role): role for role in known}
    hints, required, questions = {}, {}, {}
    with beside("roles"):
        for row in _changed_rows(form, versions.opened, old):
            if row.was:
                check_exists(state, "role", row.was, old)
            role = _role_name(row.name, row.was, taken)
            if row.was and role != row.was:
                changes.append(edits.Renamed(part="role", predicate=name, old=row.was, new=role))
            saved, wanted = _row_of(state, old, row.was), _merged(row, old, versions)
            if not row.was or wanted.hints != saved.hints:
                hints[role] = _hints(wanted.hints, role, typing)
            if wanted.required != saved.required:
                required[role] = wanted.required
            if wanted.question != saved.question:
                questions[role] = wanted.question
        if not (known or hints):
            raise UserError("Give the event at least one role: who or what takes part in it.")
    roles = edits.RolesSet(predicate=name, roles=hints, required=required, questions=questions)
    return [*changes, *typing.new_classes, *([roles] if hints or required or questions else [])]


def _row_of(state: ProjectState, predicate: str, role: str) -> _Row:
    """A role as the form shows it. One that the state lacks has empty fields."""
    return _Row(
        role,
        role.replace("_", " "),
        ", ".join(map(as_typed, state.predicates.get(predicate, {}).get(role, []))),
        state.questions.get(predicate, {}).get(role, ""),
        role in state.required.get(predicate, []),
    )


def _changed_rows(form: FormData, opened: ProjectState, predicate: str) -> Iterator[_Row]:
    columns = (texts_in(form, field) for field in ("was", "role", "hints", "question"))
    ticked = texts_in(form, "required")
    for place, (was, name, hints, question) in enumerate(zip_longest(*columns, fillvalue="")):
        row = _Row(was, name.strip(), hints.strip(), question.strip(), str(place) in ticked)
        if len(row.question) > MAX_QUESTION_CHARACTERS:
            raise UserError(f"A question can have at most {MAX_QUESTION_CHARACTERS} characters.")
        if row != _row_of(opened, predicate, was):
            yield row


def _merged(row: _Row, predicate: str, versions: Versions) -> _Row:
    """With whatever another window has saved in the fields that were left alone here."""
    if not row.was:
        return row
    shown = partial(_row_of, predicate=predicate, role=row.was)
    role = row.was.replace("_", " ")
    return row._replace(
        hints=versions.merged(
            lambda state: shown(state).hints,
            row.hints,
            lambda hints: f"{role} is usually {hints or 'anything'}",
        ),
        question=versions.merged(
            lambda state: shown(state).question,
            row.question,
            lambda question: f"{role} asks “{question}”" if question else f"{role} has no question",
        ),
        required=versions.merged(
            lambda state: shown(state).required,
            row.required,
            lambda required: f"{role} is {'required' if required else 'optional'}",
        ),
    )


def class_edits(form: FormData, parser: str, state: ProjectState) -> list[edits.Edit]:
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
    is_other_kind = pos != (text_in(form, "kind-was") or pos)
    if added or removed or is_other_kind or not old:
        kind = pos if is_other_kind or not old else None
        changes.append(edits.ClassEdited(name=name, added=added, removed=removed, pos=kind))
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
