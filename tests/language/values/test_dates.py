"""The texts are model-written. Most of them appear on Wednesday 2017-03-08."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.language.values.calendar_dates import Viewpoint, calendar_value
from patternsmith.language.values.circumstances import when_typed
from patternsmith.language.values.date_words import find_date_words
from patternsmith.patterns.values import When

WEDNESDAY = date(2017, 3, 8)


def value_of(words, today=WEDNESDAY, future=False):
    [found] = find_date_words(words, 0, len(words))
    return calendar_value(found, Viewpoint(today, future))


@pytest.mark.parametrize(
    ("words", "past", "future"),
    [
        ("Tuesday", "2017-03-07", "2017-03-14"),
        ("Wednesday", "2017-03-08", "2017-03-08"),
        ("last Wednesday", "2017-03-01", "2017-03-01"),
        ("next Wednesday", "2017-03-15", "2017-03-15"),
        ("Tuesday of last week", "2017-02-28", "2017-02-28"),
        ("last night", "2017-03-07", "2017-03-07"),
        ("the day before yesterday", "2017-03-06", "2017-03-06"),
        ("a few minutes ago", "2017-03-08", "2017-03-08"),
        ("Dec. 30", "2016-12-30", "2017-12-30"),
        ("THE NIGHT OF 5\nJUNE", "2016-06-05", "2017-06-05"),
        ("Saturday, Feb. 20", "2016-02-20", None),
        ("the 4th of July, 2009", "2009-07-04", "2009-07-04"),
        ("New Year’s Eve", "2016-12-31", "2017-12-31"),
        ("March", "2017-03", "2017-03"),
        ("last March", "2016-03", "2016-03"),
        ("June", "2016-06", "2017-06"),
        ("January last year", "2016-01", "2016-01"),
        ("last month", "2017-02", "2017-02"),
        ("this week", "2017-03", "2017-03"),
        ("last week", "2017", "2017"),
        ("over the weekend", "2017-03", "2017-03"),
        ("two days ago", "2017-03-06", "2017-03-06"),
        ("four months ago", "2016-11", "2016-11"),
        ("ten years ago", "2007", "2007"),
        ("25/12/2016", "2016-12-25", "2016-12-25"),
        ("3/7/2017", "2017-03-07", "2017-03-07"),
        ("3/7/2012", "2012", "2012"),
        ("February 30", None, None),
    ],
)
def test_words_give_a_date_by_tense_and_no_more_precisely_than_they_say(words, past, future):
    assert (value_of(words), value_of(words, future=True)) == (past, future)


@settings(derandomize=True, max_examples=60)
@given(st.dates(date(1950, 1, 1), date(2090, 1, 1)), st.integers(0, 6), st.booleans())
def test_a_day_of_this_week_is_found_again_from_its_words(today, days, future):
    day = today + timedelta(days if future else -days)
    for words in (f"{day:%A}", f"{day:%B} {day.day}", f"{day:%A}, {day.day} {day:%b %Y}"):
        assert value_of(words, today, future) == day.isoformat()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Police *arrested John Smith Tuesday.", "2017-03-07"),
        ("John Smith was *arrested yesterday.", "2017-03-07"),
        ("John Smith was *arrested on Friday night, police said on Monday.", "2017-03-03"),
        ("Police said Monday that John Smith was *arrested on Friday.", "2017-03-03"),
        ("David Brandt will *resign as chairman on Friday.", "2017-03-10"),
        ("David Brandt said on Monday that he will *resign on Friday.", "2017-03-10"),
        ("Norvex Corp *bought Tamber Inc last month.", "2017-02"),
        ("Viktor Lanz was *arrested in Bangkok in 2008.", "2008"),
        ("On Friday, Smith, who was born in 1980, was *arrested at home.", "2017-03-03"),
        ("Smith, who fled on Monday, was *arrested on Tuesday.", "2017-03-07"),
        ("Smith was *arrested for fraud on Tuesday.", "2017-03-07"),
        ("Smith was *arrested on Tuesday for a robbery on Friday.", "2017-03-07"),
        ("Smith was *arrested on Monday and released on Tuesday.", "2017-03-06"),
        ("Smith was arrested on Monday and *released on Tuesday.", "2017-03-07"),
        ("Smith was arrested in March 2008 and *released in May.", "2008-05"),
        ("Smith was arrested on Friday. He was *released two days later.", "2017-03-05"),
        ("Officers *stopped and searched the van on Sunday.", "2017-03-05"),
        ("Norvex Corp *bought Tamber Inc for an undisclosed sum on Tuesday.", "2017-03-07"),
        ("LONDON, March 3 (Reuters) - Police *arrested Ana Ruiz today.", "2017-03-03"),
        ("According to a statement issued on Monday, Ana Ruiz was *arrested.", None),
        ("Two people *died in Friday's storm.", "2017-03-03"),
        ("The mayor on Monday condemned Friday's *arrest of John Smith.", "2017-03-03"),
        ("The *arrest of John Smith took place on Friday.", "2017-03-03"),
        ("Police said Monday that they had *arrested John Smith.", None),
        ("Police said Monday they *arrested John Smith.", None),
        ("The mayor on Monday condemned the *arrest of John Smith.", None),
        ("Smith was *arrested for the 2008 robbery of a bank.", None),
        ("Smith was *arrested in connection with a robbery on Friday.", None),
        ("Smith, who vanished in 2008, was *arrested at home.", None),
        ("Police have *arrested 40 people since Monday.", None),
        ("Police *arrested 40 people in the last year.", None),
        ("Smith was *arrested in the 1900 block of Oak Street.", None),
        ("Smith *fled in a 2003 Buick.", None),
        ("Police *arrested Theresa May.", None),
        ("Police *arrested a reporter from the Sunday Times.", None),
    ],
)
def test_a_mention_has_only_the_date_of_its_own_clause(marked, text, value):
    circumstances, [frame] = marked(text)
    for when in (circumstances.stated_when(frame), circumstances.when([frame])):
        assert (when and when.value) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("A man was *stabbed in a park. It happened about 9 p.m. Friday.", "2017-03-03"),
        ("Smith was eating lunch on Friday when police *arrested him.", "2017-03-03"),
        ("Police *arrested Smith, they said Monday. The arrest was made on Friday.", "2017-03-03"),
        ("A fire broke out at a school on Sunday. Two pupils were *injured.", "2017-03-05"),
        ("On May 4, 2007, troops stormed the house, *arresting three men.", "2007-05-04"),
        ("Smith was *arrested last month. He was *detained on Feb. 9 at home.", "2017-02-09"),
        ("Police arrested Smith on Monday. He had been *jailed for fraud before.", None),
        ("Police arrested Smith on Monday. He previously *robbed a bank.", None),
        ("Two men were *hurt in February. They were found in a car on Feb. 19.", "2017-02-19"),
        ("Two men were *hurt in February. One left on Feb. 19 and one on Feb. 20.", "2017-02"),
        ("A fire broke out on Sunday. Two were *injured. The school opened in 1990.", "2017-03-05"),
        ("A fire broke out on Sunday. Two were *injured. As of Monday it smoulders.", "2017-03-05"),
        ("The school burned down in 1990. Two were *injured. It reopened on Sunday.", None),
        ("The judge *set a hearing for March 14.", None),
        ("Smith faces ten years when he is *sentenced on Sept. 4.", "2017-09-04"),
        ("Smith was *arrested for a robbery. It happened on Friday.", None),
        ("Smith was *arrested at home. He will appear in court on Friday.", None),
        ("Smith fled on Friday. He hid on Sunday. Police *arrested him.", None),
        ("NEW YORK, March 3 (Reuters) - Police *arrested John Smith.", None),
        ("Smith faced a court on Monday. He was *arrested in Peru and sent home in 1994.", None),
        (f"A report on camps came out on Tuesday. {'It is long. ' * 7}Some were *arrested.", None),
        ("MINSK, March 7. /TASS/. Police *arrested John Smith.", None),
        ("Posted: March 7, 2017 9:15 PM\n\nPolice *arrested John Smith.", None),
    ],
)
def test_an_event_takes_a_date_from_its_story_only_where_a_reader_would(marked, text, value):
    circumstances, frames = marked(text)
    when = circumstances.when(frames)
    assert (when and when.value) == value


@pytest.mark.parametrize(
    "top",
    [
        "LIMA, 10 JAN 90 (EFE) -- ",
        "LIMA (PERU), 10 JAN 90 -- [TEXT] ",
        "Rebel held\n\nLIMA, Jan. 10, 1990 (AP) — ",
        "DENVER, Colo. (January 10, 1990) – ",
        "Published: 10 January 1990\n\n",
    ],
)
def test_a_dateline_stands_in_for_the_date_of_publication(marked, top):
    circumstances, frames = marked(top + "Police *arrested Carlos Vega yesterday.", published=None)
    assert circumstances.when(frames).value == "1990-01-09"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Ruiz was *charged on Monday. She was *arrested on Friday.", "2017-03-03"),
        ("Ruiz was *detained on Monday. She was *arrested at home.", "2017-03-06"),
        ("Ruiz was *charged. Police arrested her on Friday. Lee left on Monday.", "2017-03-03"),
        ("Police arrested a woman on Friday. Ruiz was *charged on Monday.", "2017-03-03"),
        ("Ruiz was *charged. Lee left Monday. The arrest took place on Friday.", "2017-03-03"),
        ("Ruiz was *charged. Ruiz was also *jailed in 2009.", None),
        ("Police *identified Ruiz on Monday. She was *detained on Friday.", "2017-03-03"),
        ("Ruiz will be *detained on Friday.", "2017-03-10"),
        ("Ruiz was *arrested for a robbery. It happened on Friday. She was *charged.", None),
        ("Ruiz was *arrested. Lee fled on Sunday. A boy was arrested on Monday.", None),
        ("Ruiz was *charged. Ruiz will *appear in court on Friday.", None),
        ("Ruiz was *charged. Police arrested Tom Lee on Friday. He left on Monday.", None),
    ],
)
def test_the_analysts_own_words_for_an_event_are_asked_first(marked, text, value):
    circumstances, frames = marked(text)
    when = circumstances.when(frames, {"arrest"})
    assert (when and when.value) == value


def test_what_has_happened_is_not_dated_after_its_report(marked):
    text = "Police *arrested Ana Ruiz. Sunday's *arrest could be used against her."
    circumstances, frames = marked(text)
    when = circumstances.when(frames)
    assert when is None or when.value <= "2017-03-08"


def test_a_date_that_cannot_be_placed_keeps_its_words(marked):
    circumstances, frames = marked("John Smith was *arrested on Tuesday.", published=None)
    assert circumstances.when(frames) == When(None, "Tuesday", 27, 34)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("2017-03-07", "2017-03-07"),
        (" 7  march 2017 ", "2017-03-07"),
        ("Mar. 7, 2017", "2017-03-07"),
        ("2017-03", "2017-03"),
        ("March 2017", "2017-03"),
        ("2017", "2017"),
        ("on Tuesday", "2017-03-07"),
        ("13/2/2017", "2017-02-13"),
        ("3/7/2017", None),
        ("2017-02-30", None),
        ("2017-13", None),
        ("Tuesday or Friday", None),
        ("", None),
    ],
)
def test_a_typed_date_is_read_whole_or_refused(typed, value):
    when = when_typed(typed, WEDNESDAY)
    assert (when and when.value) == value
