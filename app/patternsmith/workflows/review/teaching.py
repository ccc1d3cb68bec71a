"""The job in which a reader answers a project's questions. No card ever waits for it."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from patternsmith.config import Config
from patternsmith.project.questions import tokens_left, trials_are_due
from patternsmith.project.teaching import ReaderAnswered
from patternsmith.store import jobs, projects, steps
from patternsmith.store.jobs import Lease
from patternsmith.store.projects import OutOfDateError, ProjectRow
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.catching_up import SYSTEM, reader_is_due
from patternsmith.workflows.review.reader_process import reader_apart
from patternsmith.workflows.review.stepping import learner_at, take_all_documents
from patternsmith.workflows.workspace import Workspace

if TYPE_CHECKING:
    from patternsmith.learning.guided.reading import Reader

Progress = Callable[[str, float], None]
TRYING = "The reader is looking for other wordings of your seeds"
READING = "The reader is going through the likeliest passages"
_SECONDS_BETWEEN_REPORTS = 1.0


class _NotWantedError(Exception):
    """The reader was switched off, or a question was changed."""


@dataclass(frozen=True)
class Teaching:
    """Where a project stands with the reader."""

    stage: Literal["off", "waiting", "reading", "failed", "done"]
    message: str = ""
    """What the job is doing, why it failed, or the credit for the model that answered."""
    share_done: float = 0.0
    passages: int = 0


def teaching_of(workspace: Workspace, project: ProjectRow) -> Teaching | None:
    """None for a project that has no use for a reader."""
    state = state_of(workspace, project)
    if state.settings.method != "guided" or not state.definitions.roles:
        return None
    is_wanted = workspace.config.has_reader and (tokens_left(state) or trials_are_due(state))
    if state.readings and state.settings.reader and not is_wanted:
        read = {passage.doc for reading in state.readings for passage in reading.passages}
        return Teaching("done", state.readings[-1].credit, 1.0, len(read))
    if not (state.settings.reader and workspace.config.has_reader):
        return Teaching("off")
    with workspace.read() as db:
        failure = jobs.failure_of(db, "read", project.id)
        activity, share_done = jobs.progress_of(db, "read", project.id)
    if failure:
        return Teaching("failed", failure)
    return Teaching("reading" if activity else "waiting", activity, share_done)


def request_reading(workspace: Workspace, project_id: int) -> None:
    with workspace.write() as db:
        jobs.request(db, "read", project_id)


def wait_for_reader(
    workspace: Workspace,
    project_id: int,
    show: Progress = lambda activity, share_done: None,
    reader: "Reader | None" = None,
) -> str | None:
    """Read here, unless a worker is at it. Gives the cause if the reader could not be had."""
    take_all_documents(workspace, project_id)
    if _is_due(workspace, find_project(workspace, project_id)):
        request_reading(workspace, project_id)
    while True:
        with workspace.read() as db:
            failure = jobs.failure_of(db, "read", project_id)
            if failure or project_id not in jobs.subjects(db, "read"):
                return failure
            show(*jobs.progress_of(db, "read", project_id))
        if lease := claim_job(workspace, "read", project_id):
            run_job(workspace, lease, partial(run_reading, show=show, reader=reader))
        else:
            time.sleep(_SECONDS_BETWEEN_REPORTS)


def run_reading(
    workspace: Workspace,
    lease: Lease,
    show: Progress = lambda activity, share_done: None,
    reader: "Reader | None" = None,
    *,
    apart: bool = False,
) -> None:
    """`apart` is for a process that has cards to work out meanwhile."""
    from patternsmith.language.reader import load_reader
    from patternsmith.learning.guided.learner import Guided
    from patternsmith.learning.guided.reading import read_on
    from patternsmith.learning.guided.trials import try_triggers

    with suppress(NotFoundError), ExitStack() as stack:
        while _is_due(workspace, project := find_project(workspace, lease.subject_id)):
            state = state_of(workspace, project)
            learner = learner_at(workspace, project, state)
            if not (isinstance(learner, Guided) and learner.covered.any()):
                return
            report = _reporter(workspace, lease, show, set(tokens_left(state)))
            with suppress(_NotWantedError):
                if apart and not reader:
                    load = partial(_load_apart, workspace.config, lease)
                    reader = stack.enter_context(reader_apart(load))
                reader = reader or load_reader(workspace.config.reader, report)
                if trials_are_due(state):
                    tried = try_triggers(reader, learner.forecaster, partial(report, TRYING))
                    _enter(workspace, lease, tried)
                    continue
                passages = learner.passages_to_read()
                for answered in read_on(reader, state, passages, partial(report, READING)):
                    _enter(workspace, lease, answered)


def _load_apart(config: Config, lease: Lease) -> "Reader":
    from patternsmith.language.reader import load_reader

    with Workspace(config) as workspace:
        return load_reader(config.reader, _reporter(workspace, lease, lambda *_: None, set()))


def _is_due(workspace: Workspace, project: ProjectRow) -> bool:
    state = state_of(workspace, project)
    with workspace.read() as db:
        return workspace.config.has_reader and reader_is_due(db, project.corpus_id, state)


def _reporter(workspace: Workspace, lease: Lease, show: Progress, asked: set[str]) -> Progress:
    reported_at = 0.0

    def report(activity: str, share_done: float) -> None:
        nonlocal reported_at
        if time.monotonic() < reported_at + _SECONDS_BETWEEN_REPORTS:
            return
        reported_at = time.monotonic()
        show(activity, share_done)
        with workspace.write() as db:
            jobs.show_progress(db, lease, activity, share_done)
        latest = state_of(workspace, find_project(workspace, lease.subject_id))
        if activity in (TRYING, READING) and not asked <= tokens_left(latest).keys():
            raise _NotWantedError

    return report


def _enter(workspace: Workspace, lease: Lease, answered: ReaderAnswered) -> None:
    """Log the answers, having learned from them here so that the next step need not."""
    project = find_project(workspace, lease.subject_id)
    state = state_of(workspace, project)
    learner_at(workspace, project, replace(state, readings=[*state.readings, answered])).step()
    while True:
        project = find_project(workspace, lease.subject_id)
        with suppress(OutOfDateError), workspace.write() as db:
            step = steps.current(db, project)
            entry = answered.model_copy(update={"card_stays": bool(step and step.card)})
            projects.append(db, project, projects.new_entries(project.revision, [entry], SYSTEM))
            jobs.note_progress(db, lease)
            if step and step.card:
                steps.save(
                    db, project.id, project.revision + 1, step, steps.relevance(db, project.id)
                )
            else:
                jobs.request(db, "step", project.id)
            workspace.foreseen.note_new_card(project.id)
            return
