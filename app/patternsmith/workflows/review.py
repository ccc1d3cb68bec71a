"""See the open card, answer it, and take an answer back.

A card is known by the revision at which it was worked out, so it can be answered only once.
"""

from dataclasses import dataclass

from patternsmith.errors import UserError
from patternsmith.patterns import log
from patternsmith.patterns.answers import Answer, change_for
from patternsmith.patterns.cards import Card, Step
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.wording import in_words, label_of
from patternsmith.store import jobs, projects, steps
from patternsmith.store.projects import Action, OutOfDateError, ProjectRow
from patternsmith.workflows.projects import find_project, record, record_latest, state_of
from patternsmith.workflows.workspace import Workspace

_VERDICTS = {"accept": "accepted", "topic-only": "kept as topic-only", "reject": "rejected"}


class StaleError(UserError):
    """The card or the undo is out of date, and nothing was changed."""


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


def answer_card(
    workspace: Workspace, project_id: int, card_id: int, answer: Answer, by: str
) -> None:
    """Record the answer to the card that was worked out at revision `card_id`."""
    project, card = open_card(workspace, project_id, card_id)
    change = change_for(card, answer, state_of(workspace, project).definitions)
    try:
        record(workspace, project, [change], by, card)
    except OutOfDateError:
        raise _stale(workspace, project_id, card_id) from None


def open_card(workspace: Workspace, project_id: int, card_id: int) -> tuple[ProjectRow, Card]:
    """The project and its open card, provided that it is this one."""
    review = current_review(workspace, project_id)
    if review.card_id != card_id or not (review.step and review.step.card):
        raise _stale(workspace, project_id, card_id)
    return review.project, review.step.card


def last_action(workspace: Workspace, project: ProjectRow) -> log.Entry | None:
    """What undo would take back."""
    for entry in reversed(log.standing(workspace.log(project))):
        if not isinstance(entry.action, log.ProjectStarted | log.DocumentsTaken):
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


def describe(action: Action, classes: Classes) -> str:
    """What was done, to follow a person's name: "rejected “Organisation says”"."""
    match action:
        case log.PatternDecided(pattern=pattern, verdict=verdict, new_class=new):
            classes = classes | ({new.name: new.members} if new else {})
            return f"{_VERDICTS[verdict]}: {in_words(pattern, classes)}"
        case log.WordsDecided(class_name=name, admitted=admitted):
            return f"added {', '.join(admitted) or 'no words'} to {label_of(name)}"
        case log.ExtractionsJudged(judgements=judgements):
            right = sum(judgement.right for judgement in judgements)
            return f"marked {right} of {len(judgements)} extractions right"
        case log.LabelsGiven(labels=labels, on_card=True):
            return f"marked a document {'relevant' if any(labels.values()) else 'not relevant'}"
        case log.LabelsGiven(labels=labels):
            return f"labelled {len(labels):,} of the documents"
        case log.CardSkipped():
            return "skipped a card"
        case log.Undone():
            return "undid an action"
        case log.DocumentsTaken():
            return "took in new documents"
        case _:
            return "changed the project"


def _stale(workspace: Workspace, project_id: int, card_id: int) -> StaleError:
    project = find_project(workspace, project_id)
    if not 0 < card_id < project.revision:
        return StaleError("Nothing was changed: that card is not open.")
    entry = workspace.log(project)[card_id]
    with workspace.read() as db:
        answered = projects.card_answered_by(db, project_id, entry.number)
    reason = "was already answered" if answered else "is out of date"
    done = describe(entry.action, state_of(workspace, project).classes)
    return StaleError(f"Nothing was changed: that card {reason}. {entry.by} {done}.")
