"""A card that could be asked next, and what its answer should gain."""

from collections.abc import Callable
from typing import NamedTuple

from patternsmith.project.cards import Card


class Question(NamedTuple):
    gain: float
    """Roughly in points of F, so that the kinds of card can be compared."""
    card: Callable[[], Card | None]
    """It gives None where, on a closer look, there is nothing to ask."""
