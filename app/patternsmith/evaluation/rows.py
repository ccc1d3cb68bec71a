"""Score events as rows: the right fillers together, once, with the right date and place.

Rows are paired one to one with the key's events so as to match most fillers, and fillers with
entities. Every other filler is wrong, so a repeated row costs precision.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from patternsmith.evaluation.heads import is_mention, words_of
from patternsmith.evaluation.key import Key, KeyedEvent
from patternsmith.evaluation.tally import Tally
from patternsmith.extraction.events import Event

# An optional entity only decides between pairings that find as many required ones.
OPTIONAL_WORTH = 1e-3


@dataclass(frozen=True)
class RowScores:
    fillers: Tally
    """Over all the roles together."""
    roles: dict[str, Tally]
    rows_per_event: float | None
    """In the documents that have both rows and events."""
    dates: Tally
    """Its precision is the share of the events found that have the right day."""
    places: Tally

    def as_dict(self) -> dict[str, object]:
        return {
            **self.fillers.as_dict(),
            "roles": {role: tally.as_dict() for role, tally in self.roles.items()},
            "rows_per_event": self.rows_per_event,
            "date_of_found": self.dates.precision if self.dates.wanted else None,
            "place_of_found": self.places.precision if self.places.wanted else None,
        }


class _Overlap(NamedTuple):
    """How many of a row's fillers are an event's entities, by role."""

    required: Counter[str]
    optional: Counter[str]


def score_rows(key: Key, events: Iterable[Event]) -> RowScores:
    by_doc = defaultdict(list)
    for event in sorted(events, key=lambda event: -event.confidence):
        by_doc[event.doc].append(event)
    right, given, wanted, counts = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    found: list[tuple[Event, KeyedEvent]] = []
    for doc, keyed in key.documents.items():
        rows = by_doc[doc]
        texts = [_texts_by_role(row, key.roles) for row in rows]
        overlaps = [[_overlap(own, event) for event in keyed.events] for own in texts]
        pairs = _best_pairs(
            [
                [o.required.total() + OPTIONAL_WORTH * o.optional.total() for o in r]
                for r in overlaps
            ]
        )
        given.update(role for own in texts for role in own for _ in own[role])
        for row, number in pairs:
            right.update(overlaps[row][number].required)
            given.subtract(overlaps[row][number].optional)
        for role in key.roles:
            wanted[role] += sum(needed for e in keyed.events for _, needed in e.entities(role))
        if rows and keyed.events:
            counts.update(rows=len(rows), events=sum(event.required for event in keyed.events))
            # With no filler in common, the most confident row speaks for a story of one event.
            pairs = pairs or [(0, 0)] * (len(keyed.events) == 1)
            found += [(rows[r], keyed.events[e]) for r, e in pairs if keyed.events[e].required]

    required = [e for keyed in key.documents.values() for e in keyed.events if e.required]
    days = [bool(row.when and row.when.value == e.date) for row, e in found if e.date]
    towns = [_is_in(row, event) for row, event in found if event.places]
    return RowScores(
        Tally(right.total(), given.total() - right.total(), wanted.total()),
        {role: Tally(right[role], given[role] - right[role], wanted[role]) for role in key.roles},
        counts["rows"] / counts["events"] if counts["events"] else None,
        Tally(days.count(True), days.count(False), sum(bool(e.date) for e in required)),
        Tally(towns.count(True), towns.count(False), sum(bool(e.places) for e in required)),
    )


def _texts_by_role(row: Event, roles: Sequence[str]) -> dict[str, list[str]]:
    return {
        role: sorted({" ".join(f.text.casefold().split()) for f in row.fillers if f.role == role})
        for role in roles
    }


def _overlap(texts: dict[str, list[str]], event: KeyedEvent) -> _Overlap:
    overlap = _Overlap(Counter(), Counter())
    for role, own in texts.items():
        entities = event.entities(role) if own else []
        gains = [
            [(1 + needed) * any(is_mention(text, m) for m in some) for some, needed in entities]
            for text in own
        ]
        for _, entity in _best_pairs(gains):
            (overlap.required if entities[entity][1] else overlap.optional)[role] += 1
    return overlap


def _best_pairs(gains: Sequence[Sequence[float]]) -> list[tuple[int, int]]:
    if not np.size(gains):
        return []
    pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
    return [(row, column) for row, column in pairs if gains[row][column] > 0]


def _is_in(row: Event, event: KeyedEvent) -> bool:
    return words_of(row.where.name if row.where else "") in map(words_of, event.places)
