"""Parses as they are stored: compressed MessagePack."""

import zlib
from typing import NamedTuple

import msgspec

from patternsmith.patterns.frames import Parse

_DECODER = msgspec.msgpack.Decoder(Parse)


class ParsedBatch(NamedTuple):
    """What parsing adds to a batch of documents, ready to store."""

    parses: list[bytes]
    fingerprints: list[bytes]
    segment: bytes


def pack_parse(parse: Parse) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(parse))


def unpack_parse(data: bytes) -> Parse:
    return _DECODER.decode(zlib.decompress(data))
