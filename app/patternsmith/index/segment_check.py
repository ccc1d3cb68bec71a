"""Tell whether a segment that comes from outside can stand for some documents."""

import zlib
from collections.abc import Sequence

import msgspec
import numpy as np

from patternsmith.index.segment import LAYOUT, STORED_INTEGER, TEXT, VERSION, Segment, is_current
from patternsmith.patterns.documents import Document

# Far more than a segment takes, unpacked.
_BYTES_FOR_A_CHARACTER = 200


def segment_fits(encoded: bytes, documents: Sequence[Document]) -> bool:
    """Whether it has today's layout, a row for each part of the parses, and no loose end."""
    if not is_current(encoded):
        return False
    most = _BYTES_FOR_A_CHARACTER * sum(len(document.text) + 1 for document in documents)
    try:
        unpacking = zlib.decompressobj()
        data = unpacking.decompress(encoded[len(VERSION) :], most)
        segment = msgspec.msgpack.decode(data, type=Segment)
        tables = {
            name: np.frombuffer(segment.tables[name], STORED_INTEGER).reshape(len(columns), -1)
            for name, columns in LAYOUT.items()
        }
    except (zlib.error, ValueError, KeyError):
        return False
    sizes = {name: rows.shape[1] for name, rows in tables.items()} | {TEXT: len(segment.vocabulary)}
    expected = {
        part: sum(len(getattr(document.parse, part)) for document in documents)
        for part in ("sentences", "phrases", "frames")
    }
    references = (
        (column, sizes[kind])
        for name, columns in LAYOUT.items()
        for column, kind in zip(tables[name], columns.values(), strict=True)
        if kind in sizes
    )
    return (
        unpacking.eof
        and sizes.items() >= (expected | {"documents": len(documents)}).items()
        and all(((column >= 0) & (column < size)).all() for column, size in references)
    )
