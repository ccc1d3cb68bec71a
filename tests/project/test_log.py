from hypothesis import given, settings
from hypothesis import strategies as st

from handmade import entries
from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.scenario import Scenario
from patternsmith.project import log
from patternsmith.project.replay import replay
from patternsmith.project.settings import Settings
from patternsmith.project.state import SKIP_LENGTH
from patternsmith.project.topics import DocumentTopic

START = log.ProjectStarted(scenario=Scenario(), settings=Settings())


def decided(verb, verdict="accept"):
    return log.PatternDecided(pattern=Pattern(verb=verb), verdict=verdict)


def approved_verbs(*actions):
    return [a.pattern.verb for a in replay(entries(START, *actions)).approved.values()]


changes = st.one_of(
    st.builds(decided, st.sampled_from("abc"), st.sampled_from(["accept", "topic-only", "reject"])),
    st.just(log.WordsDecided(class_name="C-X", admitted=["a"], refused=["b"])),
    st.just(log.LabelsGiven(labels={"1": True})),
    st.just(log.CardSkipped(topics=[DocumentTopic(doc="1")])),
)


@settings(derandomize=True, max_examples=50)
@given(st.lists(changes), changes)
def test_undoing_a_change_restores_the_state_before_it(earlier, last):
    undo = log.Undone(numbers=[len(earlier) + 2])
    assert replay(entries(START, *earlier, last, undo)) == replay(entries(START, *earlier))


def test_revising_an_old_decision_keeps_its_place_and_the_later_ones():
    revision = log.Revised(number=2, change=decided("a"))
    assert approved_verbs(decided("a", "reject"), decided("b"), revision) == ["a", "b"]


def test_undoing_a_revision_brings_back_the_first_decision():
    revision = log.Revised(number=2, change=decided("a", "reject"))
    assert approved_verbs(decided("a"), revision) == []
    assert approved_verbs(decided("a"), revision, log.Undone(numbers=[3])) == ["a"]


def test_a_skipped_topic_comes_back_later():
    topic = DocumentTopic(doc="1")
    skip = log.CardSkipped(topics=[topic])
    later = [decided(f"verb{n}") for n in range(SKIP_LENGTH)]
    assert not replay(entries(START, skip, *later[:-1])).is_open(topic)
    assert replay(entries(START, skip, *later)).is_open(topic)
