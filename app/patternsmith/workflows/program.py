"""Names for files that hold what this program has worked out."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

import patternsmith


@cache
def program_digest() -> str:
    """Tells this program from any other version, whose results could differ."""
    sources = sorted(Path(patternsmith.__file__).parent.rglob("*.py"))
    return digest_of(version("numpy"), version("scipy"), *(file.read_bytes() for file in sources))


def digest_of(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
    return digest.hexdigest()[:12]
