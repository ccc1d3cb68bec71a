"""Which sentences of a document join into one row, where a role is required."""

import tomllib

import pytest

from handmade import Project, corpus_of
from patternsmith.extraction.extractor import Extractor
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.documents import Document
from patternsmith.workflows.projects.demo import SCENARIO


def rows_of(text):
    scenario = tomllib.loads(SCENARIO.read_text("utf-8"))
    scenario["seeds"][0]["slots"] = {"obj": "*"}
    document = Document("1", text, parse=parse_texts([text])[0])
    base = Project(corpus_of([document]), scenario, method="exdisco").learner.base()
    return [[f.text for f in event.fillers] for event in Extractor(base).read(document).events()]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Police arrested a woman. The woman was charged with fraud.", [["woman", "fraud"]]),
        ("Police arrested 26 people. Four officers were charged with rape.", [["26 people"]]),
        ("Police arrested 26 people. Troops arrested 17 people.", [["26 people"], ["17 people"]]),
        ("Police arrested reporters. Troops arrested lawyers.", [["reporters"], ["lawyers"]]),
    ],
)
def test_other_parties_stay_apart(text, rows):
    assert rows_of(text) == rows
