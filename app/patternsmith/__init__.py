"""Discover event patterns in unlabelled text, and extract events with them."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from patternsmith.workflows.exports.applying import TextExtractor

__all__ = ["load"]


def load(
    base: str | PathLike[str],
    *,
    threshold: float | None = None,
    parser: str | PathLike[str] | None = None,
) -> "TextExtractor":
    """Open a pattern base.

    `threshold`, the least confidence of a filler, and `parser`, a spaCy pipeline or its folder,
    take the place of the base's own.
    """
    # Imported here so that the command line, which passes through this file, starts at once.
    from patternsmith.workflows.exports.applying import TextExtractor, load_base

    opened = load_base(base)
    if parser:
        opened = opened.model_copy(update={"parser": str(parser)})
    return TextExtractor(opened, threshold=threshold)
