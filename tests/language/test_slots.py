"""Model-written sentences, each with all the frames of some triggers: text => verb(slot=a + b).

A slot that is not named is free, and one that is named with no filler must be empty.
"""

import re
from itertools import product
from pathlib import Path

import pytest

from support.case_files import cases_in

FRAME = re.compile(r"(\w[\w ]*)\((.*?)\)")


def expected_frames(notation):
    by_trigger = {}
    for trigger, slots in FRAME.findall(notation):
        pairs = (slot.split("=") for slot in slots.split(", "))
        fillers = {slot: words.split(" + ") if words else [] for slot, words in pairs}
        by_trigger.setdefault(trigger, []).append(fillers)
    return by_trigger


@pytest.mark.parametrize("line", cases_in(Path(__file__).with_name("slots.txt")))
def test_slots(line, read):
    text, notation = line.split(" => ")
    reading = read(text)
    for trigger, wanted in expected_frames(notation).items():
        frames = [frame for frame in reading.parse.frames if frame.trigger == trigger]
        assert len(frames) == len(wanted), trigger
        found = [
            {slot: [words.rstrip(".") for words in reading.fillers(frame, slot)] for slot in slots}
            for frame, slots in zip(frames, wanted, strict=True)
        ]
        assert found == wanted


@pytest.mark.parametrize("wording", ["Police arrested {}.", "{} were arrested for fraud."])
@pytest.mark.parametrize("count", [3, 14, 40])
def test_a_long_list_keeps_every_name(read, wording, count):
    given = ["Ana", "Paul", "Omar", "Lena", "Ivan", "Rosa", "Karl", "Nina"]
    family = ["Ruiz", "Haddad", "Petrov", "Weber", "Novak"]
    names = [f"{first} {last}" for last, first in product(family, given)][:count]
    reading = read(wording.format(f"{', '.join(names[:-1])} and {names[-1]}"))
    assert reading.fillers(reading.frame("arrest"), "obj") == names


def test_occurrences_share_their_trigger(read):
    reading = read("Police arrested John Smith for fraud and Mary Jones for theft.")
    spans = [(f.start, f.end) for f in reading.parse.frames if f.trigger == "arrest"]
    assert spans == [(7, 15), (7, 15)]
