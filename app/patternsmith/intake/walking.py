"""Walk files, folders and archives, in an order that does not depend on the file system."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from patternsmith.errors import UserError
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File, is_hidden, natural_order
from patternsmith.intake.limits import Allowance
from patternsmith.intake.text import storable
from patternsmith.intake.unpacking import unpack


def walk(paths: Sequence[Path]) -> Iterator[File | Problem]:
    """Every file under `paths`, unpacked. A missing path is refused before any is read."""
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no file or folder at {path}. Check the path.")
    return (found for path in paths for found in _walk_given(path))


def _walk_given(path: Path) -> Iterator[File | Problem]:
    name = storable(path.name or path.resolve().name)
    empty = True
    for found in (
        _walk_folder(path, "", set()) if path.is_dir() else _open(path, name, given_by_name=True)
    ):
        empty = False
        yield found
    if empty:
        yield Problem(name, "There are no files in it, other than hidden ones.")


def _walk_folder(folder: Path, prefix: str, seen: set[Path]) -> Iterator[File | Problem]:
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        names = sorted((path.name for path in folder.iterdir()), key=natural_order)
    except OSError as error:
        yield Problem(prefix or storable(folder.name), f"Cannot be opened: {error.strerror}.")
        return
    for name in names:
        if is_hidden(name):
            continue
        if (folder / name).is_dir():
            yield from _walk_folder(folder / name, f"{prefix}{storable(name)}/", seen)
        else:
            yield from _open(folder / name, prefix + storable(name), given_by_name=False)


def _open(path: Path, name: str, *, given_by_name: bool) -> Iterator[File | Problem]:
    if not path.is_file():
        yield Problem(name, "This is a broken link, a pipe or a device. Give a saved file.")
        return
    try:
        stream = path.open("rb")
    except OSError as error:
        yield Problem(name, f"Cannot be opened: {error.strerror}.")
        return
    with stream:
        allowance = Allowance(name, path.stat().st_size)
        yield from unpack(File(name, name, stream, allowance, given_by_name))
