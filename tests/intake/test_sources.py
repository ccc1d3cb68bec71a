from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.intake.dates import column_order, read_date
from patternsmith.intake.sources import source_from

MARCH_7 = date(2017, 3, 7)


@pytest.mark.parametrize(
    "text",
    [
        *("2017-03-07", "2017/3/7", "2017.03.07", "2017-03-07T23:30:00-08:00", "2017/03/07/"),
        *("20170307", "20170307153000", "2017年3月7日", "2017 Mar 7", "42801", "42801.5"),
        *("1488888000", "1488888000000", "7 March 2017", "7th of March, 2017", "07-MAR-2017 15:01"),
        *("7-Mar-17", "07Mar2017", "March 7, 2017 Tuesday 9:20 AM GMT", "Mar. 7th, 2017"),
        *("Tue, 7 Mar 2017 23:00:00 -0800", "Tue Mar 07 12:00:00 +0000 2017", "7. März 2017"),
        *("mardi 7 mars 2017", "7 de marzo de 2017", "7 maart 2017 dinsdag", "10:30 Mar 7, 2017"),
    ],
)
def test_a_date_is_read_however_it_is_spelled(text):
    assert read_date(text) == MARCH_7


@pytest.mark.parametrize(
    "text", ["", "n/a", "2017", "March 2017", "7 March", "2017-02-30", "03/07/2017", "7 Mar 12:30"]
)
def test_a_date_that_is_partial_or_in_doubt_is_not_guessed(text):
    assert read_date(text) is None


@settings(derandomize=True, database=None)
@given(
    day=st.dates(date(1950, 1, 1), date(2049, 12, 31)),
    spelling=st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%m/%d/%Y %H:%M", "%m-%d-%y", "%d %b %y"]),
)
def test_any_date_comes_back_in_its_order(day, spelling):
    assert read_date(day.strftime(spelling), "dmy" if spelling[1] == "d" else "mdy") == day


@pytest.mark.parametrize(
    ("cells", "result"),
    [
        (["03/07/2017", "25/07/2017"], ("dmy", "")),
        (["03/07/2017", "", "07/25/2017"], ("mdy", "")),
        (["03/03/2017", "2017-03-07"], (None, "")),
        (["03/03/2017", "03/07/2017"], (None, "03/07/2017")),
        (["25/07/2017", "07/25/2017", "03/07/2017"], (None, "03/07/2017")),
    ],
)
def test_a_column_proves_its_order_or_names_a_doubtful_date(cells, result):
    assert column_order(cells) == result


@pytest.mark.parametrize(
    "fields",
    [
        {"published": "2017-03-07", "date": "2001-01-01", "url": "https://n.test/a", "outlet": "N"},
        {"Published": True, "Pub Date": "7 Mar 2017", "Link": "https://n.test/a", "Source": "N"},
        {"publishedAt": "2017-03-07T09:00Z", "url": "https://n.test/a", "source": {"name": "N"}},
        {"meta": {"date": 1488888000, "publisher": "N"}, "source": "https://n.test/a"},
    ],
)
def test_a_source_is_found_under_its_usual_names(fields):
    source = source_from("Out", fields, "a.csv, line 2")
    assert (source.published, source.url, source.publisher) == (MARCH_7, "https://n.test/a", "N")
    assert (source.title, source.origin, source.columns) == ("Out", "a.csv, line 2", fields)


def test_only_the_address_of_a_web_page_is_a_url():
    assert source_from("", {"url": "javascript:alert(1)"}).url == ""
    assert source_from("", {"url": "www.n.test/a"}).url == "https://www.n.test/a"
