"""Model-written texts in `names/`, each with one phrase in [brackets] and what must hold of it."""

from pathlib import Path

import pytest

from patternsmith.patterns.frames import ORG, PERSON

NOTHING = "-"


def cases(name):
    lines = Path(__file__).with_name("names").joinpath(name).read_text(encoding="utf-8").split("\n")
    rows = [line.split(" => ") for line in lines if line and not line.startswith("#")]
    return pytest.mark.parametrize(("marked", "expected"), rows)


@pytest.fixture
def phrases_at(read):
    def find(marked):
        marked = marked.replace("\\n", "\n")
        span = marked.index("["), marked.index("]") - 1
        reading = read(marked.replace("[", "").replace("]", ""))
        found = [phrase for phrase in reading.parse.phrases if (phrase.start, phrase.end) == span]
        assert found, [reading.text_of(phrase) for phrase in reading.parse.phrases]
        return reading, found

    return find


def words(reading, place):
    return NOTHING if place < 0 else reading.text_of(reading.parse.phrases[place]).rstrip(".")


@cases("referents.txt")
def test_a_mention_leads_to_the_one_name_it_can_mean(phrases_at, marked, expected):
    reading, found = phrases_at(marked)
    own = reading.text_of(found[0]).rstrip(".")
    meant = " + ".join(words(reading, phrase.entity) for phrase in found)
    assert (NOTHING if meant == own else meant) in expected.split(" | ")


@cases("spans.txt")
def test_a_filler_is_whole(phrases_at, marked, expected):
    reading, [phrase] = phrases_at(marked)
    assert (phrase.name_class or phrase.head) == expected
    # A post after "as" is of use only if it is the phrase that fills the slot.
    if " as [" in marked:
        roles = [reading.fillers(frame, "as") for frame in reading.parse.frames]
        assert [reading.text_of(phrase)] in roles


@cases("titles.txt")
def test_title_and_affiliation(phrases_at, marked, expected):
    reading, [phrase] = phrases_at(marked)
    employer = reading.parse.phrases[phrase.affiliation].entity if phrase.affiliation >= 0 else -1
    assert f"{words(reading, phrase.title)} @ {words(reading, employer)}" == expected


def test_they_puts_each_of_a_pair_in_the_slot(read):
    reading = read("Ana Ruiz and Tom Berg met. They founded a school. Mayor Eva Lind thanked them.")
    assert reading.fillers(reading.frame("found"), "subj") == ["Ana Ruiz", "Tom Berg"]
    assert reading.fillers(reading.frame("found"), "obj") == ["school"]
    assert reading.fillers(reading.frame("thank"), "obj") == ["Ana Ruiz", "Tom Berg"]
    assert words(reading, reading.phrase("Eva Lind").title) == "Mayor"


def test_a_resolved_description_matches_by_its_noun_and_by_its_class(read):
    reading = read("Health Minister Eva Lind spoke. The minister resigned.")
    phrase = reading.phrase("minister")
    assert (phrase.head, phrase.name_class) == ("minister", PERSON)


def test_the_verb_after_a_question_s_will_has_the_name_for_its_subject(read):
    reading = read("Will Norvex Corp buy Tamber Inc?")
    assert reading.fillers(reading.frame("buy"), "subj") == ["Norvex Corp"]
    assert reading.phrase("Norvex Corp").name_class == ORG


def test_a_long_list_of_namesakes_stays_apart(read):
    people = [f"{first} Smith" for first in ("John", "Paul", "Peter", "Mark", "David", "Henry")]
    reading = read(" ".join(f"{name} voted." for name in people) + " Smith left.")
    assert [reading.referent(name) for name in (*people, "Smith")] == [*people, "Smith"]
