import pytest

from patternsmith.workflows.review import foresight, stepping
from patternsmith.workflows.review.stepping import settle
from patternsmith.workflows.workspace import Workspace
from support.reviewing import decide, start_project


@pytest.mark.parametrize("verdict", ["accept", "reject", "skip", "topic-only"])
def test_a_step_that_was_foreseen_is_used_and_is_the_same(new_config, monkeypatch, verdict):
    monkeypatch.setattr(foresight, "READING_SECONDS", 0)
    with Workspace(new_config("sqlite")) as workspace:
        plain, ahead = (start_project(workspace, name, method="guided") for name in "ab")
        settle(workspace, ahead.id)
        assert foresight.foresee(workspace, lambda: False)
        decide(workspace, plain, verdict)
        expected = settle(workspace, plain.id)[1]

        decide(workspace, ahead, verdict)
        monkeypatch.setattr(stepping, "learner_at", None)
        assert settle(workspace, ahead.id)[1] == expected
