"""Bytes to text, and text that every database can hold."""

import codecs
import math
import re
from typing import IO, Any

import webencodings

from patternsmith.intake import limits

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n?|\n")
_BLOCK_BYTES = 64 * 1024
_STRAY_BYTES = "windows-1252-for-stray-bytes"


def _as_windows_1252(error: Any) -> tuple[str, int]:
    """What becomes of bytes that are not valid where they stand.

    Detectors take a whole UTF-8 file for another encoding once one byte is wrong. This way such
    a byte spoils only itself, and a file in Windows-1252 is just one that has many of them.
    """
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Bytes as a browser decodes them: by their byte-order mark, or else as `encoding`."""
    return str(webencodings.decode(data, encoding, _STRAY_BYTES)[0])


def declared_encoding(label: str | None) -> str:
    """The encoding for a page or mail that names its charset.

    Western labels are often left on what is now UTF-8, and `decode` reads both kinds alike.
    """
    found = webencodings.lookup(label or "")
    is_unsure = not found or found.name in ("windows-1252", "utf-16le", "utf-16be", "replacement")
    return "utf-8" if is_unsure else str(found.name)


class Lines:
    """The lines of a file of any size, with their endings as they stand.

    Each keeps its own place in the stream, so a file can be read twice at once.
    """

    def __init__(self, stream: IO[bytes], source: str) -> None:
        self._stream, self._source = stream, source
        self._decoder = webencodings.IncrementalDecoder("utf-8", _STRAY_BYTES)
        self._bytes_read = self._skipped = 0
        self._text, self._start = "", 0
        self.number = 0
        """How many lines have been given or skipped."""

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        found, has_more = _LINE_END.search(self._text, self._start), True
        # A carriage return at the very end may be half of a line ending.
        while has_more and (not found or found.end() == len(self._text)):
            has_more = self._read_more()
            found = _LINE_END.search(self._text, self._start)
        line = self._text[self._start : found.end() if found else None]
        if not line:
            raise StopIteration
        limits.check_line(len(line), self._source)
        self._start += len(line)
        self.number += 1
        # Exports that were joined end to end each bring their byte-order mark.
        return line.removeprefix("\ufeff")

    def skip(self, filler: re.Pattern[str]) -> None:
        """Pass over the lines that hold only `filler`, in bulk, since there may be millions."""
        while run := filler.match(self._text, self._start):
            text, start, stop = self._text, self._start, min(run.end(), len(self._text) - 1)
            end = max(start, text.rfind("\n", start, stop) + 1, text.rfind("\r", start, stop) + 1)
            end += end > start and text.startswith("\r\n", end - 1)
            self.number += sum(text.count(mark, start, end) for mark in "\r\n")
            self.number -= text.count("\r\n", start, end)
            self._start, self._skipped = end, self._skipped + end - start
            limit = limits.MAX_BLANK_CHARACTERS
            limits.check_count(self._skipped, limit, "characters in empty lines", self._source)
            # The filler goes on only if it reaches the end, give or take half a pair of quotes.
            if run.end() < len(text) - 1 or not self._read_more():
                return

    def _read_more(self) -> bool:
        rest = self._text[self._start :]
        limits.check_line(len(rest), self._source)
        self._stream.seek(self._bytes_read)
        block = self._stream.read(max(_BLOCK_BYTES, len(rest) // 2))
        self._bytes_read += len(block)
        self._text, self._start = rest + self._decoder.decode(block, final=not block), 0
        return bool(block)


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
        case bytes():
            return storable(decode(value))
        case list() | tuple():
            return [storable_value(item) for item in value]
        case dict():
            return {storable(key): storable_value(item) for key, item in value.items()}
        case _:
            return storable(str(value))


def as_text(value: Any) -> str:
    """A field's value as it would be typed, with no space around it."""
    return "" if value is None else str(value).strip()
