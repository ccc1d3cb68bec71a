from concurrent.futures import ThreadPoolExecutor

import pytest

from patternsmith.store import database, jobs


@pytest.fixture
def do(workspace):
    def in_transaction(function, *arguments, **keywords):
        with workspace.write() as db:
            return function(db, *arguments, **keywords)

    return in_transaction


@pytest.fixture
def leases_run_out(monkeypatch):
    monkeypatch.setattr(jobs, "LEASE_SECONDS", -1)


def test_workers_never_claim_the_same_job(do):
    for subject in range(30):
        do(jobs.request, "step", subject)
    with ThreadPoolExecutor(4) as threads:
        leases = list(threads.map(lambda _: do(jobs.claim, "step"), range(40)))
    assert sorted(lease.subject_id for lease in leases if lease) == list(range(30))


def test_a_job_asked_for_while_it_runs_runs_once_more(do):
    do(jobs.request, "step", 1)
    lease = do(jobs.claim, "step")
    do(jobs.request, "step", 1)
    assert do(jobs.claim, "step") is None
    do(jobs.finish, lease)
    do(jobs.finish, do(jobs.claim, "step"))
    assert do(jobs.claim, "step") is None


def test_a_worker_that_was_given_up_for_dead_can_change_nothing(do, leases_run_out):
    do(jobs.request, "step", 1)
    old, new = do(jobs.claim, "step"), do(jobs.claim, "step")
    for action in (jobs.renew, jobs.finish, jobs.release):
        with pytest.raises(jobs.LeaseLostError):
            do(action, old)
    do(jobs.finish, new)


def test_a_job_that_kills_its_workers_stops_and_blocks_no_other(do, leases_run_out):
    do(jobs.request, "step", 1)
    do(jobs.request, "step", 2)
    claimed = [do(jobs.claim, "step").subject_id for _ in range(jobs.MAX_TRIES + 1)]
    assert claimed == [1] * jobs.MAX_TRIES + [2]
    assert "stopped 3 times" in do(jobs.failure_of, "step", 1)


def test_a_job_that_gets_further_each_time_is_not_stopped(do, leases_run_out):
    do(jobs.request, "import", 1)
    for _ in range(2 * jobs.MAX_TRIES):
        do(jobs.note_progress, do(jobs.claim, "import"))
    assert do(jobs.failure_of, "import", 1) is None


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_job_that_waits_on_a_full_disk_says_so(do, monkeypatch):
    monkeypatch.setattr(jobs, "_PATIENCE_SECONDS", -1)
    do(jobs.request, "step", 1)
    assert do(jobs.failure_of, "step", 1) is None
    monkeypatch.setattr(database, "_LEAST_FREE_BYTES", 2**62)
    assert "disk that holds the database is full" in do(jobs.failure_of, "step", 1)
    assert do(jobs.failure_of, "step", 2) is None
