"""An open file, wherever it came from, and the rules for files' names."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from patternsmith.intake import limits

_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class File:
    """An open file, readable until the walk moves on.

    `source` is for messages. `name` is for ids: it leaves out the folder or archive that the user
    gave, and any ".gz", so that the same files have the same ids however they were packed. The
    `allowance` is shared by everything that came out of one file on disk.
    """

    source: str
    name: str
    stream: IO[bytes]
    allowance: limits.Allowance
    given_by_name: bool = False

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def size(self) -> int:
        return self.stream.seek(0, io.SEEK_END)

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        return self.stream.read(size)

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
                self.allowance.spend(sum(part.file_size for part in package.infolist()))
        stream.seek(0)
        return stream


def is_hidden(name: str) -> bool:
    # "~$" marks the lock file of a document that is open in Word or Excel.
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def natural_order(name: str) -> tuple[str, str]:
    """Sorts "2.txt" before "10.txt"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name
