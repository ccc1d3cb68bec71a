from dataclasses import asdict
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.patterns.pattern import Mapping, Pattern
from patternsmith.patterns.scenario_file import templates
from patternsmith.project import edits, log
from patternsmith.project.checkpoints import Checkpoints
from patternsmith.project.replay import replay
from patternsmith.project.settings import Settings
from patternsmith.project.topics import Claim, WordTopic
from patternsmith.store.projects import new_entries

HIRE = Pattern(verb="hire", slots={"as": "C-Post"})
ROLES = Mapping(
    predicate="start_job", roles={"obj": "person", "as": "post"}, only={"as": ["C-Post"]}
)
CLAIM = Claim(doc="1", predicate="start_job", role="post", start=2, end=7)
SEEK = Pattern(verb="seek", slots={"obj": "C-Post"})
DECISIONS = [
    log.ProjectStarted(scenario=templates()["succession"], settings=Settings()),
    log.PatternDecided(pattern=HIRE, verdict="accept", mapping=ROLES),
    log.PatternDecided(pattern=SEEK, verdict="reject"),
    log.WordsDecided(class_name="C-Post", admitted=["chief"], refused=["harbour"]),
    log.ExtractionsJudged(judgements=[log.Judgement(claim=CLAIM, right=True)]),
    log.CardSkipped(topics=[CLAIM]),
]
RENAMES = [
    edits.Renamed(part="class", old="C-Post", new="C-Job title"),
    edits.Renamed(part="role", predicate="start_job", old="post", new="title"),
    edits.Renamed(part="predicate", old="start_job", new="hiring"),
]
EDITS = [
    *RENAMES,
    edits.Removed(part="class", name="C-Post"),
    edits.Removed(part="role", predicate="start_job", name="post"),
    edits.Removed(part="predicate", name="leave_job"),
    edits.ClassEdited(name="C-Chief", added=["C-Post"]),
    edits.RolesSet(predicate="start_job", roles={"date": ["C-Date"]}),
    edits.PatternWritten(pattern=SEEK, mapping=ROLES, replaces=HIRE),
    edits.PatternsMarked(mark="disable", patterns=[HIRE]),
    edits.PatternsMarked(mark="enable", patterns=[HIRE]),
]
BEFORE = new_entries(0, DECISIONS, "ana")


def after(*actions):
    return replay(BEFORE + new_entries(len(BEFORE), actions, "ben"))


def test_a_rename_reaches_everything_that_names_it():
    state = after(*RENAMES)
    hire = state.approved["verb hire(as=C-Job title)"]
    assert hire.mapping == Mapping(
        predicate="hiring", roles={"obj": "person", "as": "title"}, only={"as": ["C-Job title"]}
    )
    assert list(state.predicates["leave_job"]) == ["organization", "person", "post"]
    assert state.refused_words["C-Job title"] == ["harbour"]
    [claim] = state.judgements
    assert (claim.predicate, claim.role) == ("hiring", "title")
    for topic in (
        Pattern(verb="seek", slots={"obj": "C-Job title"}),
        WordTopic(word="harbour", class_name="C-Job title"),
        claim,
    ):
        assert not state.is_open(topic)
    assert "C-Post" not in repr(state) and "start_job" not in repr(state)


def test_renaming_back_restores_the_state():
    assert asdict(after(*RENAMES, *(r.inverse for r in reversed(RENAMES)))) == asdict(after())


def test_removing_a_role_keeps_the_patterns_that_filled_it():
    state = after(edits.Removed(part="role", predicate="start_job", name="post"))
    assert state.approved[HIRE.key].mapping == Mapping(
        predicate="start_job", roles={"obj": "person"}
    )
    assert not state.judgements and state.step == after().step


def test_removing_a_class_takes_the_patterns_built_on_it():
    state = after(edits.Removed(part="class", name="C-Post"))
    assert HIRE.key not in state.approved and len(state.approved) == 2
    assert state.predicates["start_job"]["post"] == []


def test_a_disabled_pattern_is_not_approved_or_asked_about_until_it_is_enabled():
    disable, enable = EDITS[-2:]
    assert HIRE.key not in after(disable).approved and not after(disable).is_open(HIRE)
    assert after(disable, enable).approved == after().approved


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(EDITS), max_size=6, unique_by=repr))
def test_any_edits_leave_a_sound_state_and_can_be_undone(changes):
    state = after(*changes)
    assert not list(state.definitions.mistakes())
    for key, approved in (state.approved | state.disabled).items():
        assert key == approved.pattern.key
        assert not list(state.definitions.mistakes_in(approved.pattern, approved.mapping))
    numbers = list(range(len(BEFORE) + 1, len(BEFORE) + len(changes) + 1))
    assert asdict(after(*changes, log.Undone(numbers=numbers))) == asdict(after())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(EDITS + DECISIONS[1:]), max_size=8))
def test_a_replay_that_resumes_an_earlier_one_gives_what_a_fresh_one_does(changes):
    entries = BEFORE + new_entries(len(BEFORE), changes, "ben")
    starts = [entries[:count] for count in range(1, len(entries) + 1)]
    resumed = list(map(replay, starts))
    for start, state in zip(starts, resumed, strict=True):
        with patch("patternsmith.project.replay._checkpoints", Checkpoints()):
            assert asdict(replay(start)) == asdict(state)
