"""Objects in files whose arrays are mapped into memory, and not read.

Loading one takes no time to speak of, only the pages that are used take up memory, and processes
share those. A file holds the arrays, then a pickle of the rest, and last where that begins.
"""

import io
import mmap
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

Result = TypeVar("Result")

_ALIGNMENT = 64
_OFFSET_BYTES = 8
# Linux caches a file in pieces as large as its writes, and maps a whole piece for one number.
_PIECE = 2**15
# These files can be made again, so they must never take the room that the database needs.
_SPARE_BYTES = 2**30
_NUMPY_PARTS = ("dtype", "ndarray", "scalar", "_frombuffer", "_reconstruct")
_MODULES_OF_DATA = tuple(
    f"{package}."
    for package in (
        "scipy.sparse",
        "patternsmith.index",
        "patternsmith.extraction",
        "patternsmith.learning",
    )
)


def kept_in(file: Path, compute: Callable[[], Result], shared: object = None) -> Result:
    """The file's object, which is computed and saved if the file is missing or unreadable.

    It may refer to `shared`, which is not saved with it.
    """
    with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
        found: Result = _load(file, shared)
        return found
    result = compute()
    with suppress(OSError):
        _save(result, file, shared)
        result = _load(file, shared)
    return result


def _save(value: object, file: Path, shared: object) -> None:
    arrays: list[pickle.PickleBuffer] = []

    class Pickler(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            return 0 if part is shared is not None else None

    Pickler(rest := io.BytesIO(), 5, buffer_callback=arrays.append).dump(value)
    file.parent.mkdir(parents=True, exist_ok=True)
    if shutil.disk_usage(file.parent).free < sum(a.raw().nbytes for a in arrays) + _SPARE_BYTES:
        raise OSError("The disk is nearly full.")
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        with (draft := Path(folder, file.name)).open("wb") as stream:
            places = []
            for array in arrays:
                stream.write(bytes(-stream.tell() % _ALIGNMENT))
                places.append((stream.tell(), len(raw := array.raw())))
                stream.writelines(raw[at : at + _PIECE] for at in range(0, len(raw), _PIECE))
            start = stream.tell()
            pickle.dump(places, stream)
            stream.write(rest.getvalue() + start.to_bytes(_OFFSET_BYTES))
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)


def _load(file: Path, shared: object) -> Any:
    with file.open("rb") as stream:
        # A private copy, since SciPy sorts a matrix's entries in place.
        mapped = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY))
    rest = io.BytesIO(mapped[int.from_bytes(mapped[-_OFFSET_BYTES:]) :])
    arrays = [mapped[start : start + size] for start, size in _DataUnpickler(rest).load()]
    unpickler = _DataUnpickler(rest, buffers=arrays)
    unpickler.shared = shared
    return unpickler.load()


class _DataUnpickler(pickle.Unpickler):
    """A data folder may come from someone else, so a file can name only what holds data."""

    shared: object = None

    def persistent_load(self, _id: object) -> object:
        return self.shared

    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] == "numpy" and name in _NUMPY_PARTS:
            return super().find_class(module, name)
        if module.startswith(_MODULES_OF_DATA):
            found = super().find_class(module, name)
            if isinstance(found, type) and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data.")
