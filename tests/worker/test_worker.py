import io
import multiprocessing
import socket
import threading
import time

import pytest

from patternsmith.store import jobs
from patternsmith.worker import lanes
from patternsmith.worker.lanes import Worker
from patternsmith.workflows.imports.importing import find_import, start_import, upload_files
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.reports import preparing
from patternsmith.workflows.reports.kept_extractions import Keeper
from patternsmith.workflows.review import stepping, warming
from patternsmith.workflows.review.answering import current_review, retry_step
from patternsmith.workflows.review.stepping import run_unattended
from support.processes import wait_for
from support.reviewing import decide, start_project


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
            patch.setattr(stepping, "learner_at", crash)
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


def test_a_slow_step_holds_up_no_other_project(workspace, project, monkeypatch):
    may_finish = threading.Event()

    def slow_for_the_first(workspace, lease):
        if lease.subject_id == project.id:
            may_finish.wait()
        stepping.run_step(workspace, lease)

    monkeypatch.setattr(lanes, "run_step", slow_for_the_first)
    other = start_project(workspace, "other")
    with Worker(workspace):
        assert next_step(workspace, other).card
        may_finish.set()
        assert next_step(workspace, project).card


def test_several_workers_run_each_job_once(workspace, monkeypatch):
    ran = []
    monkeypatch.setattr(lanes, "run_step", lambda _, lease: ran.append(lease.subject_id))
    with Worker(workspace), Worker(workspace), Worker(workspace):
        with workspace.write() as db:
            for subject in range(40):
                jobs.request(db, "step", subject)
        wait_for(lambda: len(ran) >= 40)
    assert sorted(ran) == list(range(40))


@pytest.mark.parametrize("backend", ["sqlite"])
def test_an_import_that_is_always_killed_stops_and_spares_the_worker(workspace, project):
    row = upload_files(workspace, "wire", [("one.txt", io.BytesIO(b"Rain fell."))])
    start_import(workspace, row.id)
    spared, killed = set(multiprocessing.active_children()), set()

    def kill_until_it_fails():
        for importer in set(multiprocessing.active_children()) - spared:
            killed.add(importer.pid)
            importer.kill()
        return find_import(workspace, row.id).error

    with Worker(workspace):
        assert "was killed" in wait_for(kill_until_it_fails)
        assert next_step(workspace, project).card
    assert len(killed) == jobs.MAX_TRIES


def test_a_warm_up_that_never_ended_is_left_out_once(workspace, project, monkeypatch):
    stepping.settle(workspace, start_project(workspace, "other").id)
    warmed = []
    real = warming.learner_of
    monkeypatch.setattr(warming, "learner_of", lambda *row: warmed.append(row[1]) or real(*row))
    (workspace.home / f"warming-{socket.gethostname()}").touch()
    for _ in range(2):
        warming.warm_up(workspace)
    assert [row.name for row in warmed] == ["other"]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_worker_makes_a_changed_projects_table_ready(workspace, project, monkeypatch):
    monkeypatch.setattr(preparing, "QUIET_SECONDS", 0)
    with Worker(workspace):
        wait_for(lambda: current_review(workspace, project.id).step)
        decide(workspace, project)
        wait_for(lambda: Keeper.of(workspace, find_project(workspace, project.id)).ready())
