import io

import numpy as np
import pytest

from patternsmith.project.answers import Answer
from patternsmith.project.rivals import RivalsRead
from patternsmith.project.settings import Settings
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.exports.archives import write_archive
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.projects.housekeeping import delete_project, rename_project
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    find_project,
    give_labels,
    load_scenario,
)
from patternsmith.workflows.review.answering import answer_card
from patternsmith.workflows.review.stepping import learner_of, settle
from patternsmith.workflows.review.undoing import last_action, undo
from support import news

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture
def rivalled(workspace, project):
    """A guided project whose rival, "posts", has taken a step."""
    settle(workspace, project.id)
    corpus, scenario = find_corpus(workspace, "news"), load_scenario("succession")
    return create_project(workspace, "mine", corpus, scenario, Settings(rivals=["posts"]), "ana")


def relabel(workspace, project, relevant):
    give_labels(workspace, project, {story["id"]: relevant for story in news.stories()}, "ben")
    settle(workspace, project.id)


def skip(workspace, project):
    latest, step = settle(workspace, project.id)
    answer_card(workspace, project.id, latest.revision, Answer(verdict="skip"), "ana")
    return step.card


def readings(workspace, project):
    log = workspace.log(settle(workspace, project.id)[0])
    return sum(isinstance(entry.action, RivalsRead) for entry in log)


def test_a_log_gives_the_same_cards_whatever_becomes_of_the_rival(workspace, project, rivalled):
    row, step = settle(workspace, rivalled.id)
    assert workspace.state(row).rival_relevance[[0, 1]].tolist() == [1, 0]
    write_archive(workspace, row, archive := io.BytesIO())
    relabel(workspace, project, False)
    assert learner_of(workspace, row).step() == step
    rename_project(workspace, project, "other", "ben")
    assert learner_of(workspace, row).step() == step
    assert settle(workspace, rivalled.id)[1] != step
    delete_project(workspace, find_project(workspace, "other"), "ben")
    assert learner_of(workspace, row).step() == step
    restored = restore_archive(workspace, archive, "mine.zip")
    assert settle(workspace, restored.id)[1] == step


def test_a_rival_is_logged_only_when_it_has_moved_and_undo_passes_over_it(
    workspace, project, rivalled
):
    skip(workspace, rivalled)
    assert readings(workspace, rivalled) == 1
    relabel(workspace, project, False)
    card = skip(workspace, rivalled)
    assert readings(workspace, rivalled) == 2
    last = last_action(workspace, find_project(workspace, rivalled.id))
    assert last.action.kind == "skip"
    undo(workspace, rivalled.id, last.number, "ana")
    row, step = settle(workspace, rivalled.id)
    assert step.card == card and not workspace.state(row).rival_relevance.any()


def test_a_reading_is_small_and_close(backend):
    relevance = np.random.default_rng(0).beta(0.05, 0.5, 10_000)
    reading = RivalsRead.of(relevance)
    assert len(reading.model_dump_json()) < 5000
    assert reading.relevance(10_002) == pytest.approx([*relevance, 0, 0], abs=0.0101)
