"""Parses, and the segments of the index that are made from them.

Both are stored under the version of the rules that parsed them, so a corpus can be parsed again
while its projects read the old parses. Every version is cut into the same batches.
"""

import zlib
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from patternsmith.patterns.frames import Parse
from patternsmith.store.tables import parses, segments

_DECODER = msgspec.msgpack.Decoder(Parse)


class Edition(NamedTuple):
    """A corpus as one version of the rules parsed it."""

    corpus_id: int
    parse_version: int


class ParsedBatch(NamedTuple):
    """What parsing adds to a batch of documents, ready to store."""

    parses: list[bytes]
    fingerprints: list[bytes]
    segment: bytes


def pack_parse(parse: Parse) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(parse))


def unpack_parse(data: bytes) -> Parse:
    return _DECODER.decode(zlib.decompress(data))


def add(db: Connection, edition: Edition, start: int, parsed: ParsedBatch) -> None:
    key = edition._asdict()
    rows = [key | {"position": p, "data": data} for p, data in enumerate(parsed.parses, start)]
    db.execute(insert(parses), rows)
    db.execute(insert(segments), key | {"start": start, "data": parsed.segment})


def count(db: Connection, edition: Edition) -> int:
    """How many documents have a parse. They are always the corpus's first."""
    last = select(func.max(parses.c.position) + 1).filter_by(**edition._asdict())
    return db.scalar(last) or 0


def keep_only(db: Connection, corpus_id: int, versions: Collection[int]) -> None:
    for table in (parses, segments):
        others = table.c.parse_version.not_in(versions)
        db.execute(delete(table).filter_by(corpus_id=corpus_id).where(others))


def batches(db: Connection, edition: Edition, count: int) -> list[range]:
    """The positions in each batch of the first `count` documents. Some batch must end there."""
    query = select(segments.c.start).filter_by(**edition._asdict()).where(segments.c.start < count)
    return [range(*ends) for ends in pairwise([*sorted(db.scalars(query)), count])]


def read_segments(db: Connection, edition: Edition, start: int, end: int) -> Iterator[bytes]:
    yield from db.scalars(
        select(segments.c.data)
        .filter_by(**edition._asdict())
        .where(segments.c.start >= start, segments.c.start < end)
        .order_by(segments.c.start)
        .execution_options(yield_per=100)
    )


def segment_bytes(db: Connection, edition: Edition, count: int) -> int:
    query = select(func.sum(func.length(segments.c.data))).filter_by(**edition._asdict())
    return db.scalar(query.where(segments.c.start < count)) or 0


def replace_segment(db: Connection, edition: Edition, start: int, data: bytes) -> None:
    db.execute(update(segments).filter_by(**edition._asdict(), start=start).values(data=data))
