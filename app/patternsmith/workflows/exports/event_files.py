"""Events as JSON Lines, CSV or xlsx."""

import json
from collections.abc import Callable, Iterable

import msgspec

from patternsmith.extraction.events import Event
from patternsmith.patterns.base import PatternBase
from patternsmith.workflows.exports.spreadsheets import Rows, as_csv, as_xlsx


def _lines(_: PatternBase, events: Iterable[Event]) -> Iterable[bytes]:
    """In ASCII, since many readers split lines at U+2028 and U+0085 too."""
    return (json.dumps(msgspec.to_builtins(event)).encode() + b"\n" for event in events)


def _rows(base: PatternBase, events: Iterable[Event]) -> Rows:
    roles = list(dict.fromkeys(role for _, role in base.roles))
    yield "doc", "predicate", *roles, "confidence", "planned", "negated", "sentence", "pattern"
    for event in events:
        fillers = ("; ".join(f.text for f in event.fillers if f.role == role) for role in roles)
        marks = ("yes" if mark else "no" for mark in (event.planned, event.negated))
        yield (
            event.doc,
            event.predicate,
            *fillers,
            event.confidence,
            *marks,
            event.sentence,
            event.pattern,
        )


EVENT_WRITERS: dict[str, Callable[[PatternBase, Iterable[Event]], Iterable[bytes]]] = {
    "jsonl": _lines,
    "csv": lambda base, events: as_csv(_rows(base, events)),
    "xlsx": lambda base, events: [as_xlsx(_rows(base, events))],
}
