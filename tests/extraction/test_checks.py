import numpy as np
import pytest
from scipy.stats import binomtest

from patternsmith.extraction.checks.cutting import cut, percentiles_of, rescaled
from patternsmith.extraction.checks.intervals import estimate
from patternsmith.extraction.checks.samples import SampleCheck, draw
from patternsmith.extraction.events import Event, Filler
from patternsmith.project.corrections.entries import SampleDrawn
from patternsmith.project.corrections.records import EventRecord, RecordedFiller, event_id
from patternsmith.project.state import ProjectState


@pytest.mark.parametrize("right", [0, 30])
def test_rows_of_one_answer_that_all_agree_get_the_exact_binomial_interval(right):
    found = estimate([(int(row < right), 1) for row in range(30)])
    assert (found.low, found.high) == pytest.approx(binomtest(right, 30).proportion_ci(0.9))


def test_fillers_that_are_right_or_wrong_together_count_as_one():
    alone, together = (estimate([(n * (row < 21), n) for row in range(30)]) for n in (1, 4))
    assert (together.low, together.high) == pytest.approx((alone.low, alone.high), abs=0.005)
    assert together.judged == 120


def test_a_table_that_was_judged_whole_leaves_no_doubt():
    found = estimate([(1, 2), (2, 2)], drawn_share=1)
    assert found.low == found.high == 0.75 and estimate([(0, 0)]) is None


@pytest.mark.parametrize("events_right", [0.3, 0.75, 0.97])
def test_the_interval_holds_the_truth_in_rows_of_uneven_size(events_right):
    random = np.random.default_rng(0)
    sizes = random.geometric(0.35, 2000)
    rights = random.binomial(sizes, 0.9) * (random.random(2000) < events_right)
    rows, truth = (
        list(zip(rights.tolist(), sizes.tolist(), strict=True)),
        rights.sum() / sizes.sum(),
    )
    found = [estimate(draw(rows, 30, seed, "rows")) for seed in range(400)]
    assert np.mean([e.low <= truth <= e.high for e in found]) >= 0.85


def test_the_cutoff_is_the_lowest_that_reaches_the_target_with_some_to_spare():
    rows = [
        EventRecord(
            id=event_id(n),
            doc=str(n),
            predicate="deal",
            fillers=[RecordedFiller(role="buyer", start=0, end=1, confidence=n / 20)],
        )
        for n in range(20)
    ]
    wrong = {0, 1, 2, 4, 6, 15}
    rulings = {
        row.id: row.model_copy(update={"ruling": "deleted" if n in wrong else "confirmed"})
        for n, row in enumerate(rows)
    }
    sample = SampleDrawn(rows=rows, row_count=900, documents=[], document_count=0)
    check = SampleCheck(sample, ProjectState(events=rulings))
    assert [check.cutoff_for(target) for target in (0.7, 0.73, 0.8, 0.9)] == [0, 0.15, 0.35, None]


def test_a_cutoff_drops_doubtful_fillers_and_the_events_that_need_them():
    fillers = [Filler("buyer", "A", 0, 1, 0.9, "p"), Filler("bought", "B", 2, 3, 0.4, "p")]
    event = Event("d", "deal", "p", 0.9, "A B", 0, fillers)
    assert cut([event], 0.5, {})[0].fillers == fillers[:1]
    assert cut([event], 0.5, {"deal": ["bought"]}) == cut([event], 0.95, {}) == []
    assert cut([event], None, {}) == [event]


@pytest.mark.parametrize("decimals", [1, 3])
def test_a_cutoff_takes_the_same_fillers_after_learning_has_raised_every_confidence(decimals):
    before = np.random.default_rng(0).uniform(0.2, 0.9, 700).round(decimals)
    after = np.sqrt(before)
    cutoff = rescaled(0.6, percentiles_of(before.tolist()), after.tolist())
    assert np.mean((after < cutoff) == (before < 0.6)) > 0.98
