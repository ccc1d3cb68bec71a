"""See the open card, and answer it.

A card is known by the revision at which it was worked out. A page can still answer it at a later
revision, unless somebody has answered it since.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from patternsmith.errors import UserError
from patternsmith.project import log
from patternsmith.project.answers import Answer, change_for
from patternsmith.project.cards import Card, EventCard, PatternCard, Step, WordCard
from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.edits import SkipsEnded, Withdrawn
from patternsmith.project.state import ProjectState
from patternsmith.project.teaching import ReaderAnswered
from patternsmith.store import jobs, steps
from patternsmith.store.projects import Action, OutOfDateError, ProjectRow
from patternsmith.workflows.corrections.completing import completed
from patternsmith.workflows.projects.conflicts import at_revision
from patternsmith.workflows.projects.editing import check_exists, check_not_in_base
from patternsmith.workflows.projects.lifecycle import find_project, record, record_latest, state_of
from patternsmith.workflows.projects.narration import Narrator
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.workspace import Workspace


class StaleError(UserError):
    """The card or the undo is out of date, and nothing was changed."""

    entry: int | None = None
    """The entry that answered a card in the meantime, which can be overruled."""
    card: Card | None = None
    """The card that it answered."""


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
    workspace: Workspace, project_id: int, card_id: int, answer: Answer, by: str
) -> None:
    """Record the answer to the card of revision `card_id`, which must still be the open one."""
    while True:
        project, card = open_card(workspace, project_id, card_id)
        with suppress(OutOfDateError):
            record(workspace, project, [change_of(workspace, project, card, answer)], by, card)
            return


def answer_shown(
    workspace: Workspace,
    project_id: int,
    card_id: int,
    answers: Sequence[tuple[Card, Answer]],
    by: str,
) -> None:
    """Record, as one action, the answers to cards that a page showed at revision `card_id`."""
    while True:
        project = find_project(workspace, project_id)
        if not 0 < card_id <= project.revision:
            raise _stale(workspace, project_id, card_id)
        narrator = Narrator(workspace, project)
        today = [(narrator.as_today(card_id, c), narrator.as_today(card_id, a)) for c, a in answers]
        for card, _ in today if card_id < project.revision else ():
            _check_unanswered(workspace, project, card_id, card, narrator)
        changes = [change_of(workspace, project, card, answer) for card, answer in today]
        with suppress(OutOfDateError):
            record(workspace, project, changes, by, None if today[1:] else today[0][0])
            return


def change_of(
    workspace: Workspace,
    project: ProjectRow,
    card: Card,
    answer: Answer,
    earlier: Answer | None = None,
) -> log.Change:
    """The entry for an answer. `earlier` is the answer that it takes the place of."""
    state = state_of(workspace, project)
    if isinstance(card, WordCard) and answer.verdict != "skip":
        check_exists(state, "class", card.class_name)
    change = change_for(card, answer, state.definitions)
    if isinstance(change, EventsRuled):
        return completed(workspace, project, change)
    if not (isinstance(card, PatternCard) and isinstance(change, log.PatternDecided)):
        return change
    if change.pattern not in (card.pattern, earlier and earlier.pattern):
        check_not_in_base(state, change.pattern)
    if change.pattern == card.pattern or not state.document_count:
        return change
    # The examples that are kept must be matches of the pattern as it was edited.
    edited = snapshot_of(workspace, project).recount(edited_card(card, answer))
    card = card.model_copy(update={"examples": edited.examples})
    return change_for(card, answer, state.definitions)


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
    return isinstance(entry.action, log.ParsesRenewed | ReaderAnswered) and entry.action.card_stays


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


def retry_step(workspace: Workspace, project_id: int) -> None:
    project = find_project(workspace, project_id)
    with workspace.write() as db:
        jobs.request(db, "step", project.id)


def _stale(workspace: Workspace, project_id: int, card_id: int) -> StaleError:
    project = find_project(workspace, project_id)
    number = entry_after(workspace, project, card_id)
    if card_id < 1 or number > project.revision:
        return StaleError("Nothing was changed: that card is not open.")
    entries, narrator = workspace.log(project), Narrator(workspace, project)
    entry = entries[number - 1]
    answered = narrator.card_of(entry.number)
    if answered and entry.number not in log.undone_numbers(entries):
        return _already_answered(entry, narrator, answered)
    news = f"{entry.by} {narrator.entry(entry.number)}"
    return StaleError(f"Nothing was changed: that card is out of date. {news}.")


def _check_unanswered(
    workspace: Workspace, project: ProjectRow, card_id: int, card: Card, narrator: Narrator
) -> None:
    then = at_revision(project, card_id)
    known = {entry.number for entry in log.standing(workspace.log(then))}
    for entry in reversed(log.standing(workspace.log(project))):
        if entry.number in known or isinstance(entry.action, Withdrawn):
            continue
        answered = narrator.card_of(entry.number)
        if answered and answered.topics == card.topics:
            raise _already_answered(entry, narrator, answered)
        decided = narrator.as_today(entry.number, entry.action)
        if _settles(decided, card):
            raise _already_answered(entry, narrator, None)
    if _is_in_base(card, state_of(workspace, project)) and not _is_in_base(
        card, state_of(workspace, then)
    ):
        raise StaleError("Nothing was changed: that pattern has been added to the base since.")


def _settles(action: Action, card: Card) -> bool:
    if isinstance(action, EventsRuled) and isinstance(card, EventCard):
        return any(ruling.rules_on(card.event) for ruling in action.events)
    return isinstance(action, log.PatternDecided) and action.pattern in card.topics


def _is_in_base(card: Card, state: ProjectState) -> bool:
    return isinstance(card, PatternCard) and card.pattern.key in state.approved | state.disabled


def _already_answered(entry: log.Entry, narrator: Narrator, card: Card | None) -> StaleError:
    news = f"{entry.by} {narrator.standing(entry)}"
    error = StaleError(f"Nothing was changed: that card was already answered. {news}.")
    if card:
        error.entry, error.card = entry.number, card
    return error
