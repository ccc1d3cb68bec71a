"""Model-written sentences in which each [trigger label] is marked, perhaps with its tense.

The label "unreal" is for wordings that may be read as denied or as planned.
"""

import re
from pathlib import Path

import pytest

from support.case_files import cases_in

MARK = re.compile(r"\[(\S+) (\w+)(?: (\w+))?\]")


def label(frame):
    marks = {"denied": frame.negated, "planned": frame.planned, "alleged": frame.alleged}
    return next((name for name, is_set in marks.items() if is_set), "fact")


@pytest.mark.parametrize("line", cases_in(Path(__file__).with_name("factuality.txt")))
def test_factuality(line, read):
    frames = read(MARK.sub(r"\1", line)).parse.frames
    marks = list(MARK.finditer(line))
    assert marks
    for mark in marks:
        start = len(MARK.sub(r"\1", line[: mark.start()]))
        found = {(label(f), mark[3] and f.tense) for f in frames if f.start == start}
        labels = ("denied", "planned") if mark[2] == "unreal" else (mark[2],)
        assert found in [{(wanted, mark[3])} for wanted in labels], mark[1]
