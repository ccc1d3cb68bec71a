"""Whatever puts phrases forward for a role."""

from dataclasses import dataclass

from patternsmith.index.arrays import Ints
from patternsmith.index.corpus_index import Hits
from patternsmith.patterns.base import ApprovedPattern

Matched = tuple[ApprovedPattern, Hits]


@dataclass(frozen=True)
class Nominator:
    """A mapped slot of an approved pattern, the classes of a role, or its taught weights."""

    name: str
    role: int
    phrases: Ints
    frames: Ints
    """The frame in which each phrase was found, or ABSENT."""
    matched: Matched | None = None
    slot: str = ""
    is_taught: bool = False
    is_from_title: bool = False
