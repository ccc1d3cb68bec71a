"""Archives and compressed files, unpacked one member at a time."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from patternsmith.intake import limits
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File, is_hidden, natural_order
from patternsmith.intake.text import storable

Member = TypeVar("Member")

_DAMAGE = (
    *(OSError, EOFError, ValueError, NotImplementedError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
)
_ENCRYPTED_FLAG = 0x1
# A compressed tar can list millions of empty members, so each counts as this many bytes at least.
_TAR_MEMBER_BYTES = 8 * 1024


def unpack(file: File, depth: int = 0) -> Iterator[File | Problem]:
    """The file itself or, if it is packed, every file inside it."""
    if file.suffix not in _UNPACKERS:
        yield file
        return
    if depth == limits.MAX_ARCHIVE_NESTING:
        raise limits.LimitError(
            f"{file.source} is past the limit of {limits.MAX_ARCHIVE_NESTING} archives inside "
            "one another. Unpack the outer ones first."
        )
    file.stream.seek(0)
    for inner in _UNPACKERS[file.suffix](file):
        yield from [inner] if isinstance(inner, Problem) else unpack(inner, depth + 1)


def _decompress(
    opener: Callable[[IO[bytes]], Any], inner_suffix: str, file: File
) -> Iterator[File | Problem]:
    with opener(file.stream) as packed, _scratch() as copy:
        try:
            while block := packed.read1(limits.MB):
                file.allowance.spend(len(block))
                copy.write(block)
        except _DAMAGE as error:
            yield _damaged(file.source, error)
            if not copy.tell():
                return
        yield replace(file, name=file.name[: -len(file.suffix)] + inner_suffix, stream=copy)


def _unzip(file: File) -> Iterator[File | Problem]:
    try:
        archive = zipfile.ZipFile(file.stream)
    except _DAMAGE as error:
        yield _damaged(file.source, error)
        return
    with archive:
        members = _in_order((member.filename, member) for member in archive.infolist())
        # zipfile never reads past a member's declared size.
        file.allowance.spend(sum(member.file_size for _, member in members))
        for name, member in members:
            if member.flag_bits & _ENCRYPTED_FLAG:
                message = "It is locked with a password. Unpack it first."
                yield Problem(f"{file.source}/{name}", message)
            else:
                yield from _copy_of(partial(archive.open, member), name, file)


def _untar(file: File) -> Iterator[File | Problem]:
    members = []
    try:
        archive = tarfile.TarFile(fileobj=file.stream, encoding="utf-8")
        for member in archive:
            file.allowance.spend(_TAR_MEMBER_BYTES + (member.size if member.issparse() else 0))
            members.append(member)
    except _DAMAGE as error:
        yield _damaged(file.source, error)
    for name, member in _in_order((m.name, m) for m in members if not m.isdir()):
        if member.isfile():
            yield from _copy_of(partial(archive.extractfile, member), name, file)
        else:
            yield Problem(f"{file.source}/{name}", "This is a link or a device, and was not read.")


def _copy_of(open_member: Callable[[], Any], name: str, archive: File) -> Iterator[File | Problem]:
    source = f"{archive.source}/{name}"
    with _scratch() as copy:
        try:
            with open_member() as packed:
                while block := packed.read(limits.MB):
                    copy.write(block)
        except _DAMAGE as error:
            yield _damaged(source, error)
        else:
            prefix = "" if archive.given_by_name else f"{archive.name}/"
            yield File(source, prefix + name, copy, archive.allowance)


def _in_order(members: Iterable[tuple[str, Member]]) -> list[tuple[str, Member]]:
    """The members that are files and not hidden, under plain relative names."""
    kept = []
    for given_name, member in members:
        path = storable(given_name).replace("\\", "/")
        parts = [part for part in path.split("/") if part not in {"", ".", ".."}]
        if not path.endswith("/") and not any(map(is_hidden, parts)):
            kept.append(("/".join(parts), member))
    return sorted(kept, key=lambda pair: [natural_order(part) for part in pair[0].split("/")])


def _scratch() -> IO[bytes]:
    return SpooledTemporaryFile(max_size=16 * limits.MB)


def _damaged(source: str, error: Exception) -> Problem:
    return Problem(source, f"Cannot be unpacked in full ({error}). Pack or download it again.")


_UNPACKERS: dict[str, Callable[[File], Iterator[File | Problem]]] = {
    ".zip": _unzip,
    ".tar": _untar,
    ".gz": partial(_decompress, gzip.open, ""),
    ".bz2": partial(_decompress, bz2.open, ""),
    ".xz": partial(_decompress, lzma.open, ""),
    ".tgz": partial(_decompress, gzip.open, ".tar"),
    ".tbz2": partial(_decompress, bz2.open, ".tar"),
    ".txz": partial(_decompress, lzma.open, ".tar"),
}
