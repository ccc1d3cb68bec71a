"""Read a pattern base's file. `apply` needs this, so it imports nothing of the database."""

import gzip
import zlib
from typing import IO

from patternsmith.errors import UserError
from patternsmith.intake.limits import MB
from patternsmith.intake.text import decode
from patternsmith.patterns.base import PatternBase, read_base

MAX_BASE_BYTES = 64 * MB
BASE_SUFFIXES = (".json", ".gz")


def base_from(stream: IO[bytes], source: str) -> PatternBase:
    """Gzipped if the name of the source says so."""
    try:
        unpacked = (
            gzip.GzipFile(fileobj=stream, mode="rb") if source.lower().endswith(".gz") else stream
        )
        data = unpacked.read(MAX_BASE_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{source} is damaged: {error}.") from error
    if len(data) > MAX_BASE_BYTES:
        raise UserError(
            f"{source} is past the limit of {MAX_BASE_BYTES // MB} MB for a pattern base. "
            "Check that it is the right file."
        )
    return read_base(decode(data), source)
