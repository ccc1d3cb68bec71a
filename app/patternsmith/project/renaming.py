"""Carry a new name through everything that can mention a class, predicate or role."""

from collections.abc import Iterable
from typing import Any, TypeVar

from patternsmith.patterns.pattern import Assignment, Data, Mapping, Pattern
from patternsmith.project import cards, log
from patternsmith.project.corrections.records import EventAnchor, EventRecord
from patternsmith.project.edits import Part, Renamed
from patternsmith.project.topics import Claim, WordTopic

Value = TypeVar("Value")


def through(renames: Iterable[Renamed], value: Value) -> Value:
    for rename in renames:
        value = Renaming(rename).within(value)
    return value


class Renaming:
    def __init__(self, rename: Renamed) -> None:
        self._rename = rename

    def class_name(self, name: str) -> str:
        return self._name("class", name)

    def class_names(self, names: Iterable[str]) -> list[str]:
        return [self.class_name(name) for name in names]

    def predicate(self, name: str) -> str:
        return self._name("predicate", name)

    def role(self, predicate: str, name: str) -> str:
        return self._name("role", name) if predicate == self._rename.predicate else name

    def within(self, value: Value) -> Value:
        """A copy of a pattern, mapping, claim, card or decision, with the new name throughout."""
        renamed: Any = value
        if isinstance(value, list):
            renamed = [self.within(item) for item in value]
        elif isinstance(value, Data):
            parts = {name: self.within(part) for name, part in value}
            renamed = value.model_copy(update=parts | self._own_fields(value))
        return renamed  # type: ignore[no-any-return]

    def _name(self, part: Part, name: str) -> str:
        return self._rename.new if (part, name) == (self._rename.part, self._rename.old) else name

    def _own_fields(self, value: Data) -> dict[str, Any]:
        match value:
            case Pattern():
                words = {"verb": value.verb, "noun": value.noun, "governor": value.governor}
                slots = {slot: self.class_name(name) for slot, name in value.slots.items()}
                return {f: word and self.class_name(word) for f, word in words.items()} | {
                    "slots": slots
                }
            case Mapping(predicate=predicate, assignments=assignments):
                renamed = value.with_assignments(map(self._assignment, assignments))
                return dict(renamed or {"predicate": self.predicate(predicate)})
            case Claim(predicate=predicate, role=role):
                return {"predicate": self.predicate(predicate), "role": self.role(predicate, role)}
            case EventAnchor() | cards.EventCard():
                return self._event_fields(value)
            case cards.NewClass(name=name, members=members):
                return {"name": self.class_name(name), "members": self.class_names(members)}
            case cards.CardSlot(usual=usual, narrowings=names):
                return {"usual": self.class_name(usual), "narrowings": self.class_names(names)}
            case cards.WordCard(class_name=name) | log.WordsDecided(class_name=name):
                return {"class_name": self.class_name(name)}
            case WordTopic(class_name=name):
                return {"class_name": self.class_name(name)}
        return {}

    def _event_fields(self, value: EventAnchor | cards.EventCard) -> dict[str, Any]:
        predicate = (value if isinstance(value, EventAnchor) else value.event).predicate

        def renamed(parts: Iterable[Data], field: str) -> list[Data]:
            return [
                part.model_copy(update={field: self.role(predicate, getattr(part, field))})
                for part in parts
            ]

        if isinstance(value, cards.EventCard):
            marked = ((passage, renamed(passage.marks, "slot")) for passage in value.passages)
            return {"passages": [p.model_copy(update={"marks": marks}) for p, marks in marked]}
        lists = ("fillers", "removed", "beside") if isinstance(value, EventRecord) else ()
        fields = {name: renamed(getattr(value, name), "role") for name in lists}
        return {"predicate": self.predicate(predicate), **fields}

    def _assignment(self, old: Assignment) -> Assignment:
        predicate, role = self.predicate(old.predicate), self.role(old.predicate, old.role)
        return Assignment(old.slot, predicate, role, tuple(self.class_names(old.only)))
