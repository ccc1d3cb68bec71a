"""The names of corpora, projects and people."""

import getpass
import unicodedata
from collections.abc import Collection, Iterable
from itertools import chain, count

from patternsmith.errors import UserError
from patternsmith.patterns.scenario import unknown

MAX_NAME_CHARACTERS = 100


class NotFoundError(UserError):
    pass


def tidy_name(name: str, what: str) -> str:
    """The name as it is stored, however its spaces and accents were typed."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise UserError(f"Give the {what} a name.")
    if len(name) > MAX_NAME_CHARACTERS:
        raise UserError(f"A {what}'s name can have at most {MAX_NAME_CHARACTERS} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError(f"The {what}'s name {name!r} holds a control character. Take it out.")
    return name


def unused_name(wanted: str, taken: Collection[str]) -> str:
    numbered = (f"{wanted[: MAX_NAME_CHARACTERS - 10]} ({number})" for number in count(2))
    return next(name for name in chain([wanted], numbered) if name not in taken)


def not_found(what: str, key: int | str, known: Iterable[str]) -> NotFoundError:
    if isinstance(key, int):
        return NotFoundError(f"There is no {what} number {key}.")
    message = unknown(what, key, known)
    return NotFoundError(message[0].upper() + message[1:])


def local_analyst() -> str:
    """Whom decisions are recorded under where nobody signs in."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "analyst"
