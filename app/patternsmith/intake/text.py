"""Bytes to text, and text that every database can hold."""

import codecs
import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from bs4 import UnicodeDammit

from patternsmith.errors import UserError
from patternsmith.intake import limits

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
# Tried in order. Latin-1 covers the five bytes that Windows-1252 leaves undefined.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
_EMPTY = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte-order mark."""
    if data in _EMPTY:
        return ""
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if _is_binary(text):
        raise UserError(
            "This is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. "
            "Save it as UTF-8."
        )
    return text


def _is_binary(text: str) -> bool:
    # Fixed-width exports pad a text with runs of NUL, so a run counts once.
    start = re.sub("\x00+", "\x00", text[:4096])
    return len(_CONTROL.findall(start)) > max(6, len(start) // 15)


@contextmanager
def open_lines(stream: IO[bytes], source: str) -> Iterator[Iterator[str]]:
    """The lines of a file of any size, with their endings as they stand."""
    stream.seek(0)
    wide = stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream.seek(0)
    # Latin-1 only cuts the bytes into lines. Each is then decoded by itself, so that exports
    # joined end to end may differ in their encoding.
    text = io.TextIOWrapper(stream, "utf_16" if wide else "latin_1", errors="replace", newline="")
    lines = _bounded_lines(text, source)
    try:
        yield lines if wide else (_decode_line(line) for line in lines)
    finally:
        if not stream.closed:
            text.detach()


def _decode_line(line: str) -> str:
    return line if line.isascii() and "\x00" not in line else decode(line.encode("latin_1"))


def _bounded_lines(text: IO[str], source: str) -> Iterator[str]:
    while line := text.readline(limits.MAX_LINE_CHARACTERS):
        if len(line) == limits.MAX_LINE_CHARACTERS:
            raise limits.LimitError(
                f"{source} has a line past the limit of {limits.MAX_LINE_CHARACTERS:,} "
                "characters. Put each document in a record of its own."
            )
        yield line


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
