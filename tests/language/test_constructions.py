"""Model-written sentences with their expected frames, several for each kind of construction."""

import json
import re
from pathlib import Path

import pytest

CASES = [
    pytest.param(case, id=case["id"])
    for path in sorted(Path(__file__).parent.glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


def head(text):
    """An amount's number, or else the last word before "of" or a legal form."""
    if amount := re.match(r"\$([\d.]+)|([\d.,]+)($| dlrs| mln| billion)", text.lower()):
        return amount[1] or amount[2]
    words = re.findall(r"\w+", text.lower().split(" of ")[0])
    return [word for word in words if word not in ("inc", "corp", "ltd", "plc")][-1]


@pytest.mark.parametrize("case", CASES)
def test_construction(case, read):
    reading = read(case["text"])
    tolerated = set(case.get("tolerate", []))
    for expected in case["expect"]:
        pos = "verb" if "verb" in expected else "noun"
        wanted = {slot: set(map(head, words)) for slot, words in expected["slots"].items()}
        found = [
            (
                {slot: set(map(head, reading.fillers(frame, slot))) - tolerated for slot in wanted},
                frame.negated,
                frame.planned if "planned" in expected else None,
            )
            for frame in reading.parse.frames
            if (frame.pos, frame.trigger) == (pos, expected[pos])
        ]
        assert (wanted, expected["negated"], expected.get("planned")) in found


@pytest.mark.parametrize(
    ("text", "voice", "infinitive", "governor"),
    [
        ("Rebels killed the mayor.", "active", None, ""),
        ("The mayor was killed.", "passive", None, ""),
        ("Rebels tried to kill the mayor.", "active", "after-active", "try"),
        ("They were ordered to kill the mayor.", "active", "after-passive", "order"),
        ("Police uncovered a plot to kill the mayor.", "active", "plain", "plot"),
    ],
)
def test_a_frame_keeps_its_form(read, text, voice, infinitive, governor):
    frame = read(text).frame("kill")
    assert (frame.voice, frame.infinitive, frame.governor) == (voice, infinitive, governor)


def test_a_noun_frame_holds_its_own_phrase(read):
    reading = read("Vets culled 12 birds.")
    assert reading.fillers(reading.frame("bird"), "self") == ["12 birds"]


def test_a_slot_reaches_the_name_inside_its_filler(read):
    reading = read("Siemens AG bought a stake in Norvex Corp.")
    frame = reading.frame("buy")
    assert reading.fillers(frame, "obj") == ["stake"]
    assert reading.fillers(frame, "obj name") == ["Norvex Corp."]
    assert "subj name" not in frame.slots


def test_a_clause_with_there_borrows_no_subject(read):
    assert "subj" not in read("The minister said there was an explosion.").frame("be").slots


def test_a_proposed_event_is_planned(read):
    assert read("They opposed the proposed merger with Norvex.").frame("merger").planned
