"""Grouping by parties, dates and places."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.extraction.corrections.checked import unchecked
from patternsmith.extraction.incidents import grouping, lookup
from patternsmith.extraction.incidents.fillers import party_roles_of
from patternsmith.extraction.incidents.incident import incidents_in, summarise
from patternsmith.patterns.values import When
from support.reports import DAY, DEFINITIONS, LONG, are_joined, grouped, report


@pytest.mark.parametrize(
    "names",
    [
        "Maria Lopez, MARÍA LÓPEZ",
        "Mohammed Salah, Muhammad Salah",
        "Ada Warrington, Ada Warrinton",
        "De Vries, Anna de Vries",
        "Ms Park, Park Geun-hye",
        "Siti Aisyah, Siti Aishah",
        "Ri Jong Chol, Ri Jong-chol",
        "Xi Jinping, Xi Jin-ping",
        "Alexei Navalny, Aleksey Navalniy",
        "John A. Smith, John Smith",
        "J. Smith, John Smith",
        "Robert Okafor, Bob Okafor",
        "Mr Okafor, Robert Okafor",
        "Lee, Lee Jae-hun",
        "Garcia, Ana Garcia de Ruiz",
        "Jae-hun Lee, Lee Jae-hun",
        "Jay H. Lee, Lee Jae-hun",
        "Mr Zhao, Zhao Lianfeng",
        "Joaquin Guzman Loera, Joaquín Guzmán",
    ],
)
def test_spellings_and_short_forms_are_one_person(names):
    assert are_joined(*(report(suspect=name) for name in names.split(", ")))


@pytest.mark.parametrize(
    "names",
    [
        "John Smith, Jane Smith",
        "John Smith, Joan Smith",
        "Tim Brandt, Tom Brandt",
        "Mario Rossi, Maria Rossi",
        "Kim Jong Nam, Kim Jong Un",
        "John A. Smith, John B. Smith",
        "David Brandt, David Brandt Jr.",
        "Mrs Smith, John Smith",
        "Mrs Smith, Mr Smith",
        "John Smith, John Smithson",
        "John Smith, a man",
        "John, John Smith",
    ],
)
def test_different_people_stay_apart_even_on_one_day_in_one_town(names):
    assert not are_joined(*(report(DAY, "Leeds", suspect=name) for name in names.split(", ")))


@pytest.mark.parametrize(
    ("ours", "theirs", "joined"),
    [
        ({"when": DAY}, {"when": "2017-03-08"}, False),
        ({"when": DAY}, {"when": "2017-03"}, True),
        ({"when": DAY}, {"when": "2016"}, False),
        ({"when": DAY}, {}, True),
        ({"when": DAY}, {"published": "2017-03-01"}, False),
        ({"when": DAY}, {"published": "2017-09-01"}, False),
        ({"when": DAY}, {"when": DAY, "published": "2019-01-01"}, True),
        ({"published": None}, {"published": None}, True),
        ({"where": "Chicago"}, {"where": "Leeds"}, False),
        ({"where": "Chicago"}, {"where": "Illinois"}, True),
        ({"where": "Chicago"}, {"where": "France"}, False),
        ({"where": "Paris, Texas"}, {"where": "Paris, France"}, False),
        ({"by": "FBI"}, {"by": "police", "offence": "fraud"}, True),
        ({"by": "FBI"}, {"by": "Federal Bureau of Investigation"}, True),
        ({"by": "FBI"}, {"by": "Scotland Yard"}, False),
    ],
)
def test_one_name_is_one_incident_unless_something_else_differs(ours, theirs, joined):
    assert (
        are_joined(report(suspect="Ana Ruiz", **ours), report(suspect="Ana Ruiz", **theirs))
        == joined
    )


def test_a_denial_is_no_report_of_the_event():
    denied = report(suspect="Ana Ruiz")
    denied.negated = True
    assert not are_joined(report(suspect="Ana Ruiz"), denied)


def test_a_short_form_needs_more_and_joins_neither_of_two_candidates():
    assert not are_joined(
        report(suspect="Ruiz"), report(suspect="Ana Ruiz", published="2017-03-28")
    )
    people = [report(DAY, suspect=name) for name in ("Ruiz", "Ana Ruiz", "Pedro Ruiz")]
    assert grouped(*people) == [[0], [1], [2]]


def test_a_report_with_no_date_does_not_bridge_two_dates():
    days = ("2017-03-01", None, DAY, None)
    assert grouped(*(report(day, suspect="Ana Ruiz") for day in days)) == [[0], [1, 3], [2]]


def test_a_party_to_many_occurrences_joins_none_by_itself():
    assert not are_joined(*(report(DAY, by="FBI", suspect="a man") for _ in range(2)))
    assert not are_joined(report(DAY, buyer="Norvex", bought="Altria"), report(DAY, buyer="Norvex"))
    assert not are_joined(*(report(boss="Ana Ruiz", hired=who) for who in ("Tom Lee", "a cook")))
    deals = [("Norvex Corp", "Altria Inc"), ("Norvex", "Altria Group"), ("Altria", "Norvex")]
    deals += [("Norvex", "Altria Energy")]
    assert grouped(*(report(buyer=a, bought=b) for a, b in deals)) == [[0, 1], [2], [3]]


def test_vague_parties_join_only_on_a_copy_or_on_one_day_in_one_town():
    def man(*circumstances, who="a man", **more):
        return report(*circumstances, suspect=who, **more)

    assert are_joined(man(DAY, "Leeds"), man(DAY, "Leeds", who="a 30-year-old man"))
    assert are_joined(man(sentence=LONG), man(sentence=LONG))
    assert grouped(man(), man(), man(), stories={"d0": "d0", "d2": "d0"}) == [[0, 2], [1]]
    for circumstances in ((DAY,), (None, "Leeds"), (DAY, "France"), ("2017-03", "Leeds")):
        assert not are_joined(man(*circumstances), man(*circumstances))
    assert not are_joined(man(DAY, "Leeds"), man(DAY, "Leeds", who="a woman"))
    assert not are_joined(*(man(DAY, "Leeds", who=f"a {age}-year-old man") for age in (19, 30)))


def test_an_incident_has_the_best_of_each_role_and_lists_its_sources():
    events = [
        report("2017-03", "England", "2017-03-09", suspect="Ruiz", by="police", offence="theft"),
        report(DAY, "Leeds", suspect="Ana Ruiz; Tom Lee", by="FBI", offence="fraud"),
        report(suspect="Ana Ruiz", offence="fraud"),
    ]
    events[0].planned = events[2].alleged = True
    grouped(*events)
    [incident] = incidents_in(events, DEFINITIONS)
    assert [filler.text for filler in incident.fillers] == ["Ana Ruiz", "Tom Lee", "FBI", "fraud"]
    assert (incident.when.value, incident.where.name) == (DAY, "Leeds")
    assert (incident.planned, incident.alleged) == (False, False)
    assert list(incident.sources) == ["d1", "d2", "d0"]


def test_what_the_analyst_checked_comes_before_the_other_reports():
    events = [unchecked(report(DAY, suspect="Ana Ruiz", offence="fraud")) for _ in range(2)]
    corrected = unchecked(report("2017-03-06", suspect="Ana Ruiz", offence="theft"))
    corrected.checked = "corrected"
    for filler in corrected.fillers:
        filler.checked = True
    incident = summarise([*events, corrected], party_roles_of(DEFINITIONS))
    assert (incident.when.value, incident.fillers[-1].text) == ("2017-03-06", "theft")


REPORTS = st.builds(
    report,
    st.sampled_from([None, "2017-03", DAY, "2017-03-01"]),
    st.sampled_from([None, "Leeds", "Chicago", "Illinois"]),
    suspect=st.sampled_from(["Ana Ruiz", "Pedro Ruiz", "Ruiz", "A. Ruiz", "a man"]),
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(REPORTS, max_size=12))
def test_no_incident_holds_two_people_two_days_or_two_towns(events):
    groups = grouped(*events)
    assert sorted(place for group in groups for place in group) == list(range(len(events)))
    for own in ([events[place] for place in group] for group in groups):
        said = {event.fillers[0].text for event in own}
        said |= {event.when.value for event in own if event.when}
        said |= {event.where.name for event in own if event.where}
        for rivals in ({"Ana Ruiz", "Pedro Ruiz"}, {DAY, "2017-03-01"}, {"Leeds", "Chicago"}):
            assert not rivals <= said


def test_comparisons_grow_with_the_events_and_not_with_their_pairs(monkeypatch):
    compared, agreement = [], grouping.agreement
    monkeypatch.setattr(grouping, "agreement", lambda *pair: compared.append(1) or agreement(*pair))
    events = [report(DAY, "Leeds", suspect=f"{number} people", by="FBI") for number in range(600)]
    assert len(grouped(*events)) == 600
    assert len(compared) <= 600 * lookup.COMPARED_FOR_A_KEY


@pytest.mark.parametrize(
    ("day", "published", "suspect", "doc", "joined"),
    [
        ("2017-03-08", "2017-03-12", "Ann Lund", "b", True),
        ("2017-03-02", "2017-03-08", "Ann Lund", "b", True),
        ("2017-03-10", "2017-03-11", "Ann Lund", "b", False),
        ("2017-03-08", "2017-03-08", "Lund", "b", False),
        ("2017-03-08", "2017-03-08", "Ann Lund", "a", False),
    ],
)
def test_a_day_read_from_a_weekday_may_be_a_little_off(day, published, suspect, doc, joined):
    one, other = report(DAY, suspect="Ann Lund"), report(published=published, suspect=suspect)
    one.doc, other.doc, other.when = "a", doc, When(day, "Friday", 0, 0)
    assert are_joined(one, other) == joined
