"""Hold what a database stores against what its clients were told, and against its own log."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np
from sqlalchemy import func, select

from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.log import Automatic, Undone
from patternsmith.store import projects, steps
from patternsmith.store.database import StorageError
from patternsmith.store.tables import entries, jobs
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import learner_of
from patternsmith.workflows.review.stopping import with_advice

from .processes import wait_for

_CARDS_REPLAYED = 10
_SETTLING_SECONDS = 60


def audit(workspace, project_ids, ledger):
    """Counts that must all be zero. Call it once the clients have stopped, with a worker up."""
    with suppress(AssertionError):
        wait_for(lambda: _open_jobs(workspace, project_ids) == 0, _SETTLING_SECONDS)
    rows = [find_project(workspace, project_id) for project_id in project_ids]
    notes = Counter(getattr(e.action, "note", "") for row in rows for e in workspace.log(row))
    differing = sum(not _equals_replay(workspace, row) for row in rows)
    return {
        "lost": sum(notes[note] == 0 for note in ledger.acknowledged),
        "doubled": sum(times > 1 for note, times in notes.items() if note),
        "refused_but_stored": sum(notes[note] > 0 for note in ledger.refused),
        "stuck_jobs": _open_jobs(workspace, project_ids),
        "differing_from_replay": differing,
        "server_errors": sum(status != 503 for status, _ in ledger.errors),
    }


def _open_jobs(workspace, project_ids):
    with suppress(StorageError), workspace.read() as db:
        theirs = jobs.c.subject_id.in_(project_ids) & (jobs.c.kind == "step")
        return db.scalar(select(func.count()).where(theirs))
    return len(project_ids)


def _follows_undo(log):
    actions = [entry.action for entry in log if not isinstance(entry.action, Automatic)]
    return isinstance(actions[-1], Undone)


def _as_card_was_made(project, log, revision):
    """The reader's answers can arrive while a card is open, and leave it as it was."""
    while getattr(log[revision - 1].action, "card_stays", False):
        revision -= 1
    return replace(project, revision=revision)


def _was_shown(workspace, project, log, revision, card):
    """A page can still answer its card after a row has been corrected in the table."""
    while True:
        made = _as_card_was_made(project, log, revision)
        if _follows_undo(log[: made.revision]) or learner_of(workspace, made).step().card == card:
            return True
        last = log[made.revision - 1].action
        if not isinstance(last, EventsRuled) or last.on_card:
            return False
        revision = made.revision - 1


def _equals_replay(workspace, project):
    """The log is whole, and gives the stored step, the relevance and a sample of the old cards."""
    log = workspace.log(project)
    with workspace.read() as db:
        numbers = sorted(db.scalars(select(entries.c.number).filter_by(project_id=project.id)))
        stored, relevance = steps.current(db, project), steps.relevance(db, project.id)
        cards = {n - 1: projects.card_answered_by(db, project.id, n) for n in numbers}
    if stored is None or numbers != list(range(1, project.revision + 1)):
        return False
    made = _as_card_was_made(project, log, project.revision)
    learner = learner_of(workspace, made)
    answered = [revision for revision, card in cards.items() if card]
    sample = answered[:: max(1, len(answered) // _CARDS_REPLAYED)]
    replayed = with_advice(learner.step(), learner, log[: made.revision])
    # An undo brings back the card that was answered, whichever would rank first now.
    if _follows_undo(log):
        replayed = replayed.model_copy(update={"card": stored.card})
    return (
        replayed == stored
        and np.array_equal(learner.relevance, relevance)
        and all(_was_shown(workspace, project, log, number, cards[number]) for number in sample)
    )
