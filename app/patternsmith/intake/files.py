"""Walk files, folders and archives, in an order that does not depend on the file system."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO

from patternsmith.errors import UserError
from patternsmith.intake import limits
from patternsmith.intake.documents import Problem
from patternsmith.intake.text import storable

_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_UNPACK_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, LZMAError, NotImplementedError)
_ENCRYPTED_FLAG = 0x1


@dataclass(frozen=True)
class File:
    """An open file, readable until the walk moves on.

    `source` is for messages. `name` is for ids: it leaves out the folder or archive that the user
    gave, and any ".gz", so that the same files have the same ids however they were packed.
    """

    source: str
    name: str
    stream: IO[bytes]
    given_by_name: bool = False

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def size(self) -> int:
        return self.stream.seek(0, io.SEEK_END)

    def read(self) -> bytes:
        """All of the file, for the formats that cannot be streamed."""
        limits.check_whole_file(self.size, self.source)
        self.stream.seek(0)
        return self.stream.read()

    def read_package(self) -> IO[bytes]:
        """All of an office file, which is an archive inside and so can swell like one."""
        stream = io.BytesIO(self.read())
        if zipfile.is_zipfile(stream):
            with zipfile.ZipFile(stream) as package:
                _Allowance(self).spend(sum(part.file_size for part in package.infolist()))
        stream.seek(0)
        return stream


class _Allowance:
    """The bytes that an archive, with all those inside it, may still unpack to."""

    def __init__(self, archive: File) -> None:
        self._source = archive.source
        self._limit = limits.unpack_allowance(archive.size)
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            raise limits.LimitError(
                f"{self._source} unpacks to more than {self._limit // limits.MB:,} MB, the limit "
                "for an archive of its size. If you trust it, unpack it and import the files."
            )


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
        names = sorted((path.name for path in folder.iterdir()), key=_natural_order)
    except OSError as error:
        yield Problem(prefix or storable(folder.name), f"Cannot be opened: {error.strerror}.")
        return
    for name in names:
        if _is_hidden(name):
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
        file = File(name, name, stream, given_by_name)
        yield from _unpack(file, _Allowance(file), depth=0)


def _unpack(file: File, allowance: _Allowance, depth: int) -> Iterator[File | Problem]:
    if file.suffix not in {".gz", ".zip"}:
        yield file
        return
    if depth == limits.MAX_ARCHIVE_NESTING:
        raise limits.LimitError(
            f"{file.source} is past the limit of {limits.MAX_ARCHIVE_NESTING} archives inside "
            "one another. Unpack the outer ones first."
        )
    file.stream.seek(0)
    for inner in (_gunzip if file.suffix == ".gz" else _unzip)(file, allowance):
        if isinstance(inner, Problem):
            yield inner
        else:
            yield from _unpack(inner, allowance, depth + 1)


def _gunzip(file: File, allowance: _Allowance) -> Iterator[File | Problem]:
    with gzip.open(file.stream, "rb") as packed, _scratch() as copy:
        try:
            while block := packed.read1(limits.MB):
                allowance.spend(len(block))
                copy.write(block)
        except _UNPACK_ERRORS as error:
            yield _damaged(file.source, error)
            if not copy.tell():
                return
        yield replace(file, name=file.name[: -len(".gz")], stream=copy)


def _unzip(file: File, allowance: _Allowance) -> Iterator[File | Problem]:
    try:
        archive = zipfile.ZipFile(file.stream)
    except (*_UNPACK_ERRORS, ValueError) as error:
        yield _damaged(file.source, error)
        return
    prefix = "" if file.given_by_name else f"{file.name}/"
    with archive:
        members = _members(archive)
        # zipfile never reads past a member's declared size.
        allowance.spend(sum(member.file_size for _, member in members))
        for name, member in members:
            source = f"{file.source}/{name}"
            if member.flag_bits & _ENCRYPTED_FLAG:
                yield Problem(source, "It is locked with a password. Unpack it first.")
                continue
            with _scratch() as copy:
                try:
                    with archive.open(member) as packed:
                        while block := packed.read(limits.MB):
                            copy.write(block)
                except (*_UNPACK_ERRORS, ValueError) as error:
                    yield _damaged(source, error)
                else:
                    yield File(source, prefix + name, copy)


def _members(archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    members = []
    for member in archive.infolist():
        path = storable(member.filename).replace("\\", "/")
        parts = [part for part in path.split("/") if part not in {"", ".", ".."}]
        if not path.endswith("/") and not any(map(_is_hidden, parts)):
            members.append(("/".join(parts), member))
    return sorted(members, key=lambda pair: [_natural_order(part) for part in pair[0].split("/")])


def _scratch() -> IO[bytes]:
    return SpooledTemporaryFile(max_size=16 * limits.MB)


def _damaged(source: str, error: Exception) -> Problem:
    return Problem(source, f"Cannot be unpacked in full ({error}). Pack or download it again.")


def _is_hidden(name: str) -> bool:
    # "~$" marks the lock file of a document that is open in Word or Excel.
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def _natural_order(name: str) -> tuple[str, str]:
    """Sorts "2.txt" before "10.txt"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
