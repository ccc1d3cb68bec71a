"""An example's text as runs, for the template to escape and mark."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from patternsmith.project.cards import Example


class Run(NamedTuple):
    text: str
    slot: str | None
    """That of the innermost filler here."""
    is_trigger: bool
    opens: bool
    """Whether this is the first run of its filler."""
    stands_for: str
    """After a pronoun or short name, the full mention."""


def runs_of(example: Example) -> Iterator[Run]:
    text = example.text
    marks = [mark for mark in example.marks if 0 <= mark.start < mark.end <= len(text)]
    edges = {0, len(text), *(edge for mark in marks for edge in (mark.start, mark.end))}
    opened = set()
    for start, end in pairwise(sorted(edges)):
        here = [mark for mark in marks if mark.start <= start and end <= mark.end]
        is_trigger = any(mark.slot is None for mark in here)
        filler = min((m for m in here if m.slot), key=lambda m: m.end - m.start, default=None)
        if filler is None:
            yield Run(text[start:end], None, is_trigger, False, "")
            continue
        resolved = end == filler.end and _differs(filler.filler, text[filler.start : end])
        opens = filler not in opened
        opened.add(filler)
        yield Run(text[start:end], filler.slot, is_trigger, opens, filler.filler * resolved)


def _differs(full_mention: str, here: str) -> bool:
    return full_mention.casefold().rstrip(".") != here.casefold().rstrip(".")
