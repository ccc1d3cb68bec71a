"""Save a draft: its pattern, after whatever classes, events and roles it is the first to name."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from patternsmith.patterns.base import ApprovedPattern, Tier
from patternsmith.patterns.frames import NAME_CLASSES
from patternsmith.patterns.pattern import ANYTHING, Assignment, Kind, Mapping, is_class
from patternsmith.patterns.wording import label_of, mapping_in_words
from patternsmith.project import edits
from patternsmith.project.state import ProjectState
from patternsmith.workflows.projects.conflicts import Versions
from patternsmith.workflows.projects.drafts import Draft, SlotDraft
from patternsmith.workflows.projects.editing import (
    check_not_in_base,
    find_pattern,
    gone,
    names_of,
    spoken,
)
from patternsmith.workflows.projects.typed import Typing, is_built_in

Value = TypeVar("Value")

_TIERS: dict[Tier | None, str] = {
    None: "where it applies is learned",
    "primary": "it applies everywhere",
    "secondary": "it applies in relevant sentences only",
}


def remapped(old: Mapping | None, assignments: Iterable[Assignment], kind: Kind) -> Mapping | None:
    """No form shows the restriction on a slot's fillers. It stays as long as its role does."""
    kept = {a._replace(only=()): a for a in (old.assignments if old else ())}
    return Mapping.of((kept.get(a, a) for a in dict.fromkeys(assignments)), kind)


def edits_for(draft: Draft, versions: Versions, typing: Typing) -> list[edits.Edit]:
    state, pattern = versions.now, draft.pattern
    earlier = find_pattern(state, draft.replaces) if draft.replaces else None
    if draft.origin == "seed" and not (
        earlier or is_class(pattern.trigger) or pattern.trigger == ANYTHING
    ):
        # As a class, the trigger can gain members from word cards.
        trigger = pattern.trigger
        pattern = pattern.with_trigger(typing.class_of([trigger], trigger, pattern.pos))
    if pattern.key != draft.replaces:
        check_not_in_base(state, pattern)

    def held(at: ProjectState) -> ApprovedPattern | None:
        return at.approved.get(draft.replaces) or at.disabled.get(draft.replaces) or earlier

    def merged(
        read: Callable[[ApprovedPattern], Value], mine: Value, news: Callable[[Value], str]
    ) -> Value:
        if earlier is None:
            return mine
        return versions.merged(lambda at: read(held(at) or earlier), mine, news)

    shown = held(versions.opened)
    assignments = _under_known_names(draft.assignments, versions)
    mapping = merged(
        lambda approved: approved.mapping,
        remapped(shown.mapping if shown else None, assignments, draft.kind),
        lambda theirs: mapping_in_words(theirs).replace("_", " ") if theirs else "no roles",
    )
    new_roles = _new_roles(mapping, draft.slots, versions, typing)
    origin = earlier.origin if earlier else draft.origin
    written = edits.PatternWritten(
        pattern=pattern,
        origin="reviewed" if origin == "automatic" else origin,
        mapping=mapping,
        tier=merged(lambda approved: approved.tier, draft.tier, _TIERS.__getitem__),
        replaces=earlier.pattern if earlier else None,
        note=merged(_note_of, draft.note, "the note “{}”".format),
    )
    return [*typing.new_classes, *new_roles, written]


def _note_of(approved: ApprovedPattern) -> str:
    return approved.accepted.note if approved.accepted else ""


def _under_known_names(assignments: list[Assignment], versions: Versions) -> list[Assignment]:
    """Names that read the same as the scenario's, or as an earlier one of these, are those."""
    named: list[Assignment] = []
    for assignment in assignments:
        states = versions.now, versions.opened
        events = [name for state in states for name in state.predicates]
        predicate = _known_as(assignment.predicate, [*events, *(a.predicate for a in named)])
        roles = [role for state in states for role in names_of(state, "role", predicate)]
        role = _known_as(assignment.role, [*roles, *(a.role for a in named)])
        named.append(Assignment(assignment.slot, predicate, role))
    return named


def _known_as(name: str, known: list[str]) -> str:
    return next((other for other in known if spoken(other) == spoken(name)), name)


def _new_roles(
    mapping: Mapping | None, slots: list[SlotDraft], versions: Versions, typing: Typing
) -> list[edits.RolesSet]:
    assignments = mapping.assignments if mapping else ()
    by_name, new = {slot.name: slot for slot in slots}, dict[str, dict[str, list[str]]]()
    for slot, predicate, role, _ in assignments:
        if role in names_of(versions.now, "role", predicate):
            continue
        # Making it anew would quietly reverse a rename or a deletion.
        if predicate in versions.opened.predicates.keys() - versions.now.predicates.keys():
            raise gone("predicate", predicate)
        if role in names_of(versions.opened, "role", predicate):
            raise gone("role", role)
        first = next(a.role for a in assignments if (a.slot, a.predicate) == (slot, predicate))
        hints = _hints(by_name[slot], role, typing) if role == first else _named_class(role, typing)
        new.setdefault(predicate, {})[role] = hints
    return [edits.RolesSet(predicate=predicate, roles=roles) for predicate, roles in new.items()]


def _hints(slot: SlotDraft, role: str, typing: Typing) -> list[str]:
    usual = slot.must if slot.must not in ("", ANYTHING) else slot.usual
    if is_class(usual):
        return [usual] if usual in (*NAME_CLASSES, *typing.classes) else []
    return [typing.class_of([usual], role)] if usual not in ("", ANYTHING) else []


def _named_class(role: str, typing: Typing) -> list[str]:
    """The example shows a slot's first role only. A further one goes by its name, if it can."""
    is_named = is_built_in(role) or spoken(role) in map(spoken, map(label_of, typing.classes))
    return list(filter(is_class, typing.values(role))) if is_named else []
