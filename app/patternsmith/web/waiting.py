"""Wait for the worker's card. All the requests that wait share one look at the database."""

import asyncio
import time

from fastapi.concurrency import run_in_threadpool

from patternsmith.workflows.review.answering import Review, current_review, projects_awaiting_steps
from patternsmith.workflows.workspace import Workspace

_PAUSE_SECONDS = 0.004
# The shared look cannot see a job that a full disk holds up, which only the whole review shows.
_REVIEW_SECONDS = 0.25

_looks: dict[tuple[asyncio.AbstractEventLoop, Workspace], asyncio.Task[set[int]]] = {}


async def review_when_ready(workspace: Workspace, project_id: int, seconds: float) -> Review:
    """The review once the worker has its card, or as it stands after this long."""
    deadline = time.monotonic() + seconds
    while True:
        review = await run_in_threadpool(current_review, workspace, project_id)
        if review.step or review.failure or time.monotonic() >= deadline:
            return review
        until = min(deadline, time.monotonic() + _REVIEW_SECONDS)
        while project_id in await _next_look(workspace) and time.monotonic() < until:
            pass


async def _next_look(workspace: Workspace) -> set[int]:
    key = asyncio.get_running_loop(), workspace

    async def look() -> set[int]:
        try:
            await asyncio.sleep(_PAUSE_SECONDS)
            return await run_in_threadpool(projects_awaiting_steps, workspace)
        finally:
            # Not in a callback: awaiting a finished look would spin and hold up the event loop.
            del _looks[key]

    if key not in _looks:
        _looks[key] = asyncio.create_task(look())
    # One request that is cancelled must not cancel the look for the others.
    return await asyncio.shield(_looks[key])
