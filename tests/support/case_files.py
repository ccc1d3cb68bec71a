"""Files of test cases that hold one case a line."""

import pytest

# The parser's tree for these is wrong in a way that no rule mends.
MISPARSED = "! "


def cases_in(path):
    """The lines of a file of cases, without its headings."""
    lines = path.read_text(encoding="utf-8").splitlines()
    failure = pytest.mark.xfail(reason="misparsed", strict=True)
    return [
        pytest.param(line.removeprefix(MISPARSED), marks=[failure] * line.startswith(MISPARSED))
        for line in lines
        if line and not line.startswith("#")
    ]
