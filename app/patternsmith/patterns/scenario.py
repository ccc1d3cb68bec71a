"""A scenario: classes, predicates and seeds, and the checks that tie them together."""

import difflib
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, StringConstraints

from patternsmith.patterns.frames import NAME_CLASSES
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import (
    ANYTHING,
    CLASS_PREFIX,
    Constraint,
    Data,
    Kind,
    Mapping,
    Pattern,
    SlotRoles,
    is_class,
)


def _class_name(name: str) -> str:
    if not is_class(name) or name == CLASS_PREFIX:
        raise ValueError(
            f'a class\'s name begins with {CLASS_PREFIX}: write "{CLASS_PREFIX}{name}"'
        )
    if name in NAME_CLASSES:
        raise ValueError(f"{name} is built in: choose another name, and list {name} as a member")
    return " ".join(name.split())


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
ClassName = Annotated[Name, AfterValidator(_class_name)]
Place = tuple[str | int, ...]


class Mistake(NamedTuple):
    place: Place
    message: str


class Seed(Pattern):
    """A pattern with its mapping, as a scenario file has it. With no predicate it is topic-only."""

    predicate: str | None = None
    roles: SlotRoles = {}
    also: dict[str, SlotRoles] = {}
    kind: Kind = "event"

    @property
    def pattern(self) -> Pattern:
        return Pattern.model_validate(self.model_dump(include=set(Pattern.model_fields)))

    @property
    def mapping(self) -> Mapping | None:
        fields = self.model_dump(exclude=set(Pattern.model_fields))
        return Mapping.model_validate(fields) if self.predicate else None


class Definitions(Data):
    """The classes and predicates that patterns and mappings refer to."""

    classes: dict[ClassName, list[Constraint]] = {}
    predicates: dict[Name, dict[Name, list[Constraint]]] = {}
    """Each predicate's roles, with the classes that usually fill them: a hint, not a filter."""
    required: dict[Name, list[Name]] = {}
    """For each predicate, the roles without which an event is left out."""
    questions: dict[Name, dict[Name, Name]] = {}
    """For each predicate and role, a plain question whose answer is the role's filler."""

    @property
    def roles(self) -> list[tuple[str, str]]:
        return [(predicate, role) for predicate, roles in self.predicates.items() for role in roles]

    def mistakes(self) -> Iterator[Mistake]:
        lexicon = Lexicon(self.classes)
        for name, members in self.classes.items():
            yield from self._unknown_classes(members, ("classes", name))
            if name in lexicon.reach(*members):
                yield Mistake(("classes", name), f"{name} contains itself")
            if ANYTHING in members:
                yield Mistake(("classes", name), "a class holds words and classes, not *")
        for predicate, role in self.roles:
            hints = self.predicates[predicate][role]
            yield from self._unknown_classes(hints, ("predicates", predicate, role))
        for table, listed in (("required", self.required), ("questions", self.questions)):
            for predicate, roles in listed.items():
                yield from self._unknown_roles(predicate, roles, (table, predicate))

    def mistakes_in(
        self, pattern: Pattern, mapping: Mapping | None, place: Place = ()
    ) -> Iterator[Mistake]:
        used = pattern.classes | (mapping.classes if mapping else set())
        yield from self._unknown_classes(sorted(used), place)
        if mapping is None:
            return
        for predicate in mapping.predicates:
            roles = [a.role for a in mapping.assignments if a.predicate == predicate]
            yield from self._unknown_roles(predicate, roles, place)

    def _unknown_roles(
        self, predicate: str, roles: Iterable[str], place: Place
    ) -> Iterator[Mistake]:
        if (known := self.predicates.get(predicate)) is None:
            yield Mistake(place, unknown("predicate", predicate, self.predicates))
            return
        for role in roles:
            if role not in known:
                yield Mistake(place, unknown(f"role of {predicate}", role, known))

    def _unknown_classes(self, values: Iterable[str], place: Place) -> Iterator[Mistake]:
        known = [*self.classes, *NAME_CLASSES]
        for value in values:
            if is_class(value) and value not in known:
                yield Mistake(place, unknown("class", value, known))


class Scenario(Definitions):
    name: Name = "Untitled"
    seeds: list[Seed] = []

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        first_with_key: dict[str, int] = {}
        for number, seed in enumerate(self.seeds):
            place = ("seeds", number)
            yield from self.mistakes_in(seed.pattern, seed.mapping, place)
            if (seed.roles or seed.also) and not seed.predicate:
                yield Mistake(place, "it has roles but no predicate")
            if (first := first_with_key.setdefault(seed.key, number)) != number:
                yield Mistake(place, f"it has the same pattern as seed {first + 1}")


def unknown(what: str, value: str, known: Iterable[str]) -> str:
    choices = list(known)
    if close := difflib.get_close_matches(value, choices, n=1):
        return f'there is no {what} called "{value}". Did you mean "{close[0]}"?'
    return f'there is no {what} called "{value}". Defined: {", ".join(choices) or "none yet"}.'
