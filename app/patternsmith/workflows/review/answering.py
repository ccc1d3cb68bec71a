"""See the open card, answer it, and take an answer back.

A card is known by the revision at which it was worked out, so it can be answered only once.
It stays open while its project moves to new parses.
"""

from dataclasses import dataclass
from itertools import takewhile

from patternsmith.errors import UserError
from patternsmith.project import log
from patternsmith.project.answers import Answer, Verdict, change_for
from patternsmith.project.cards import Card, PatternCard, Step
from patternsmith.project.edits import SkipsEnded
from patternsmith.store import jobs, projects, steps
from patternsmith.store.projects import Action, OutOfDateError, ProjectRow
from patternsmith.workflows.projects.descriptions import describe
from patternsmith.workflows.projects.lifecycle import find_project, record, record_latest, state_of
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.workspace import Workspace


class StaleError(UserError):
    """The card or the undo is out of date, and nothing was changed."""

    entry: int | None = None
    """The entry that answered a card in the meantime, which can be overruled."""
    card: Card | None = None
    """The card that it answered: the open one, or a runner-up."""


@dataclass(frozen=True)
class Review:
    project: ProjectRow
    step: Step | None
    """None while it is being worked out, or if that failed."""
    failure: str | None

    @property
    def card_id(self) -> int:
        return self.project.revision


def current_review(workspace: Workspace, project_id: int) -> Review:
    project = find_project(workspace, project_id)
    with workspace.read() as db:
        step = steps.current(db, project)
        failure = None if step and step.card else jobs.failure_of(db, "step", project_id)
    return Review(project, step, failure)


def projects_awaiting_steps(workspace: Workspace) -> set[int]:
    with workspace.read() as db:
        return steps.awaited(db)


def answer_card(
    workspace: Workspace,
    project_id: int,
    card_id: int,
    answer: Answer,
    by: str,
    runner_up: int = 0,
) -> None:
    """Record the answer to the card that was worked out at revision `card_id`, or a runner-up."""
    project, card = open_card(workspace, project_id, card_id, runner_up)
    state = state_of(workspace, project)
    change = change_for(card, answer, state.definitions)
    if isinstance(card, PatternCard) and answer.pattern and state.document_count:
        # The examples that are kept must be matches of the pattern as it was edited.
        edited = snapshot_of(workspace, project).recount(edited_card(card, answer))
        change = change_for(
            card.model_copy(update={"examples": edited.examples}), answer, state.definitions
        )
    _record(workspace, project, [change], by, card)


def answer_runners_up(
    workspace: Workspace, project_id: int, card_id: int, verdicts: dict[int, Verdict], by: str
) -> None:
    """Decide several as one action. Each accepted one gets its suggested mapping."""
    if not verdicts:
        raise UserError("Mark at least one of the runners-up first.")
    changes: list[Action] = []
    for place, verdict in verdicts.items():
        project, card = open_card(workspace, project_id, card_id, place)
        answer = Answer(verdict=verdict, mapping=getattr(card, "suggestion", None))
        changes.append(change_for(card, answer, state_of(workspace, project).definitions))
    _record(workspace, project, changes, by, None)


def open_card(
    workspace: Workspace, project_id: int, card_id: int, runner_up: int = 0
) -> tuple[ProjectRow, Card]:
    """The project and its open card, provided that it is this one. Runners-up count from 1."""
    review = current_review(workspace, project_id)
    is_open = card_id > 0 and entry_after(workspace, review.project, card_id) == review.card_id + 1
    if not (is_open and review.step and review.step.card):
        raise _stale(workspace, project_id, card_id)
    if not runner_up:
        return review.project, review.step.card
    if not 0 < runner_up <= len(review.step.runners_up):
        raise UserError(f"This card has no runner-up number {runner_up}.")
    pattern = review.step.runners_up[runner_up - 1].pattern
    return review.project, snapshot_of(workspace, review.project).card_for(pattern)


def entry_after(workspace: Workspace, project: ProjectRow, card_id: int) -> int:
    """The number of the entry that closed a card, or that will."""
    passed = takewhile(_leaves_card_open, workspace.log(project)[card_id:])
    return card_id + len(list(passed)) + 1


def _leaves_card_open(entry: log.Entry) -> bool:
    return isinstance(entry.action, log.ParsesRenewed) and entry.action.card_stays


def edited_card(card: PatternCard, answer: Answer) -> PatternCard:
    """With the answer's pattern, tier and ticked members. Its counts are still the old ones."""
    new = card.new_class
    if new:
        members = [word for place, word in enumerate(new.members) if answer.ticks(place)]
        new = new.model_copy(update={"members": members})
    changes = {"pattern": answer.pattern or card.pattern, "tier": answer.tier or card.tier}
    return card.model_copy(update=changes | {"new_class": new})


def bring_back_skipped(workspace: Workspace, project_id: int, by: str) -> None:
    def ending(project: ProjectRow) -> list[Action]:
        return [SkipsEnded()] if state_of(workspace, project).skipped else []

    record_latest(workspace, project_id, ending, by)


def _record(
    workspace: Workspace, project: ProjectRow, changes: list[Action], by: str, card: Card | None
) -> None:
    try:
        record(workspace, project, changes, by, card)
    except OutOfDateError:
        _record(workspace, open_card(workspace, project.id, project.revision)[0], changes, by, card)


def last_action(workspace: Workspace, project: ProjectRow) -> log.Entry | None:
    """What undo would take back."""
    entries = workspace.log(project)
    undone = log.undone_numbers(entries)
    for entry in reversed(entries):
        lasting = isinstance(entry.action, log.ProjectStarted | log.Automatic | log.Undone)
        if not lasting and entry.number not in undone:
            return entry
    return None


def undo(workspace: Workspace, project_id: int, number: int, by: str) -> None:
    """Take back the last action, provided that it is still the one with entry `number`."""

    def undoing(project: ProjectRow) -> list[Action]:
        last = last_action(workspace, project)
        if last is None or last.number != number:
            raise StaleError("Nothing was undone: that is no longer the last action.")
        with workspace.read() as db:
            return [log.Undone(numbers=projects.appended_with(db, project_id, number))]

    record_latest(workspace, project_id, undoing, by)


def retry_step(workspace: Workspace, project_id: int) -> None:
    project = find_project(workspace, project_id)
    with workspace.write() as db:
        jobs.request(db, "step", project.id)


def _stale(workspace: Workspace, project_id: int, card_id: int) -> StaleError:
    project = find_project(workspace, project_id)
    number = entry_after(workspace, project, card_id)
    if card_id < 1 or number > project.revision:
        return StaleError("Nothing was changed: that card is not open.")
    entry = workspace.log(project)[number - 1]
    with workspace.read() as db:
        answered = projects.card_answered_by(db, project_id, entry.number)
    reason = "was already answered" if answered else "is out of date"
    done = describe(entry.action, state_of(workspace, project).classes)
    error = StaleError(f"Nothing was changed: that card {reason}. {entry.by} {done}.")
    if answered and entry.number not in log.undone_numbers(workspace.log(project)):
        error.entry, error.card = entry.number, answered
    return error
