"""Read archives of version 1, whose documents had no typed source and whose claims no offsets."""

from collections.abc import Iterable
from typing import Any

import msgspec

from patternsmith.intake.sources import source_from
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Parse
from patternsmith.store.upgrades import with_claim_offsets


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


def upgrade_manifest(text: bytes, batches: Iterable[bytes]) -> bytes:
    manifest = msgspec.json.decode(text)
    # A first pass only finds which phrases are wanted, so that no others are held in memory.
    spans: dict[tuple[str, int], tuple[int, int]] = {}
    with_claim_offsets(manifest["log"], lambda *claimed: spans.setdefault(claimed, (0, 0)))
    wanted = {doc for doc, _ in spans}
    for data in batches if wanted else ():
        for _, d in read_batch(data):
            if d.id in wanted:
                spans |= {(d.id, n): (p.start, p.end) for n, p in enumerate(d.parse.phrases)}
    manifest["log"] = with_claim_offsets(manifest["log"], lambda *claimed: spans[claimed])
    return msgspec.json.encode(manifest)
