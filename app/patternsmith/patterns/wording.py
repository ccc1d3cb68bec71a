"""A pattern in plain words: "Organisation appoints Person as Post"."""

from typing import NamedTuple

from patternsmith.patterns import frames
from patternsmith.patterns.inflection import third_person
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import (
    ANYTHING,
    CLASS_PREFIX,
    Assignment,
    Mapping,
    Pattern,
    is_class,
    slot_order,
)

CLASS_LABELS = {frames.ORG: "Organisation", frames.PERCENT: "Percentage", ANYTHING: "Anything"}
FORM_NOTES = {
    "active": "active",
    "passive": "passive",
    "any": "after “to”",
    "after-active": "as in “tried to”",
    "after-passive": "as in “was meant to”",
}
SLOT_LABELS = {
    "subj": "subject",
    "obj": "object",
    "poss": "owner",
    "mod": "modifier",
    "num": "number",
    frames.SELF: "whole phrase",
}
SLOTS_BEFORE_TRIGGER = ("poss", "num", "mod", "subj")
TRIGGERS_SHOWN = 3


class Piece(NamedTuple):
    text: str
    slot: str | None = None
    is_trigger: bool = False


def label_of(constraint: str) -> str:
    if is_class(constraint) or constraint == ANYTHING:
        return CLASS_LABELS.get(constraint, constraint.removeprefix(CLASS_PREFIX))
    return f"“{constraint}”"


def pieces_of(
    pattern: Pattern, classes: Classes, optional: dict[str, str] | None = None
) -> list[Piece]:
    """The words of a pattern, with `optional` slots shown under the given class or word."""
    slots = (optional or {}) | pattern.slots
    outer_slots = {slot.removesuffix(frames.NAME_WITHIN) for slot in slots} - {frames.SELF}
    before, after = [], []
    for slot in sorted(outer_slots, key=slot_order):
        filler = _filler_pieces(slot, slots)
        if slot in SLOTS_BEFORE_TRIGGER:
            before += [*filler, Piece("’s")] if slot == "poss" else filler
        else:
            after += filler if slot == "obj" else [Piece(slot), *filler]
    if pattern.verb and "subj" not in outer_slots:
        before.append(Piece("…"))
    notes = [FORM_NOTES[form] for form in (pattern.voice, pattern.infinitive) if form]
    if pattern.governor:
        notes.append(f"after {label_of(pattern.governor)}")
    if pattern.slots.get(frames.SELF, ANYTHING) != ANYTHING:
        notes.append(label_of(pattern.slots[frames.SELF]))
    if notes:
        after.append(Piece(f"({', '.join(notes)})"))
    own_slot = frames.SELF if frames.SELF in slots else None
    return [*before, Piece(_trigger_words(pattern, classes), own_slot, is_trigger=True), *after]


def in_words(pattern: Pattern, classes: Classes, optional: dict[str, str] | None = None) -> str:
    return " ".join(p.text for p in pieces_of(pattern, classes, optional)).replace(" ’s", "’s")


def slot_in_words(slot: str) -> str:
    if slot.endswith(frames.NAME_WITHIN):
        return f"name within {slot_in_words(slot.removesuffix(frames.NAME_WITHIN))}"
    return SLOT_LABELS.get(slot, f"“{slot} …”")


def mapping_in_words(mapping: Mapping) -> str:
    """As in "hiring: subject is firm, object is person (only Person)"."""

    def one(assignment: Assignment) -> str:
        only = ", ".join(map(label_of, assignment.only))
        return f"{slot_in_words(assignment.slot)} is {assignment.role}{only and f' (only {only})'}"

    parts = (
        f"{name}: {', '.join(one(a) for a in mapping.assignments if a.predicate == name)}"
        for name in mapping.predicates
    )
    return "; ".join(parts) + "; only adds detail" * (mapping.kind == "detail")


def _filler_pieces(slot: str, slots: dict[str, str]) -> list[Piece]:
    pieces = [Piece(label_of(slots[slot]), slot) if slot in slots else Piece("something")]
    if (inner := slot + frames.NAME_WITHIN) in slots:
        name = "Name" if slots[inner] == ANYTHING else label_of(slots[inner])
        pieces += [Piece("of"), Piece(name, inner)]
    return pieces


def _trigger_words(pattern: Pattern, classes: Classes) -> str:
    if pattern.trigger == ANYTHING:
        return f"(any {pattern.pos})"
    members = classes.get(pattern.trigger) or [pattern.trigger]
    shown = [
        label_of(word) if is_class(word) else third_person(word) if pattern.verb else word
        for word in members[:TRIGGERS_SHOWN]
    ]
    return " / ".join(shown + ["…"] * (len(members) > TRIGGERS_SHOWN))
