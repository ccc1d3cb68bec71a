"""Passwords, hashed with Argon2id."""

import threading
import unicodedata

from pwdlib import PasswordHash

from patternsmith.errors import UserError

MIN_CHARACTERS = 10
MAX_CHARACTERS = 1000

_hasher = PasswordHash.recommended()
# Each hash takes 64 MB, so a flood of sign-ins must queue.
_turns = threading.Semaphore(2)


def hash_password(password: str) -> str:
    if not MIN_CHARACTERS <= len(password) <= MAX_CHARACTERS:
        raise UserError(
            f"A password needs {MIN_CHARACTERS} to {MAX_CHARACTERS:,} characters. "
            "A few unrelated words make a good one."
        )
    with _turns:
        return _hasher.hash(_as_bytes(password))


def is_right(password: str, password_hash: str | None) -> bool:
    """It takes as long without a hash, so that timing does not tell which names have accounts."""
    with _turns:
        if password_hash is None:
            _hasher.hash(_as_bytes(password))
            return False
        return _hasher.verify(_as_bytes(password), password_hash)


def _as_bytes(password: str) -> bytes:
    """The same however a keyboard composes its accents."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
