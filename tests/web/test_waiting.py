import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from patternsmith.errors import UserError
from patternsmith.web.waiting import review_when_ready
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.review.answering import projects_awaiting_steps
from patternsmith.workflows.review.stepping import run_step

LONGER_THAN_ANY_TEST = 3600


def crash(_workspace, _lease):
    raise UserError("It cannot be done.")


def wait_apart(coroutine):
    """Playwright may have left an event loop running in this thread."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize("work", [run_step, crash])
def test_all_who_wait_are_answered_when_the_job_ends_though_one_gave_up(workspace, project, work):
    async def wait_together():
        waiting = [
            asyncio.create_task(review_when_ready(workspace, project.id, LONGER_THAN_ANY_TEST))
            for _ in range(4)
        ]
        assert (await review_when_ready(workspace, project.id, 0.05)).step is None
        waiting.pop(0).cancel()
        await asyncio.to_thread(run_job, workspace, claim_job(workspace, "step"), work)
        return await asyncio.wait_for(asyncio.gather(*waiting), 60)

    assert projects_awaiting_steps(workspace) == {project.id}
    reviews = wait_apart(wait_together())
    ends = [(bool(review.step), review.failure) for review in reviews]
    assert ends == [(True, None) if work is run_step else (False, "It cannot be done.")] * 3
    assert projects_awaiting_steps(workspace) == set()


@pytest.mark.parametrize("backend", ["sqlite"])  # Only its disk can be seen.
def test_a_disk_that_fills_during_a_long_wait_ends_it(workspace, project, monkeypatch):
    monkeypatch.setattr("patternsmith.store.jobs._PATIENCE_SECONDS", 0)
    fullness = iter([False])
    monkeypatch.setattr("patternsmith.store.jobs.disk_is_full", lambda _: next(fullness, True))
    waiting = review_when_ready(workspace, project.id, LONGER_THAN_ANY_TEST)
    assert "is full" in wait_apart(asyncio.wait_for(waiting, 60)).failure
