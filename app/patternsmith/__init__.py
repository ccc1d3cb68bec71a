"""Discover event patterns in unlabelled text, and extract events with them."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from patternsmith.workflows.exports.applying import TextExtractor

__all__ = ["load"]


def load(base: str | PathLike[str], *, threshold: float | None = None) -> "TextExtractor":
    """Open a pattern base. `threshold` is the least confidence of a filler, in place of its own."""
    # Imported here so that the command line, which passes through this file, starts at once.
    from patternsmith.workflows.exports.applying import TextExtractor, load_base

    return TextExtractor(load_base(base), threshold=threshold)
