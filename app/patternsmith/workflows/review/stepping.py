"""Work out a project's next step, in a worker or in the calling process.

Either way the work is done outside any transaction, and kept only if the log has not moved on.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from patternsmith.errors import UserError
from patternsmith.patterns.base import PatternBase
from patternsmith.project.cards import Step
from patternsmith.project.log import Entry, Undone
from patternsmith.project.replay import replay
from patternsmith.project.state import ProjectState
from patternsmith.store import jobs, projects, steps
from patternsmith.store.jobs import Lease
from patternsmith.store.parses import Edition
from patternsmith.store.projects import Action, OutOfDateError, ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import find_project, record, record_latest, state_of
from patternsmith.workflows.review.catching_up import (
    SYSTEM,
    new_documents,
    new_parses,
    new_rival_relevance,
    reader_is_due,
)
from patternsmith.workflows.review.foreseen import Outcome
from patternsmith.workflows.review.stopping import with_advice
from patternsmith.workflows.workspace import Workspace

if TYPE_CHECKING:
    from patternsmith.learning.learner import Learner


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
    return learner_at(workspace, project, state_of(workspace, project))


def learner_at(workspace: Workspace, project: ProjectRow, state: ProjectState) -> "Learner":
    from patternsmith.learning.methods import learner_for

    edition = Edition(project.corpus_id, state.parse_version)
    parser = find_corpus(workspace, project.corpus_id).parser
    corpus = workspace.indexes.get(edition, state.document_count, parser)
    return learner_for(corpus, state)


def take_all_documents(workspace: Workspace, project_id: int) -> None:
    def taking(project: ProjectRow) -> list[Action]:
        new, state = _catch_up(workspace, project, None, at_once=True)
        if not state.document_count:
            raise _no_documents(workspace, project)
        return [entry.action for entry in new]

    record_latest(workspace, project_id, taking, SYSTEM)


def outcome_of(learner: "Learner", entries: list[Entry]) -> Outcome:
    return Outcome(with_advice(learner.step(), learner, entries), learner.relevance)


def _catch_up(
    workspace: Workspace, project: ProjectRow, step: Step | None, *, at_once: bool
) -> tuple[list[Entry], ProjectState]:
    """The entries that are due before the project's next step, and its state after them."""

    def after(actions: list[Action]) -> tuple[list[Entry], ProjectState]:
        new = projects.new_entries(project.revision, actions, SYSTEM)
        return new, replay(workspace.log(project) + new) if new else state

    state = state_of(workspace, project)
    with workspace.read() as db:
        # Documents and rivals wait until the open card has been answered.
        if step and step.card:
            return after(new_parses(db, project.corpus_id, state, card_stays=True))
        due = new_parses(db, project.corpus_id, state)
        due += new_documents(db, project.corpus_id, state.document_count, at_once=at_once)
        if due or not step:
            due += new_rival_relevance(db, project.corpus_id, after(due)[1])
    return after(due)


def _advance(
    workspace: Workspace, project: ProjectRow, lease: Lease | None
) -> tuple[ProjectRow, Step | None]:
    with workspace.read() as db:
        step = steps.current(db, project)
    new, state = _catch_up(workspace, project, step, at_once=not lease)
    if not new and (step or not state.document_count):
        return project, step
    entries = workspace.log(project)
    if step and step.card:
        relevance = learner_at(workspace, project, state).relevance
    else:
        foreseen = None if new else workspace.foreseen.after(project.id, entries[-1])
        step, relevance = foreseen or outcome_of(learner_at(workspace, project, state), entries)
        step = _with_undone_card(workspace, project, entries[-1], step)
    workspace.foreseen.note_new_card(project.id)
    stepped = replace(project, revision=project.revision + len(new))
    with workspace.write() as db:
        projects.append(db, project, new)
        if lease:
            jobs.renew(db, lease)
        steps.save(db, project.id, stepped.revision, step, relevance)
        wants_reader = (
            workspace.config.has_reader
            and step.covered_documents
            and reader_is_due(db, project.corpus_id, state)
        )
        # A job that has failed, as it does offline, is tried again only when the analyst says so.
        if wants_reader and project.id not in jobs.subjects(db, "read"):
            jobs.request(db, "read", project.id)
        return stepped, steps.current(db, stepped)


def _with_undone_card(workspace: Workspace, project: ProjectRow, last: Entry, step: Step) -> Step:
    """An undo brings its card back, even if documents have come in since and rank another first."""
    if not isinstance(last.action, Undone):
        return step
    with workspace.read() as db:
        card = projects.card_answered_by(db, project.id, last.action.numbers[0])
    return step.model_copy(update={"card": card}) if card else step


def _no_documents(workspace: Workspace, project: ProjectRow) -> UserError:
    corpus = find_corpus(workspace, project.corpus_id)
    return UserError(f'The corpus "{corpus.name}" has no documents yet. Import some first.')
