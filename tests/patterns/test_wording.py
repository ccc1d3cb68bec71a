import pytest

from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.wording import in_words

CLASSES = {"C-Tend": ["water", "prune", "spray", "weed"]}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (
            {"verb": "hire", "slots": {"as": "C-Post", "obj": "C-Person", "subj": "C-Org"}},
            "Organisation hires Person as Post",
        ),
        ({"verb": "carry out", "slots": {"obj": "raid"}}, "… carries out “raid”"),
        ({"verb": "C-Tend", "slots": {"subj": "*"}}, "Anything waters / prunes / sprays / …"),
        (
            {"noun": "sale", "slots": {"poss": "C-Org", "of": "*"}},
            "Organisation’s sale of Anything",
        ),
        ({"verb": "push", "voice": "passive"}, "… pushes (passive)"),
    ],
)
def test_a_pattern_reads_as_plain_words(fields, words):
    assert in_words(Pattern(**fields), CLASSES) == words
