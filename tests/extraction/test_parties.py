"""Which sentences of a document join into one row, where a role is required."""

import tomllib
from datetime import date

import pytest

from handmade import Project, corpus_of
from patternsmith.extraction.extractor import Extractor
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.documents import Document, Source
from patternsmith.patterns.weights import RoleWeights, Weights
from patternsmith.workflows.projects.demo import SCENARIO

FILLER = "It rained. " * 5


def rows_of(text, **changes):
    scenario = tomllib.loads(SCENARIO.read_text("utf-8"))
    scenario["seeds"][0]["slots"] = {"obj": "*"}
    document = Document("1", text, parse=parse_texts([text])[0])
    base = Project(corpus_of([document]), scenario, method="exdisco").learner.base()
    events = Extractor(base.model_copy(update=changes)).read(document).events()
    return [[filler.text for filler in event.fillers] for event in events]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Police arrested a woman. The woman was charged with fraud.", [["woman", "fraud"]]),
        ("Police arrested 26 people. Four officers were charged with rape.", [["26 people"]]),
        ("Police arrested 26 people. Troops arrested 17 people.", [["26 people"], ["17 people"]]),
        ("Police arrested reporters. Troops arrested lawyers.", [["reporters"], ["lawyers"]]),
        ("Police arrested a man. Troops arrested two men.", [["man"], ["two men"]]),
        (
            "A 44-year-old man was arrested. The 42-year-old man was arrested too.",
            [["44-year-old man"], ["42-year-old man"]],
        ),
        ("Police arrested a Danish woman and a Swiss woman.", [["Danish woman", "Swiss woman"]]),
        ("Police arrested five people. Two youths were arrested at home.", [["five people"]]),
        (
            "Police arrested five people in Leeds. Two youths were arrested in Paris.",
            [["five people"], ["Two youths"]],
        ),
        (
            "Police arrested two youths. Five people were arrested.",
            [["two youths"], ["Five people"]],
        ),
        ("The culprit should be arrested.", []),
        (f"{FILLER}The city still arrests beggars.", []),
        (f"{FILLER}He criticised the city for arresting beggars.", []),
        (f"{FILLER}She asked for the release of drivers arrested at the border.", []),
        (f"{FILLER}Drivers were arrested at the border.", []),
        (f"{FILLER}Drivers were arrested on Monday.", [["Drivers"]]),
        ("There was a riot. Police began arresting students.", [["students"]]),
        ("There was a riot. The city arrests beggars.", []),
        (f"{FILLER}She asked for the release of six drivers arrested there.", [["six drivers"]]),
        ("Police arrest beggars", [["beggars"]]),
        ("A man died. Another man was arrested. Police came and arrested another man.", [["man"]]),
        ("Police arrested a man. Another man was arrested.", [["man"], ["man"]]),
        (
            "A man was arrested. The 44-year-old man was arrested at home. "
            "The 42-year-old man was arrested too.",
            [["44-year-old man"], ["42-year-old man"]],
        ),
        ("Ivan Petrov should be arrested.", [["Ivan Petrov"]]),
        ("Those who were arrested were charged with fraud.", []),
        ("Police arrested ten people. The suspects were arrested at home.", [["ten people"]]),
        ("Police arrested dozens. Ivan Petrov was charged with fraud.", [["dozens"]]),
        ("Police arrested three men. She was charged with fraud.", [["three men"]]),
        ("Two women were charged with murder. Police arrested Ivan Petrov.", [["Ivan Petrov"]]),
        (
            "Ivan Petrov died on Monday. Police arrested a woman. Petrov was charged with theft.",
            [["woman"]],
        ),
        ("Police arrested a man. Ivan Petrov was charged with fraud.", [["Ivan Petrov", "fraud"]]),
        (
            f"{FILLER}Police arrested a man. {FILLER}Ivan Petrov was charged with fraud.",
            [["man"]],
        ),
    ],
)
def test_other_parties_stay_apart(text, rows):
    assert rows_of(text) == rows


@pytest.mark.parametrize(
    ("text", "fillers"),
    [
        ("Police arrested Ivan Petrov. The fraud was Petrov's idea.", ["Ivan Petrov", "fraud"]),
        ("Police arrested Ivan Petrov. The city has seen much fraud.", ["Ivan Petrov"]),
        ("Police arrested Ivan Petrov, but Ana Ruiz committed the fraud.", ["Ivan Petrov"]),
        ("Police arrested Ivan Petrov. A woman saw Petrov fall.", ["Ivan Petrov"]),
    ],
)
def test_a_class_word_joins_only_where_it_is_said_of_the_party(text, fillers):
    sure = {
        "predicate": "arrest",
        "threshold": 0.2,
        "from_classes": True,
        "evidence": {"baseline": 3},
    }
    weights = Weights(fillers=[RoleWeights(role=role, **sure) for role in ("suspect", "offence")])
    assert rows_of(text, weights=weights) == [fillers]


def events_in(text, **changes):
    scenario = tomllib.loads(SCENARIO.read_text("utf-8"))
    scenario["seeds"][0]["slots"] = {"obj": "*"}
    document = Document("1", text, Source(published=date(2017, 3, 8)), parse_texts([text])[0])
    base = Project(corpus_of([document]), scenario, method="exdisco").learner.base()
    return Extractor(base.model_copy(update=changes)).read(document).events()


def event_in(text, **changes):
    [event] = events_in(text, **changes)
    return event


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        (
            "Police arrested Ana Ruiz for fraud. Ruiz was arrested in 2015 for theft.",
            [None, "2015"],
        ),
        ("A man was arrested last week. The man was arrested on Friday.", ["2017-03-03"]),
        (
            "A man was arrested last week. The man was arrested on Tuesday.",
            ["2017", "2017-03-07"],
        ),
    ],
)
def test_each_occurrence_has_its_own_date(text, dates):
    assert [event.when and event.when.value for event in events_in(text)] == dates


def test_a_mention_far_down_does_not_borrow_the_storys_town():
    lead = "A bridge opened in Leeds on Monday. Crowds cheered in Leeds. "
    assert event_in(f"{lead}Police arrested Ivan Petrov.").where.name == "Leeds"
    assert not event_in(f"{lead}{FILLER * 3}Police arrested Ivan Petrov.").where


def test_only_an_event_with_no_party_is_taken_for_its_storys_news():
    text = (
        f"A van crashed in Leeds on Monday. It was sold in Paris on Tuesday. {FILLER}"
        "Police arrested Ivan Petrov."
    )
    as_news, in_passing = event_in(text, required={}), event_in(text)
    assert (as_news.when.value, as_news.where.name) == ("2017-03-06", "Leeds")
    assert (in_passing.when, in_passing.where) == (None, None)


def test_a_town_in_a_companys_name_is_no_place():
    text = "Manhattan Cable Television Inc grew. Police arrested Ivan Petrov."
    assert event_in(text, required={}).where is None


def test_an_event_says_what_its_document_is_about():
    text = "A van crashed in Leeds. The van held gold. Police arrested Ivan Petrov, a man of 40."
    assert event_in(text).keywords == ["van", "leeds", "ivan", "petrov", "gold"]
