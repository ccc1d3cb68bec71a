"""Split a frame that tells of several occurrences into one frame for each."""

from collections.abc import Iterator

from msgspec.structs import replace

from patternsmith.language.frames.fillers import Fillers, Slots
from patternsmith.language.syntax.gapping import Gap
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.patterns.frames import SELF, Frame


def split_occurrences(
    t: Tokens, fillers: Fillers, frames: list[Frame], gaps: list[Gap]
) -> list[Frame]:
    gaps_in: dict[int, list[Gap]] = {}
    for gap in gaps:
        gaps_in.setdefault(t.sentence[gap.first], []).append(gap)
    paired = set()
    if "respectively" in t.lower:
        paired = {t.sentence[i] for i, word in enumerate(t.lower) if word == "respectively"}
    split: list[Frame] = []
    for frame in frames:
        if frame.sentence in gaps_in:
            copies = [_fill_gap(t, fillers, frame, gap) for gap in gaps_in[frame.sentence]]
            split += [frame, *filter(None, copies)]
        elif frame.sentence in paired:
            split += _pair_up(frame)
        else:
            split.append(frame)
    return split


def _fill_gap(t: Tokens, fillers: Fillers, frame: Frame, gap: Gap) -> Frame | None:
    """The frame of "and B for $2m", made from that of "bought A for $1m".

    A frame of the clause that holds A but not the "$1m" takes B as one more filler instead.
    """
    replaced: Slots = {}
    for model, counterpart in gap.pairs:
        held = set(_phrases(t, fillers, model))
        for slot, found in frame.slots.items():
            if not held.isdisjoint(found):
                filled = replaced.get(slot, []) + _phrases(t, fillers, counterpart)
                replaced |= {slot: list(dict.fromkeys(filled))} if filled else {}
    if SELF in replaced or not replaced:
        return None
    if len(replaced) == 1:
        [(slot, found)] = replaced.items()
        is_in_clause = t.start[gap.verb] <= frame.start < t.start[gap.first]
        if is_in_clause and found == fillers.phrases_of(gap.pairs[0][1]):
            frame.slots[slot] = list(dict.fromkeys(frame.slots[slot] + found))
        return None
    # What is said among the first occurrence's phrases is said of that one alone.
    own = range(t.start[gap.first], t.end[gap.last])
    shared = {
        slot: kept
        for slot, found in frame.slots.items()
        if (kept := [i for i in found if fillers.phrases[i].start not in own])
    }
    return replace(frame, slots=shared | replaced)


def _phrases(t: Tokens, fillers: Fillers, head: int) -> list[int]:
    if t.tag[head] != "VBG":
        return fillers.phrases_of(head)
    slots: Slots = {}
    fillers.fill_deed(slots, "deed", head)
    return slots.get("deed", [])


def _pair_up(frame: Frame) -> Iterator[Frame]:
    """In "A and B bought C and D respectively", lists of one length go together item by item."""
    lengths = [len(found) for found in frame.slots.values()]
    count = max((n for n in lengths if lengths.count(n) > 1), default=1)
    for k in range(count):
        slots = {
            slot: [found[k]] if len(found) == count else found.copy()
            for slot, found in frame.slots.items()
        }
        yield replace(frame, slots=slots)
