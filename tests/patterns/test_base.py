import json

import pytest

from patternsmith.errors import UserError
from patternsmith.patterns.base import read_base, write_base

FIELDS = {
    "format_version": 1,
    "name": "Garden",
    "method": "exdisco",
    "parser": "en_core_web_md",
    "classes": {"C-Tend": ["water"]},
    "predicates": {"care": {"plant": []}},
    "patterns": [
        {
            "pattern": {"verb": "C-Tend"},
            "origin": "seed",
            "use": "mapped",
            "mapping": {"predicate": "care", "roles": {"obj": "plant"}},
        }
    ],
}
TEXT = json.dumps(FIELDS)


def test_a_base_survives_being_written_and_read():
    base = read_base(TEXT, "base.json")
    assert read_base(write_base(base), "copy.json") == base


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT[:-20], "damaged or is not a pattern base"),
        ("[]", "no format_version"),
        (json.dumps(FIELDS | {"format_version": 99, "new": 1}), "version 99.*Upgrade"),
        (json.dumps(FIELDS | {"classes": {}}), 'patterns #1: there is no class called "C-Tend"'),
        (TEXT.replace('"seed"', '"guessed"'), "damaged at patterns #1.origin"),
        (TEXT.replace('"mapped"', '"topic-only"'), "has a mapping if, and only if"),
    ],
)
def test_a_damaged_or_newer_base_gets_a_clear_error(text, message):
    with pytest.raises(UserError, match=f"base.json.*{message}"):
        read_base(text, "base.json")
