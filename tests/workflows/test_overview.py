from datetime import date, timedelta

from patternsmith.extraction.events import Event
from patternsmith.extraction.incidents.incident import row_of
from patternsmith.patterns.values import When
from patternsmith.workflows.reports.overview import timeline_of


def timeline(days):
    whens = (When(str(day), "", 0, 0) for day in days)
    return timeline_of([row_of(Event("d", "e", "p", 1, "", 0, [], when=when)) for when in whens])


def test_the_chart_keeps_to_the_news_and_counts_the_background_that_it_leaves_out():
    news = [date(2017, 3, 1) + timedelta(n % 30) for n in range(80)]
    found = timeline(news + [date(2017 - n, 1, 1) for n in range(1, 21)])
    assert (found.unit, found.periods[0].first, found.left_out) == ("day", date(2017, 3, 1), 20)


def test_rows_that_are_spread_evenly_are_all_charted():
    found = timeline(date(2010, 1, 1) + timedelta(30 * n) for n in range(100))
    assert (found.unit, found.left_out) == ("year", 0)
