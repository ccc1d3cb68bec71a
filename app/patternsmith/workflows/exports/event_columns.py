"""Events and incidents as flat rows for a spreadsheet or a map, and as records for a program."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from typing import Any

import msgspec

from patternsmith.extraction.incidents.fillers import name_of
from patternsmith.extraction.incidents.incident import Incident
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import MONEY, NUMBER, PERCENT
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.scenario import Definitions
from patternsmith.workflows.exports.spreadsheets import Cell, Inferred

# An event comes as an incident of one.
Row = Incident[Any]
Column = tuple[str, Callable[[Row], Cell]]


@dataclass(frozen=True)
class Layout:
    definitions: Definitions
    patterns: Collection[ApprovedPattern]
    grouped: bool = False
    """Whether the rows are incidents."""
    other_columns: Sequence[str] = ()
    others: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By document, its other columns."""
    incident_of: Callable[[str], Row | None] | None = None
    """Given for a project's rows, which have ids and may have been checked."""

    @cached_property
    def columns(self) -> dict[str, Callable[[Row], Cell]]:
        """A role keeps its name. A column that would share it is numbered."""
        roles = list(dict.fromkeys(role for _, role in self.definitions.roles))
        columns: dict[str, Callable[[Row], Cell]] = {}

        def add(listed: Iterable[Column]) -> None:
            for name, cell in listed:
                free = (f"{name} {n}" if n > 1 else name for n in range(1, len(columns) + 3))
                columns[next(n for n in free if n not in columns and n not in roles)] = cell

        add([("doc", lambda row: "; ".join(row.sources)), ("predicate", lambda row: row.predicate)])
        for role in roles:
            columns[role] = partial(_names, role)
            add((f"{role} {part}", partial(_value, role, part)) for part in self._value_parts(role))
        add([*_CIRCUMSTANCES, *_EVIDENCE, *self._sources(), *self._checks()])
        add((name, partial(self._other, name)) for name in self.other_columns)
        return columns

    def cells(self, row: Row) -> list[Cell]:
        return [cell(row) for cell in self.columns.values()]

    def record(self, row: Row) -> dict[str, Any]:
        """As JSON has it. An incident's fillers say which document their offsets count in."""
        events = [self._event_record(event) for event in row.events]
        if not self.grouped:
            return events[0]
        record: dict[str, Any] = msgspec.to_builtins(msgspec.structs.replace(row, events=[]))
        stated = {
            id(part): event.doc
            for event in row.events
            for part in (*event.fillers, event.when, event.where)
        }
        parts = [*row.fillers, row.when, row.where]
        for part, own in zip(
            parts, [*record["fillers"], record["when"], record["where"]], strict=True
        ):
            if own:
                own["doc"] = stated[id(part)]
        sources = {event["doc"]: {"doc": event["doc"]} | event["source"] for event in events}
        name = {"id": row.id} if row.id else {}
        return name | record | {"sources": list(sources.values()), "events": events}

    def _event_record(self, event: Any) -> dict[str, Any]:
        record: dict[str, Any] = msgspec.to_builtins(event)
        if self.other_columns:
            own = self.others.get(event.doc, {})
            record["source"]["columns"] = {name: own.get(name) for name in self.other_columns}
        if self.incident_of:
            record["incident"] = self._incident_id(event.id)
        return record

    def _incident_id(self, event_id: str) -> str | None:
        incident = self.incident_of and self.incident_of(event_id)
        return incident.id if incident else None

    def _value_parts(self, role: str) -> list[str]:
        """They follow from the base alone, so that a file's columns do not depend on its rows."""
        hints = [h for roles in self.definitions.predicates.values() for h in roles.get(role, ())]
        for approved in self.patterns:
            for own in (a for a in approved.assignments if a.role == role):
                hints += [*own.only, approved.pattern.slots.get(own.slot, "")]
        kinds = Lexicon(self.definitions.classes).members(*hints).name_classes
        if MONEY in kinds:
            return ["amount", "up to", "currency"]
        return ["amount", "up to"] if kinds & {NUMBER, PERCENT} else []

    def _sources(self) -> Iterator[Column]:
        if self.grouped:
            yield "sources", lambda row: len(row.sources)
        yield "title", lambda row: _listed((s.title for s in row.sources.values()), "\n")
        yield "published", lambda row: row.events[0].source.published
        yield "publisher", lambda row: _listed(s.publisher for s in row.sources.values())
        yield "url", lambda row: _listed((s.url for s in row.sources.values()), "\n")

    def _checks(self) -> Iterator[Column]:
        if self.incident_of:
            yield "checked", lambda row: _listed(event.checked for event in row.events) or "no"
            yield "checked by", lambda row: _listed(event.checked_by for event in row.events)
            yield "id", lambda row: row.id
        if self.incident_of and not self.grouped:
            yield "incident", lambda row: self._incident_id(row.events[0].id)

    def _other(self, name: str, row: Row) -> Cell:
        values = [self.others.get(doc, {}).get(name) for doc in row.sources]
        if len(values) == 1 and type(values[0]) in (int, float) and abs(values[0] or 0) < 1e15:
            return values[0]
        return _listed(map(in_text, values))


def in_text(value: Any) -> str:
    """Any value of a document's other columns."""
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def _listed(texts: Iterable[str | None], between: str = "; ") -> str:
    return between.join(dict.fromkeys(filter(None, texts)))


def _names(role: str, row: Row) -> str:
    fillers = [filler for filler in row.fillers if filler.role == role]
    names = "; ".join(map(name_of, fillers))
    return Inferred(names) if any(filler.inferred for filler in fillers) else names


def _value(role: str, part: str, row: Row) -> Cell:
    """Blank where the role has several values, since no one number would be true."""
    values = {filler.value for filler in row.fillers if filler.role == role and filler.value}
    value: Cell = getattr(values.pop(), part.replace(" ", "_")) if len(values) == 1 else None
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _when(row: Row) -> Cell:
    """A month or a year stays text: as a date it would claim a day."""
    value = row.when.value if row.when else None
    return date.fromisoformat(value) if value and value.count("-") == 2 else value


def _of_place(name: str, row: Row) -> Cell:
    return getattr(row.where, name, None)


def _mark(name: str, row: Row) -> str:
    return "yes" if getattr(row, name) else "no"


_CIRCUMSTANCES: list[Column] = [
    ("when", _when),
    ("when in words", lambda row: row.when.text if row.when else None),
    ("where", partial(_of_place, "name")),
    *((name, partial(_of_place, name)) for name in ("region", "country", "latitude", "longitude")),
]
_EVIDENCE: list[Column] = [
    ("confidence", lambda row: row.confidence),
    *((name, partial(_mark, name)) for name in ("planned", "negated", "alleged")),
    ("inferred", lambda row: _listed(name_of(f) for f in row.fillers if f.inferred)),
    ("sentence", lambda row: row.leading.sentence),
    ("pattern", lambda row: row.leading.pattern),
]
