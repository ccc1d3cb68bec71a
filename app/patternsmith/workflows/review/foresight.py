"""While a card is being read, work out the next one for each answer that takes a single key.

A learner is a pure function of the log, so the step is the one that the answer would have given.
"""

from collections.abc import Callable
from contextlib import suppress

from patternsmith.errors import UserError
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card, PatternCard
from patternsmith.project.replay import replay
from patternsmith.store import projects
from patternsmith.workflows.review.answering import change_of, current_review
from patternsmith.workflows.review.catching_up import SYSTEM
from patternsmith.workflows.review.stepping import learner_at, outcome_of
from patternsmith.workflows.workspace import Workspace

# An answer that comes sooner than this would only have to share the processor with the guesses.
READING_SECONDS = 0.3


def foresee(workspace: Workspace, is_busy: Callable[[], bool]) -> bool:
    """For one project, if any card is being read. Says whether one was."""
    if is_busy() or not (project_id := workspace.foreseen.take_one_being_read(READING_SECONDS)):
        return False
    with suppress(UserError):
        review = current_review(workspace, project_id)
        if not (review.step and (card := review.step.card)):
            return True
        project = review.project
        for answer in _likely_answers(card):
            if is_busy() or current_review(workspace, project_id).project != project:
                break
            change = change_of(workspace, project, card, answer)
            entries = workspace.log(project) + projects.new_entries(
                project.revision, [change], SYSTEM
            )
            learner = learner_at(workspace, project, replay(entries))
            workspace.foreseen.keep(project_id, entries[-1], outcome_of(learner, entries))
    return True


def _likely_answers(card: Card) -> list[Answer]:
    mapping = card.suggestion if isinstance(card, PatternCard) else None
    answers = [Answer(verdict="accept", mapping=mapping), Answer(verdict="reject")]
    topic_only = [Answer(verdict="topic-only")] * isinstance(card, PatternCard)
    return [*answers, Answer(verdict="skip"), *topic_only]
