import threading
import time

from patternsmith.store import jobs
from patternsmith.worker import lanes
from patternsmith.worker.lanes import Worker
from patternsmith.workflows import stepping
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.review import current_review, retry_step
from patternsmith.workflows.stepping import run_unattended
from support.processes import wait_for
from support.reviewing import decide


def next_step(workspace, project):
    return wait_for(lambda: current_review(workspace, project.id).step)


def test_a_long_import_holds_up_no_step_and_is_handed_back(workspace, project, monkeypatch):
    importing, ended = threading.Event(), threading.Event()
    monkeypatch.setattr(lanes, "run_imports_apart", lambda *_: (importing.set(), ended.wait()))
    monkeypatch.setattr(lanes, "_GRACE_SECONDS", 0.1)
    with workspace.write() as db:
        jobs.request(db, "import", project.corpus_id)
    with Worker(workspace) as worker:
        wait_for(importing.is_set)
        first = next_step(workspace, project).card
        decide(workspace, project)
        assert next_step(workspace, project).card != first
    assert claim_job(workspace, "import")
    ended.set()
    for lane in worker._lanes:
        lane.join()


def test_a_step_that_always_crashes_stops_and_can_be_retried(workspace, project, monkeypatch):
    tries = []

    def crash(*_):
        tries.append(1)
        raise ZeroDivisionError("no support")

    with Worker(workspace):
        next_step(workspace, project)
        with monkeypatch.context() as patch:
            patch.setattr(stepping, "_learner", crash)
            decide(workspace, project)
            failure = wait_for(lambda: current_review(workspace, project.id).failure)
        assert (failure, len(tries)) == ("ZeroDivisionError: no support", jobs.MAX_TRIES)
        retry_step(workspace, project.id)
        assert next_step(workspace, project).card


def test_the_heartbeat_keeps_a_slow_job(workspace, project, monkeypatch):
    monkeypatch.setattr(jobs, "LEASE_SECONDS", 1.0)
    stolen = []

    def slow(*_):
        time.sleep(1.3)
        stolen.append(claim_job(workspace, "step"))

    run_job(workspace, claim_job(workspace, "step"), slow)
    assert stolen == [None]


def test_a_run_is_safe_beside_workers(workspace, project):
    with Worker(workspace), Worker(workspace):
        steps = list(run_unattended(workspace, project.id, "ana", limit=3))
    review = current_review(workspace, project.id)
    kinds = [entry.action.kind for entry in workspace.log(review.project)]
    assert kinds == ["started", "documents", "pattern", "pattern", "pattern"]
    assert len({changes[0].pattern.key for changes in steps}) == 3
