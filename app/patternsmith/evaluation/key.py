"""An answer key: each document's relevance, its entities' mentions by role, and its events."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from patternsmith.errors import UserError
from patternsmith.evaluation.heads import head_of
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.labels import as_label
from patternsmith.intake.records import read_records
from patternsmith.intake.text import as_text

Entities = dict[str, list[list[str]]]
ENTITIES = TypeAdapter(Entities)


@dataclass(frozen=True)
class KeyedEvent:
    roles: Entities = field(default_factory=dict)
    optional: Entities = field(default_factory=dict)
    required: bool = True
    date: str | None = None
    places: list[str] = field(default_factory=list)

    def entities(self, role: str) -> list[tuple[list[str], bool]]:
        """Each entity's mentions, and whether it must be found. Bare pronouns are left out."""
        listed = [(mentions, self.required) for mentions in self.roles.get(role, [])]
        listed += [(mentions, False) for mentions in self.optional.get(role, [])]
        return [entity for entity in listed if any(map(head_of, entity[0]))]

    def has_role(self, role: str, filler: str) -> bool:
        heads = {head_of(mention) for mentions, _ in self.entities(role) for mention in mentions}
        return head_of(filler) in heads - {""}


EVENTS = TypeAdapter(list[KeyedEvent])


@dataclass(frozen=True)
class KeyedDocument:
    relevant: bool
    roles: Entities
    optional: Entities
    listed_events: list[KeyedEvent] | None = None

    @property
    def events(self) -> list[KeyedEvent]:
        """Where the key lists none, a relevant document holds one with all its entities."""
        if self.listed_events is None:
            return [KeyedEvent(self.roles, self.optional)] if self.relevant else []
        return self.listed_events

    def required_heads(self, role: str) -> list[set[str]]:
        heads = ({head_of(mention) for mention in entity} for entity in self.roles.get(role, []))
        return [entity - {""} for entity in heads if entity - {""}]

    def allowed_heads(self, role: str) -> set[str]:
        entities = self.roles.get(role, []) + self.optional.get(role, [])
        return {head_of(mention) for entity in entities for mention in entity} - {""}


UNKEYED = KeyedDocument(relevant=False, roles={}, optional={})


@dataclass(frozen=True)
class Key:
    documents: dict[str, KeyedDocument]

    @cached_property
    def roles(self) -> list[str]:
        return sorted({role for document in self.documents.values() for role in document.roles})

    @cached_property
    def has_events(self) -> bool:
        """A key can give events' dates and places, and no roles."""
        return bool(self.roles) or any(keyed.listed_events for keyed in self.documents.values())

    def is_relevant(self, doc: str) -> bool:
        return self.documents.get(doc, UNKEYED).relevant

    def events_of(self, doc: str) -> list[KeyedEvent]:
        return self.documents.get(doc, UNKEYED).events

    def has_role(self, doc: str, role: str, filler: str) -> bool:
        return head_of(filler) in self.documents.get(doc, UNKEYED).allowed_heads(role)


def read_key(path: Path) -> Key:
    documents: dict[str, KeyedDocument] = {}
    for record in read_records(path):
        if isinstance(record, Problem):
            raise UserError(f"The key cannot be read. {record}")
        doc, keyed = _keyed(record)
        if documents.setdefault(doc, keyed) != keyed:
            raise UserError(f'{record.source}: the key has two answers for document "{doc}".')
    if not documents:
        raise UserError(f"{path.name} holds no records.")
    return Key(documents)


def _keyed(record: Record) -> tuple[str, KeyedDocument]:
    fields = {name.strip().lower(): value for name, value in record.fields.items()}
    if not (doc := as_text(fields.get("id"))) or not fields.keys() & {"relevant", "roles"}:
        raise UserError(f"{record.source}: a key's record needs an id, and relevant or roles.")
    try:
        roles, optional = (
            ENTITIES.validate_python(fields.get(name) or {}) for name in ("roles", "optional")
        )
        events = None if fields.get("events") is None else EVENTS.validate_python(fields["events"])
    except ValidationError as error:
        raise UserError(
            f"{record.source}: roles must list entities, each a list of its mentions, "
            'as in {"role": [["Ana Ruiz", "Ruiz"]]}, and each of the events must have such roles.'
        ) from error
    labelled = "relevant" in fields
    relevant = as_label(fields["relevant"], record.source) if labelled else any(roles.values())
    return doc, KeyedDocument(relevant, roles, optional, events)
