import pytest
from hypothesis import given
from hypothesis import strategies as st

from patternsmith.evaluation.key import Key, KeyedDocument, KeyedEvent
from patternsmith.evaluation.rows import score_rows
from patternsmith.evaluation.scoring import score_events
from patternsmith.evaluation.tally import Tally
from patternsmith.extraction.events import Event, Filler
from patternsmith.patterns.values import When, Where

FIRST = KeyedEvent(
    {"guest": [["Elena Ruiz", "the mayor"]], "host": [["Bank of Tokyo"]]},
    {"guest": [["a driver"]]},
    date="2018-03-12",
    places=["Lima"],
)
SECOND = KeyedEvent({"guest": [["25 cooks"]], "host": [["Norvex Corp"]]})
KEY = Key({"1": KeyedDocument(True, {"guest": [], "host": []}, {}, [FIRST, SECOND])})


def row(guest=None, host=None, **fields):
    texts = {"guest": guest, "host": host}
    fillers = [Filler(role, text, 0, 0, 1, "") for role, text in texts.items() if text]
    return Event("1", "visit", "", 1, "", 0, fillers, **fields)


@pytest.mark.parametrize(
    ("rows", "right", "wrong"),
    [
        ([row("Ruiz", "Bank of Tokyo"), row("cooks", "Norvex")], 4, 0),
        ([row("Ruiz", "Norvex"), row("cooks", "Bank of Tokyo")], 2, 2),
        ([row("Ruiz"), row(host="Bank of Tokyo")], 1, 1),
        ([row("Ruiz"), row("the mayor")], 1, 1),
        ([row("Ruiz", "Bank of Boston")], 1, 1),
        ([row("driver", "Bank of Tokyo")], 1, 0),
    ],
    ids=["whole", "crossed", "in pieces", "repeated", "another name", "optional"],
)
def test_fillers_count_only_together_and_once(rows, right, wrong):
    assert score_rows(KEY, rows).fillers == Tally(right, wrong, 4)


def test_the_day_and_the_town_are_scored_on_the_events_found():
    when, where = When("2018-03-12", "", 0, 0), Where("Cusco", None, "PE", None, None, "", 0, 0)
    scores = score_rows(KEY, [row("Ruiz", when=when, where=where)])
    assert (scores.dates.precision, scores.places.precision, scores.rows_per_event) == (100, 0, 0.5)


def test_a_key_can_give_dates_alone():
    key = Key({"1": KeyedDocument(True, {}, {}, [KeyedEvent(date="2018-03-12")])})
    dated = row("Ruiz", when=When("2018-03-12", "", 0, 0))
    assert score_events(key, [dated], set()).rows.dates == Tally(1, 0, 1)


ROWS = st.builds(
    row, st.sampled_from(["Ruiz", "cooks", "a dog"]), st.sampled_from(["Norvex", "Bank of Tokyo"])
)


@given(st.lists(ROWS, max_size=5), st.randoms())
def test_the_order_of_rows_changes_no_score(rows, random):
    shuffled = random.sample(rows, len(rows))
    assert score_rows(KEY, shuffled).fillers == score_rows(KEY, rows).fillers
