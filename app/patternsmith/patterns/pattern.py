"""The one pattern language, and the mapping from a pattern's slots to a predicate's roles."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, GetCoreSchemaHandler, model_validator
from pydantic_core import CoreSchema

from patternsmith.patterns.frames import NAME_WITHIN, SELF, PartOfSpeech, Voice

ANYTHING = "*"
CLASS_PREFIX = "C-"
CORE_SLOTS = ("poss", "num", "mod", SELF, "subj", "obj")
PREPOSITION = re.compile(r"[a-z]+( [a-z]+)*")

Held = TypeVar("Held")


def _stop_at_first_mistake(schema: Any) -> None:
    if isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "set", "frozenset", "dict"):
            schema["fail_fast"] = True
        schema = [part for key, part in schema.items() if key not in ("default", "metadata")]
    for part in schema if isinstance(schema, list | tuple) else ():
        _stop_at_first_mistake(part)


class Data(BaseModel):
    """Immutable, and strict about unknown keys so that a misspelt one is reported."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Each list stops at its first mistake. To describe a million would take gigabytes."""
        schema = handler(source)
        if not cls.__dict__.get("__pydantic_complete__"):
            _stop_at_first_mistake(handler.resolve_ref_schema(schema))
        return schema


def is_class(value: str) -> bool:
    return value.startswith(CLASS_PREFIX)


def _word_or_class(value: str) -> str:
    value = " ".join(value.split())
    if not value:
        raise ValueError("it is empty: give a word, a class such as C-Person, or *")
    return value if is_class(value) else value.lower()


def _slot(name: str) -> str:
    name = name.strip().lower()
    if name in ("subject", "object") or not PREPOSITION.fullmatch(name):
        raise ValueError(f'"{name}" is not a slot: use subj, obj, poss, mod, num or a preposition')
    return name


def slot_order(slot: str) -> tuple[int, str]:
    outer = slot.removesuffix(NAME_WITHIN)
    return CORE_SLOTS.index(outer) if outer in CORE_SLOTS else len(CORE_SLOTS), slot


def _in_slot_order(by_slot: dict[str, Held]) -> dict[str, Held]:
    return {slot: by_slot[slot] for slot in sorted(by_slot, key=slot_order)}


Constraint = Annotated[str, AfterValidator(_word_or_class)]
Slot = Annotated[str, AfterValidator(_slot)]


class Pattern(Data):
    """A trigger with constraints on some slots. Each is a lemma, a class, or * for anything."""

    verb: Constraint | None = None
    noun: Constraint | None = None
    slots: Annotated[dict[Slot, Constraint], AfterValidator(_in_slot_order)] = {}
    voice: Voice | None = None
    infinitive: Literal["any", "after-active", "after-passive"] | None = None
    governor: Constraint | None = None

    @model_validator(mode="after")
    def _has_one_trigger(self) -> Self:
        if (self.verb is None) == (self.noun is None):
            raise ValueError("give either a verb or a noun")
        if self.noun and (self.voice or self.infinitive or self.governor):
            raise ValueError("voice, infinitive and governor go with a verb, not a noun")
        return self

    def __hash__(self) -> int:
        return hash(self.key)

    @classmethod
    def on(cls, pos: PartOfSpeech, trigger: str, slots: dict[str, str]) -> Self:
        return cls.model_validate({pos: trigger, "slots": slots})

    @property
    def pos(self) -> PartOfSpeech:
        return "verb" if self.verb else "noun"

    @property
    def trigger(self) -> str:
        return self.verb or self.noun or ANYTHING

    @property
    def key(self) -> str:
        """The pattern's identity and short written form: `verb buy(obj=C-Org) passive`."""
        slots = ", ".join(f"{slot}={value}" for slot, value in self.slots.items())
        forms = [
            self.voice,
            self.infinitive and f"infinitive={self.infinitive}",
            self.governor and f"governor={self.governor}",
        ]
        return " ".join([f"{self.pos} {self.trigger}({slots})", *filter(None, forms)])

    @property
    def classes(self) -> set[str]:
        values = [self.trigger, self.governor or "", *self.slots.values()]
        return set(filter(is_class, values))

    def with_trigger(self, trigger: str) -> "Pattern":
        return Pattern.model_validate({**self.model_dump(), self.pos: trigger})

    def with_slots(self, slots: dict[str, str]) -> "Pattern":
        return Pattern.model_validate({**self.model_dump(), "slots": {**self.slots, **slots}})


SlotRoles = Annotated[dict[Slot, str | list[str]], AfterValidator(_in_slot_order)]
"""Each slot's role. Given several, a filler takes the first role whose classes it fits."""

Kind = Literal["event", "detail"]


class Assignment(NamedTuple):
    """One slot given to one role."""

    slot: str
    predicate: str
    role: str
    only: tuple[str, ...] = ()


class Mapping(Data):
    """Which roles a pattern's slots fill. A slot that the pattern does not constrain is optional.

    The fields are the form in which it is written. Code reads it through `assignments`.
    """

    predicate: str
    roles: SlotRoles
    only: dict[Slot, list[Constraint]] = {}
    """Words or classes that a slot's filler must fit to be extracted."""
    also: dict[str, SlotRoles] = {}
    """The further predicates that a match fills, each with roles of its own."""
    kind: Kind = "event"
    """Whether a match states the event, or only adds detail to one that another pattern states."""

    @classmethod
    def of(cls, assignments: Iterable[Assignment], kind: Kind = "event") -> Self | None:
        """The mapping that makes these assignments, or None if there are none."""
        listed: dict[str, dict[str, list[str]]] = {}
        only: dict[str, list[str]] = {}
        for slot, predicate, role, restriction in assignments:
            listed.setdefault(predicate, {}).setdefault(slot, []).append(role)
            only |= {slot: list(restriction)} if restriction else {}
        also: dict[str, SlotRoles] = {
            predicate: {slot: some if some[1:] else some[0] for slot, some in slots.items()}
            for predicate, slots in listed.items()
        }
        for first in listed:
            return cls(predicate=first, roles=also.pop(first), only=only, also=also, kind=kind)
        return None

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return tuple(
            Assignment(slot, predicate, role, tuple(self.only.get(slot, ())))
            for predicate, slots in [(self.predicate, self.roles), *self.also.items()]
            for slot, roles in slots.items()
            for role in ([roles] if isinstance(roles, str) else roles)
        )

    @property
    def predicates(self) -> list[str]:
        return list(dict.fromkeys([self.predicate, *self.also]))

    @property
    def slots(self) -> list[str]:
        return sorted({assignment.slot for assignment in self.assignments}, key=slot_order)

    @property
    def classes(self) -> set[str]:
        return {value for values in self.only.values() for value in values if is_class(value)}

    def with_assignments(self, assignments: Iterable[Assignment]) -> Self | None:
        return self.of(assignments, self.kind)
