"""Grouping by the news that reports belong to, and the rows that it gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.extraction.corrections.checked import unchecked
from patternsmith.extraction.events import Mention, Span
from patternsmith.extraction.incidents.fillers import party_roles_of
from patternsmith.extraction.incidents.incident import incidents_in, summarise
from support.reports import (
    DAY,
    DEFINITIONS,
    are_joined,
    grouped,
    report,
)

RAID = "harbour warehouse leeds cigarette lorry customs dock crate tobacco border"
RELATED = "court bail harbour judge hearing leeds trial cell lorry jury"
OTHER_NEWS = "school fire roof harbour alarm pupil smoke hall term desk"


def news(keywords, *circumstances, words="{} was held.", at=0, **more):
    """`words` is its sentence, which stands `at` that character of its document."""
    event = report(*circumstances, **more)
    event.keywords, party = keywords.split(), event.fillers[0]
    event.sentence, event.sentence_start = words.format(party.text), at
    for filler in event.fillers:
        filler.start, filler.confidence = at, 0.9
    party.start = at + words.index("{}")
    party.end, end = party.start + len(party.text), at + len(event.sentence)
    event.mentions = [Mention(event.sentence, at, "p", Span(end - 5, end - 1))]
    if party.text.split()[-1].islower():
        party.name_class = None
    return event


def rows(*events):
    grouped(*events)
    return incidents_in(events, DEFINITIONS)


def texts(incident):
    return [filler.text for filler in incident.fillers]


@pytest.mark.parametrize(
    ("ours", "theirs", "joined"),
    [
        ("a man", "the suspect", True),
        ("a 17-year-old pupil", "a boy", True),
        ("six drivers", "six men", True),
        ("23 people", "24 protesters", True),
        ("600 people", "1,000 protesters", True),
        ("Danish woman", "Danish suspect", True),
        ("a woman", "Ana Ruiz", True),
        ("a woman", "five people", True),
        ("six men", "nine men", True),
        ("a woman", "five men", False),
        ("a man", "600 people", False),
        ("13 people", "41,000 people", False),
        ("a man", "Ana Ruiz", False),
        ("her sister", "Ana Ruiz", False),
        ("another woman", "Ana Ruiz", False),
        ("two women", "Ana Ruiz", False),
        ("a man", "a woman", False),
        ("a 19-year-old man", "a 30-year-old man", False),
        ("Danish woman", "Swiss woman", False),
    ],
)
def test_in_the_same_news_a_party_needs_no_name(ours, theirs, joined):
    assert are_joined(news(RAID, suspect=ours), news(RAID, suspect=theirs)) == joined
    assert not are_joined(news(RAID, suspect=ours), news(OTHER_NEWS, suspect=theirs))
    later = news(RAID, suspect=theirs, published="2017-03-28")
    assert not are_joined(news(RAID, suspect=ours), later)


def test_a_telling_description_needs_fewer_keywords():
    def both(who):
        return news(RAID, suspect=who), news(RELATED, words="They let {} go.", suspect=who)

    assert are_joined(*both("a 32-year-old woman"))
    assert not are_joined(*both("a woman"))


def test_keywords_that_all_the_documents_have_join_none():
    def local(number):
        own = " ".join(f"word{number}x{n}" for n in range(7))
        return news(f"leeds hospital street court station {own}", suspect="a man")

    assert len(grouped(local(0), local(1))) == 1
    assert len(grouped(*map(local, range(60)))) == 60


def test_short_notes_on_other_offences_stay_apart():
    def note(offence):
        words = f"On suspicion of {offence} at a Leeds station, {{}} was held."
        return news(
            f"leeds suspicion station {offence}", words=words, suspect="a man", offence=offence
        )

    assert not are_joined(note("fraud"), note("murder"))
    assert are_joined(note("fraud"), note("fraud"))


def test_a_description_joins_neither_of_two_names_nor_an_old_affair():
    events = [news(RAID, suspect=who) for who in ("the suspect", "Ana Ruiz", "Tom Lee")]
    assert grouped(*events) == [[0], [1], [2]]
    assert not are_joined(news(RAID, "2011", suspect="a man"), news(RAID, suspect="a man"))
    assert not are_joined(
        news(RAID, words="In 2011, {} was held.", suspect="a man"), news(RAID, suspect="a man")
    )


def test_a_description_goes_to_the_name_that_is_described_so():
    named = [
        news(RAID, words=f"{{}}, who is {nationality}, was held.", suspect=name)
        for name, nationality in (("Ana Ruiz", "Swiss"), ("Eva Lund", "Danish"))
    ]
    assert grouped(*named, news(RAID, suspect="Danish woman")) == [[0], [1, 2]]


def test_a_vague_report_does_not_bridge_a_man_and_a_woman():
    events = [news(RAID, suspect=who) for who in ("a young suspect", "a man", "a woman")]
    assert grouped(*events) == [[0, 1], [2]]


@pytest.mark.parametrize(
    ("day", "keywords", "joined"),
    [("2017-02-27", RAID, True), ("2017-02-27", OTHER_NEWS, False), ("2017-03-15", RAID, False)],
)
def test_reports_that_look_back_may_differ_on_the_day(day, keywords, joined):
    later = news(keywords, day, published="2017-03-16", suspect="Ana Ruiz")
    assert are_joined(news(RAID, DAY, suspect="Ana Ruiz"), later) == joined


@pytest.mark.parametrize(
    ("words", "published", "joined"),
    [
        ("A {} was held.", "2017-03-09", True),
        ("A {} was held.", "2017-03-14", False),
        ("The {} was held.", "2017-03-14", True),
        ("A second {} was held.", "2017-03-09", False),
        ("A {} was also held.", "2017-03-09", False),
    ],
)
def test_a_later_story_retells_unless_it_opens_with_somebody_new(words, published, joined):
    later = news(RAID, words=words, published=published, suspect="man")
    assert are_joined(news(RAID, suspect="driver"), later) == joined


@pytest.mark.parametrize(
    ("words", "joined"), [("A {} was held.", False), ("The {} was held.", True)]
)
def test_what_one_document_tells_apart_stays_apart(words, joined):
    events = news(RAID, suspect="Tom Lee"), news(RAID, words=words, at=900, suspect="man")
    events[0].doc = events[1].doc = "both"
    assert are_joined(*events) == joined


def test_a_total_stands_for_its_parts_and_keeps_its_own_day():
    [row] = rows(
        news(RAID, "2017-03-06", "Leeds", suspect="a 32-year-old woman", offence="theft"),
        news(RAID, DAY, suspect="eleven people"),
        news(RAID, suspect="three men"),
    )
    assert (texts(row), row.when.value, row.where) == (["eleven people"], DAY, None)


def test_a_tally_of_named_parties_makes_no_row_and_lends_them_nothing():
    def tally(count):
        return news(RAID, DAY, suspect=f"{count} people", offence="murder")

    named = [news(RAID, suspect=name) for name in ("Ana Ruiz", "Tom Lee")]
    found = rows(*named, tally("two"))
    assert [(texts(row), row.when) for row in found] == [(["Ana Ruiz"], None), (["Tom Lee"], None)]
    assert len(rows(*named, tally("three"))) == 3


def test_a_crowd_stays_beside_its_one_name():
    [row] = rows(news(RAID, suspect="600 people; Ana Ruiz"), news(RAID, suspect="Ana Ruiz"))
    assert texts(row) == ["Ana Ruiz", "600 people"]


def test_a_plan_joins_what_came_of_it_and_does_not_date_it():
    plan = news(RAID, "2017-02-20", published="2017-02-21", suspect="Ana Ruiz")
    plan.planned = True
    [row] = rows(plan, news(RAID, DAY, suspect="Ana Ruiz"))
    assert (row.planned, row.when.value) == (False, DAY)


def test_a_copied_sentence_is_one_report_whatever_day_it_was_given():
    words = "On Monday, after a long chase through the old town, {} was held."
    days = ("2017-02-13", "2017-03-06")
    assert are_joined(*(news("", day, None, day, words=words, suspect="Ana Ruiz") for day in days))


@pytest.mark.parametrize("who", ["three men", "40 protesters", "a 25-year-old man"])
def test_like_parties_in_two_stated_towns_stay_apart(who):
    counts = {"40 protesters": "42 protesters"}
    assert not are_joined(
        news(RAID, DAY, "Leeds", suspect=who),
        news(RAID, DAY, "Plymouth", suspect=counts.get(who, who)),
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "town"),
    [("a man", "a man", "Leeds"), ("Tom Lee", "a man", "Leeds"), ("Tom Lee", "Tom Lee", "Hull")],
)
def test_another_offence_is_another_arrest(ours, theirs, town):
    def both(offence):
        words = f"For {offence}, {{}} was held."
        one = news(
            RAID, DAY, "Leeds", words="For fraud, {} was held.", suspect=ours, offence="fraud"
        )
        return one, news(RAID, DAY, town, words=words, suspect=theirs, offence=offence)

    assert are_joined(*both("fraud"))
    assert not are_joined(*both("arson"))


def test_a_name_takes_no_offence_from_a_report_that_names_nobody():
    [row] = rows(news(RAID, suspect="Tom Lee"), news(RAID, suspect="a man", offence="arson"))
    assert texts(row) == ["Tom Lee"]


@pytest.mark.parametrize(("age", "joined"), [(52, True), (53, True), (17, False)])
def test_an_age_beside_a_name_counts(age, joined):
    named = news(RAID, words="{}, 52, was held.", suspect="Tom Lee")
    assert are_joined(named, news(RAID, suspect=f"a {age}-year-old man")) == joined
    assert (
        are_joined(named, news(RAID, words=f"{{}}, {age}, was held.", suspect="Tom Lee")) == joined
    )


def test_a_group_that_includes_a_name_goes_with_that_name():
    group = news(RAID, words="Ruiz was one of {} who were held.", suspect="27 people")
    [row] = rows(news(RAID, suspect="Ana Ruiz"), group)
    assert texts(row) == ["Ana Ruiz", "27 people"]


def test_the_order_of_the_reports_does_not_change_the_row():
    events = [news(RAID, None, town, suspect="Ana Ruiz") for town in ("Leeds", "Bradford")]
    assert rows(*events) == rows(*events[::-1])


def test_one_of_two_is_one_person():
    part = news(RAID, words="One of the {} was held.", suspect="two")
    [row] = rows(news(RAID, suspect="a 17-year-old pupil"), part)
    assert texts(row) == ["a 17-year-old pupil"]


def test_a_confirmed_count_does_not_push_out_a_name():
    events = [unchecked(news(RAID, suspect=who)) for who in ("600 people; Ana Ruiz", "700 people")]
    events[1].fillers[0].checked = True
    assert texts(summarise(events, party_roles_of(DEFINITIONS))) == ["Ana Ruiz", "700 people"]


PARTIES = st.sampled_from(
    ["Ana Ruiz", "Tom Lee", "a man", "a woman", "two men", "five people", "300 people", "drivers"]
)
NEWS = st.builds(
    lambda parties, **more: news(**parties, **more),
    st.fixed_dictionaries({"suspect": PARTIES})
    | st.fixed_dictionaries({"boss": PARTIES}, optional={"hired": PARTIES}),
    keywords=st.sampled_from([RAID, RELATED, ""]),
    when=st.sampled_from([None, DAY, "2011"]),
    where=st.sampled_from([None, "Leeds", "Chicago"]),
    words=st.sampled_from(["{} was held.", "The {} was also held.", "One of the {} was held."]),
    published=st.sampled_from([None, "2017-03-08", "2017-03-15"]),
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(NEWS, max_size=10))
def test_retellings_lose_no_event_and_no_name_and_join_no_two_suspects(events):
    found = rows(*events)
    assert sorted(event.doc for row in found for event in row.events) == sorted(
        e.doc for e in events
    )
    for row in found:
        names = {f.text for event in row.events for f in event.fillers if f.name_class}
        assert row.fillers and names <= set(texts(row))
        assert row.predicate != "arrest" or len(names) <= 1
