"""Find a reader in the platform's cache folder, and put it there on first use."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from patternsmith.config import DEFAULT_READER
from patternsmith.errors import UserError
from patternsmith.language.reader.checkpoint import FILES
from patternsmith.language.reader.reading import Reader

# Told what is going on, and the share of it that is done, from 0 to 1.
Progress = Callable[[str, float], None]

# The default is pinned, so that every installation has the same weights.
_REVISIONS = {DEFAULT_READER: "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4"}
# Raise this when conversion changes, and models are converted again.
_FORMAT = 1


def load_reader(
    name_or_folder: str | Path = DEFAULT_READER, progress: Progress = lambda step, share: None
) -> Reader:
    """The reader in a folder, or else the one of that name on Hugging Face.

    Only the first use of a name needs the network. A model that cannot be had, or cannot be a
    reader, raises `UserError`.
    """
    from filelock import FileLock

    source = str(name_or_folder)
    folder = _converted_folder(source)
    # The runtime has many errors for a model that is absent or damaged. All have the same cure.
    with suppress(Exception):
        return Reader(folder)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        progress("Waiting for the reader", 0)
        # The system frees the lock of a process that is killed.
        with FileLock(f"{folder}.lock"):
            with suppress(Exception):
                return Reader(folder)
            _store(_prepare(source, progress), folder)
    except OSError as error:
        raise UserError(
            f"Could not store the reader in {folder.parent}: {error}. "
            "Check that the folder is writable and that the disk has room."
        ) from error
    return Reader(folder)


def _local_folder(source: str) -> Path | None:
    path = os.path.expanduser(source)  # noqa: PTH111 (pathlib's raises on an unknown user)
    return Path(path).resolve() if os.path.isdir(path) else None  # noqa: PTH112


def _converted_folder(source: str) -> Path:
    """Its name depends on all that the conversion does, so that it is never out of date."""
    origin: list[object] = [_FORMAT, source, _REVISIONS.get(source)]
    if local := _local_folder(source):
        files = [file.stat() for name in FILES for file in local.glob(name)]
        origin = [_FORMAT, str(local), [(file.st_size, file.st_mtime_ns) for file in files]]
    label = re.sub(r"\W+", "-", (local or Path(source)).name, flags=re.ASCII)[:60]
    digest = hashlib.sha256(ascii(origin).encode()).hexdigest()[:12]
    return user_cache_path("patternsmith") / "readers" / f"{label}-{digest}"


def _prepare(source: str, progress: Progress) -> dict[str, bytes]:
    from patternsmith.language.reader.conversion import convert
    from patternsmith.language.reader.hub import fetch_checkpoint

    local = _local_folder(source)
    checkpoint = local or fetch_checkpoint(
        source, _REVISIONS.get(source), lambda share: progress("Downloading the reader", share)
    )
    progress("Converting the reader", 0)
    files = convert(checkpoint, local.name if local else source)
    progress("Converting the reader", 1)
    return files


def _store(files: dict[str, bytes], folder: Path) -> None:
    """The folder appears whole or not at all. What a killed process left is written over."""
    partial = folder.with_name(f"{folder.name}.partial")
    partial.mkdir(exist_ok=True)
    for name, contents in files.items():
        with (partial / name).open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
    shutil.rmtree(folder, ignore_errors=True)
    partial.rename(folder)
