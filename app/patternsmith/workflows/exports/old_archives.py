"""Read archives of version 1, whose documents had no typed source and whose claims no offsets."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import msgspec

from patternsmith.intake.sources import source_from
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Parse
from patternsmith.store.housekeeping import StoredEntry
from patternsmith.store.upgrades import Locate, with_claim_offsets


class _OldDocument(msgspec.Struct):
    id: str
    original_id: str
    title: str
    metadata: dict[str, Any]
    text: str
    parse: Parse


def read_batch(data: bytes) -> list[tuple[str, Document]]:
    return [
        (d.original_id, Document(d.id, d.text, source_from(d.title, d.metadata), d.parse))
        for d in msgspec.json.decode(data, type=list[_OldDocument])
    ]


def read_log(rows: list[bytes], batches: Iterable[list[tuple[str, Document]]]) -> list[StoredEntry]:
    def upgraded(locate: Locate) -> list[StoredEntry]:
        changed = (with_claim_offsets(msgspec.json.decode(row), locate) for row in rows)
        return [StoredEntry.model_validate_json(msgspec.json.encode(row)) for row in changed]

    # A first pass finds which phrases are wanted, so that no other documents are held in memory.
    spans: dict[tuple[str, int], tuple[int, int]] = {}
    log = upgraded(lambda *claimed: spans.setdefault(claimed, (0, 0)))
    if not (wanted := {doc for doc, _ in spans}):
        return log
    for _, d in chain.from_iterable(batches):
        if d.id in wanted:
            spans |= {(d.id, place): (p.start, p.end) for place, p in enumerate(d.parse.phrases)}
    return upgraded(lambda *claimed: spans[claimed])
