"""Results go to standard output or a file, and messages to standard error."""

import gzip
import json
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from patternsmith.errors import UserError

# A document's id or a file's name must not be able to drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(message: object) -> None:
    print(_CONTROL.sub("\ufffd", str(message)), file=sys.stderr, flush=True)


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path] = ()) -> Iterator[IO[bytes]]:
    """A file takes the place of `path` only once it is complete."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    elif path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
        raise UserError(f"{path} is also an input. Write the result to another file.")
    else:
        with _replacing(path.resolve()) as stream:
            if path.suffix.lower() != ".gz":
                yield stream
                return
            with gzip.GzipFile(path.name, "wb", fileobj=stream, mtime=0) as packed:
                yield cast(IO[bytes], packed)


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    partial = path.with_name(f".{secrets.token_hex(4)}.partial")
    try:
        stream = partial.open("xb")
    except OSError as error:
        raise UserError(f"{path} cannot be written: {error.strerror}.") from error
    try:
        with stream:
            if path.exists():
                shutil.copymode(path, partial)
            yield stream
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json_lines(stream: IO[bytes], records: Iterable[dict[str, Any]]) -> None:
    """In ASCII, since many readers split lines at U+2028 and U+0085 too."""
    for record in records:
        stream.write(json.dumps(record).encode() + b"\n")
