"""Work out a project's next step, in a worker or in the calling process.

Either way the work is done outside any transaction, and kept only if the log has not moved on.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from patternsmith.errors import UserError
from patternsmith.patterns.base import PatternBase
from patternsmith.project.cards import Step
from patternsmith.project.log import DocumentsTaken, Entry, Undone
from patternsmith.project.replay import replay
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora, imports, jobs, projects, steps
from patternsmith.store.jobs import Lease
from patternsmith.store.parses import Edition
from patternsmith.store.projects import Action, OutOfDateError, ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import find_project, record, record_latest, state_of
from patternsmith.workflows.workspace import Workspace

if TYPE_CHECKING:
    from patternsmith.learning.learner import Learner

SYSTEM = "patternsmith"
# While files are still being parsed, a project starts on this many documents, or on as many as
# this much parsing gives.
FIRST_DOCUMENTS = 1000
FIRST_SECONDS = 60


def run_step(workspace: Workspace, lease: Lease) -> None:
    """The step job. If the log moves on meanwhile, whatever moved it has asked for another."""
    with suppress(OutOfDateError, NotFoundError):
        _advance(workspace, find_project(workspace, lease.subject_id), lease)


def settle(workspace: Workspace, project_id: int) -> tuple[ProjectRow, Step]:
    """The project's current step, worked out here if no worker has done it yet."""
    while True:
        with suppress(OutOfDateError):
            project, step = _advance(workspace, find_project(workspace, project_id), None)
            if step is None:
                raise _no_documents(workspace, project)
            return project, step


def run_unattended(
    workspace: Workspace, project_id: int, by: str, limit: int | None = None
) -> Iterator[list[Action]]:
    """Take steps with no review, yielding each one's changes, up to `limit` or until it stops."""
    take_all_documents(workspace, project_id)
    taken = count(1)
    while limit != 0:
        project = find_project(workspace, project_id)
        changes: list[Action] = [*learner_of(workspace, project).unattended(keep_going=bool(limit))]
        if not changes:
            break
        with suppress(OutOfDateError):
            record(workspace, project, changes, by)
            yield changes
            if next(taken) == limit:
                break
    settle(workspace, project_id)


def pattern_base(workspace: Workspace, project_id: int) -> PatternBase:
    """The base as the log stands. It leaves an open card as it is."""
    project = find_project(workspace, project_id)
    if not state_of(workspace, project).document_count:
        project, _ = settle(workspace, project_id)
    return learner_of(workspace, project).base()


def learner_of(workspace: Workspace, project: ProjectRow) -> "Learner":
    """The learner at the row's revision, which must have taken documents in."""
    return _learner(workspace, project, state_of(workspace, project))


def offer_documents(db: Connection, corpus_id: int) -> None:
    """Queue a step for each project that has no card open and would take the new documents in."""
    for project_id, taken in steps.without_card(db, corpus_id).items():
        if _worth_taking(db, corpus_id, taken):
            jobs.request(db, "step", project_id)


def _worth_taking(
    db: Connection, corpus_id: int, taken: int, *, at_once: bool = False
) -> DocumentsTaken | None:
    """Taking documents in rebuilds the index, so during an import it waits for them to double."""
    corpus = corpora.find(db, corpus_id)
    if corpus is None or corpus.document_count <= taken:
        return None
    running = [] if at_once else imports.of_corpus(db, corpus_id, "running")
    enough = corpus.document_count >= (2 * taken or FIRST_DOCUMENTS)
    waited = not taken and any(row.seconds_spent >= FIRST_SECONDS for row in running)
    taking = DocumentsTaken(count=corpus.document_count, parse_version=corpus.parse_version)
    return taking if enough or waited or not running else None


def take_all_documents(workspace: Workspace, project_id: int) -> None:
    def taking(project: ProjectRow) -> list[Action]:
        taken = state_of(workspace, project).document_count
        with workspace.read() as db:
            change = _worth_taking(db, project.corpus_id, taken, at_once=True)
        if not (taken or change):
            raise _no_documents(workspace, project)
        return [change] if change else []

    record_latest(workspace, project_id, taking, SYSTEM)


def _advance(
    workspace: Workspace, project: ProjectRow, lease: Lease | None
) -> tuple[ProjectRow, Step | None]:
    log = workspace.log(project)
    state = workspace.state(project)
    with workspace.read() as db:
        step = steps.current(db, project)
        taking = _worth_taking(db, project.corpus_id, state.document_count, at_once=not lease)
    if (step and step.card) or (not taking and (step or not state.document_count)):
        return project, step
    new = projects.new_entries(project.revision, [taking] if taking else [], SYSTEM)
    learner = _learner(workspace, project, replay(log + new) if new else state)
    step = _with_undone_card(workspace, project, log[-1], learner.step())
    relevance = learner.relevance
    stepped = replace(project, revision=project.revision + len(new))
    with workspace.write() as db:
        projects.append(db, project, new)
        if lease:
            jobs.renew(db, lease)
        steps.save(db, project.id, stepped.revision, step, relevance)
        return stepped, steps.current(db, stepped)


def _with_undone_card(workspace: Workspace, project: ProjectRow, last: Entry, step: Step) -> Step:
    """An undo brings its card back, even if documents have come in since and rank another first."""
    if not isinstance(last.action, Undone):
        return step
    with workspace.read() as db:
        card = projects.card_answered_by(db, project.id, last.action.numbers[0])
    return step.model_copy(update={"card": card}) if card else step


def _learner(workspace: Workspace, project: ProjectRow, state: ProjectState) -> "Learner":
    from patternsmith.learning.methods import learner_for

    edition = Edition(project.corpus_id, state.parse_version)
    parser = find_corpus(workspace, project.corpus_id).parser
    corpus = workspace.indexes.get(edition, state.document_count, parser)
    rivals = [_relevance_of(workspace, name, project, state) for name in state.settings.rivals]
    return learner_for(corpus, state, rivals)


def _relevance_of(
    workspace: Workspace, rival: str, project: ProjectRow, state: ProjectState
) -> NDArray[np.float64]:
    """A rival may have taken in more documents than this project, or fewer, or be gone."""
    with workspace.read() as db:
        found = projects.find(db, rival)
        if found is None or found.corpus_id != project.corpus_id:
            return np.zeros(state.document_count)
        relevance = steps.relevance(db, found.id)[: state.document_count]
    return np.pad(relevance, (0, state.document_count - len(relevance)))


def _no_documents(workspace: Workspace, project: ProjectRow) -> UserError:
    corpus = find_corpus(workspace, project.corpus_id)
    return UserError(f'The corpus "{corpus.name}" has no documents yet. Import some first.')
