"""Bytes to text, and text that every database can hold."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from patternsmith.errors import UserError
from patternsmith.intake import limits

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_BOM = "\ufeff"


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    return data.decode(_encoding(data)).removeprefix(_BOM)


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise UserError("This is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return match.encoding


@contextmanager
def open_lines(stream: IO[bytes], source: str) -> Iterator[Iterator[str]]:
    """The lines of a file of any size, with their endings as they stand."""
    encoding = _encoding(_sample(stream))
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
    try:
        yield _lines(text, source)
    finally:
        if not stream.closed:
            text.detach()


def _sample(stream: IO[bytes]) -> bytes:
    """The first run of whole lines that is more than ASCII, which all the encodings share."""
    stream.seek(0)
    while block := stream.read(limits.MB) + stream.readline(limits.MAX_LINE_CHARACTERS):
        if not block.isascii():
            # In UTF-16 a line's last byte follows the "\n".
            return block[:-1] if len(block) % 2 and block.endswith(b"\n") else block
    return b""


def _lines(text: IO[str], source: str) -> Iterator[str]:
    while line := text.readline(limits.MAX_LINE_CHARACTERS):
        if len(line) == limits.MAX_LINE_CHARACTERS:
            raise limits.LimitError(
                f"{source} has a line past the limit of {limits.MAX_LINE_CHARACTERS:,} "
                "characters. Put each document in a record of its own."
            )
        # Files that were joined end to end hold a byte-order mark at each seam.
        yield line.removeprefix(_BOM)


def storable(text: str) -> str:
    """Replace each NUL and lone surrogate by one U+FFFD, so that offsets hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def storable_value(value: Any) -> Any:
    """A cell or JSON value as strict JSON can hold it: dates as text, 7.0 as 7, NaN as null."""
    match value:
        case None | bool() | int():
            return value
        case float() if not math.isfinite(value):
            return None
        case float():
            return int(value) if value.is_integer() else value
        case list():
            return [storable_value(item) for item in value]
        case dict():
            return {storable(key): storable_value(item) for key, item in value.items()}
        case _:
            return storable(str(value))


def as_text(value: Any) -> str:
    """A field's value as it would be typed, with no space around it."""
    return "" if value is None else str(value).strip()
