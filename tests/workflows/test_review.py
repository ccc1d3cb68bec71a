import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from patternsmith.config import Config
from patternsmith.errors import UserError
from patternsmith.project.answers import Answer
from patternsmith.project.log import LabelsGiven
from patternsmith.store import jobs, steps
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.projects.lifecycle import find_project, give_labels, record, state_of
from patternsmith.workflows.review import stepping
from patternsmith.workflows.review.answering import (
    StaleError,
    answer_card,
    current_review,
)
from patternsmith.workflows.review.stepping import pattern_base, run_step, run_unattended, settle
from patternsmith.workflows.review.undoing import last_action, undo
from patternsmith.workflows.workspace import Workspace
from support import news
from support.reviewing import decide, start_project


def state(workspace, project):
    return state_of(workspace, find_project(workspace, project.id))


def undo_last(workspace, project):
    last = last_action(workspace, find_project(workspace, project.id))
    undo(workspace, project.id, last.number, "ana")
    return last.number


def test_the_base_holds_what_was_accepted_with_its_evidence(workspace, project):
    accepted, rejected = decide(workspace, project), decide(workspace, project, "reject")
    patterns = {p.pattern.key: p for p in pattern_base(workspace, project.id).patterns}
    assert rejected.pattern.key not in patterns
    kept = patterns[accepted.pattern.key]
    assert (kept.origin, kept.accepted.by, kept.accepted.step) == ("reviewed", "ana", 1)
    assert kept.accepted.scores == accepted.scores
    assert kept.accepted.examples[0].text == accepted.examples[0].text


def test_a_decision_queues_the_step_that_brings_the_next_card(workspace, project):
    run_job(workspace, claim_job(workspace, "step"), run_step)
    first = decide(workspace, project)
    assert current_review(workspace, project.id).step is None
    run_job(workspace, claim_job(workspace, "step"), run_step)
    assert current_review(workspace, project.id).step.card.pattern != first.pattern
    assert claim_job(workspace, "step") is None
    with workspace.read() as db:
        relevance = steps.relevance(db, project.id)
    assert (len(relevance), relevance[0], relevance[1]) == (news.DOCUMENTS, 1, 0)


def test_of_several_answers_at_once_one_stands_and_the_rest_learn_whose(workspace, project):
    card_id = settle(workspace, project.id)[0].revision

    def answer(by):
        try:
            return answer_card(workspace, project.id, card_id, Answer(verdict="reject"), by)
        except StaleError as error:
            return str(error)

    names = ["ana", "ben", "cy", "di"]
    with ThreadPoolExecutor(4) as threads:
        outcomes = list(threads.map(answer, names))
    winner = names[outcomes.index(None)]
    assert sum(f"already answered. {winner} rejected" in str(o) for o in outcomes) == 3
    assert state(workspace, project).step == 1


def test_labels_put_the_open_card_out_of_date(workspace, project):
    card_id = settle(workspace, project.id)[0].revision
    given = give_labels(workspace, project, {"story-1": False, "elsewhere": True}, "ben")
    assert (given.relevant, given.irrelevant, given.unknown_ids) == (0, 1, ["elsewhere"])
    with pytest.raises(StaleError, match=r"out of date\. ben labelled"):
        answer_card(workspace, project.id, card_id, Answer(verdict="skip"), "ana")


def test_undo_brings_back_each_card_once_and_stops_at_the_start(workspace, project):
    cards = [decide(workspace, project, verdict) for verdict in ("accept", "skip", "reject")]
    for card in reversed(cards):
        number = undo_last(workspace, project)
        assert settle(workspace, project.id)[1].card == card
        with pytest.raises(StaleError):
            undo(workspace, project.id, number, "ana")
    assert last_action(workspace, find_project(workspace, project.id)) is None


def test_one_undo_takes_back_all_the_entries_of_an_action(workspace, project):
    both = [LabelsGiven(labels={"story-0": True}), LabelsGiven(labels={"story-1": False})]
    record(workspace, project, both, "ana")
    undo_last(workspace, project)
    assert state(workspace, project).labels == {}


def test_new_documents_come_in_between_cards_and_undo_keeps_them(workspace, project, tmp_path):
    before = settle(workspace, project.id)
    more = news.write_records(tmp_path / "more.jsonl", news.stories(40, start=news.DOCUMENTS))
    import_now(workspace, "news", [more])
    assert settle(workspace, project.id) == before
    card = decide(workspace, project)
    settle(workspace, project.id)
    assert state(workspace, project).document_count == news.DOCUMENTS + 40
    assert card.pattern.key in state(workspace, project).approved
    undo_last(workspace, project)
    assert settle(workspace, project.id)[1].card == card
    assert state(workspace, project).document_count == news.DOCUMENTS + 40


def test_a_step_for_an_old_revision_is_thrown_away(workspace, project, monkeypatch):
    learner = stepping.learner_at

    def overtaken(*arguments):
        give_labels(workspace, project, {"story-1": False}, "ben")
        return learner(*arguments)

    monkeypatch.setattr(stepping, "learner_at", overtaken)
    run_job(workspace, claim_job(workspace, "step"), run_step)
    assert current_review(workspace, project.id).step is None
    run_job(workspace, claim_job(workspace, "step"), run_step)
    assert current_review(workspace, project.id).step.card


def test_a_worker_that_lost_its_lease_saves_no_step(workspace, project, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE_SECONDS", -1)
    lost = claim_job(workspace, "step")
    assert claim_job(workspace, "step")
    run_job(workspace, lost, run_step)
    assert current_review(workspace, project.id).step is None


def test_an_unattended_run_marks_what_it_accepts(workspace, project):
    assert len(list(run_unattended(workspace, project.id, "ana", limit=2))) == 2
    origins = [p.origin for p in pattern_base(workspace, project.id).patterns]
    assert sorted(origins) == ["automatic", "automatic", "seed", "seed"]
    assert list(run_unattended(workspace, project.id, "ana"))
    assert not list(run_unattended(workspace, project.id, "ana"))


def test_names_and_rivals_are_checked(workspace, project):
    with pytest.raises(UserError, match='already a project called "posts"'):
        start_project(workspace, "  posts ")
    with pytest.raises(UserError, match='Did you mean "posts"'):
        start_project(workspace, "other", rivals=["post"])
    assert settle(workspace, start_project(workspace, "other", rivals=["posts"]).id)[1].card


def test_both_databases_give_the_same_cards(new_config):
    def cards_on(backend):
        with Workspace(new_config(backend)) as workspace:
            project = start_project(workspace)
            return [decide(workspace, project, v) for v in ("accept", "reject", "accept")]

    assert cards_on("sqlite") == cards_on("postgresql")


def test_a_moved_data_folder_carries_on(new_config, tmp_path):
    with Workspace(new_config("sqlite")) as workspace:
        project = start_project(workspace)
        decide(workspace, project)
        before = settle(workspace, project.id)
    with Workspace(Config(home=shutil.move(workspace.home, tmp_path / "moved"))) as moved:
        assert settle(moved, project.id) == before
        decide(moved, project)
        assert settle(moved, project.id)[1].card != before[1].card
