"""A plain matcher for one document, as the reference for the index's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patternsmith.patterns.frames import Frame, Parse
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Pattern


class Match(NamedTuple):
    pattern: int
    """The pattern's place in the matcher's list."""
    frame: Frame
    slots: dict[str, list[int]]
    """The frame's slots; a constrained one keeps only the fillers that fit."""


class Matcher:
    """Looks patterns up by trigger, so that many cost little more than a few."""

    def __init__(self, patterns: Sequence[Pattern], lexicon: Lexicon) -> None:
        self._patterns = patterns
        self._lexicon = lexicon
        self._constraints = [
            [(slot, lexicon.members(value)) for slot, value in pattern.slots.items()]
            for pattern in patterns
        ]
        self._by_trigger: dict[tuple[str, str], list[int]] = defaultdict(list)
        for place, pattern in enumerate(patterns):
            for word in lexicon.members(pattern.trigger).words:
                self._by_trigger[pattern.pos, word].append(place)

    def matches(self, parse: Parse, *, negated: bool = False) -> Iterator[Match]:
        """Matches in frame order. Negated frames match only on request."""
        for frame in parse.frames:
            if frame.negated and not negated:
                continue
            for trigger in (frame.trigger, ANYTHING):
                for place in self._by_trigger.get((frame.pos, trigger), ()):
                    slots = self._fill(place, frame, parse)
                    if slots is not None and self._has_form(self._patterns[place], frame):
                        yield Match(place, frame, slots)

    def _fill(self, place: int, frame: Frame, parse: Parse) -> dict[str, list[int]] | None:
        fitting = {}
        for slot, members in self._constraints[place]:
            fillers = [f for f in frame.slots.get(slot, ()) if members.has_phrase(parse.phrases[f])]
            if not fillers:
                return None
            fitting[slot] = fillers
        return frame.slots | fitting

    def _has_form(self, pattern: Pattern, frame: Frame) -> bool:
        if pattern.voice and pattern.voice != frame.voice:
            return False
        if pattern.infinitive and not (
            frame.infinitive and pattern.infinitive in ("any", frame.infinitive)
        ):
            return False
        return not pattern.governor or (
            bool(frame.governor)
            and self._lexicon.members(pattern.governor).has_word(frame.governor)
        )
