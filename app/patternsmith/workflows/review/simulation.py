"""The review loop with an answer key for a reviewer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf

from patternsmith.errors import UserError
from patternsmith.evaluation.analyst import CAREFUL, Habits, SimulatedAnalyst
from patternsmith.evaluation.key import Key
from patternsmith.evaluation.scoring import Scores, evaluate
from patternsmith.extraction.extractor import Extractor
from patternsmith.patterns.documents import Document
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card, PatternCard, decisions_in
from patternsmith.project.log import SettingsChanged
from patternsmith.project.settings import CardKind
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.projects.lifecycle import find_project, record_latest, state_of
from patternsmith.workflows.review.answering import answer_card
from patternsmith.workflows.review.stepping import (
    learner_of,
    pattern_base,
    settle,
    take_all_documents,
)
from patternsmith.workflows.workspace import Workspace

ANALYST = "simulated analyst"
CURVE_POINTS = 10


@dataclass(frozen=True)
class HeldOut:
    """Documents and their key, which draw the learning curve and steer nothing."""

    documents: Sequence[Document]
    key: Key


@dataclass(frozen=True)
class Point:
    """A point of the learning curve."""

    decisions: int
    patterns: int
    covered_documents: int
    answers: Counter[str]
    """How many cards of each kind were answered so far, and how the suggestions fared."""
    scores: Scores | None

    def as_dict(self) -> dict[str, object]:
        counts = {"patterns": self.patterns, "covered_documents": self.covered_documents}
        scores = self.scores.as_dict() if self.scores else {}
        return {"decisions": self.decisions, **counts, "answers": dict(self.answers), **scores}


def simulate(
    workspace: Workspace,
    project_id: int,
    key: Key,
    decisions: int,
    held_out: HeldOut | None = None,
    habits: Habits = CAREFUL,
    *,
    points: int = CURVE_POINTS,
) -> Iterator[Point]:
    """Make up to so many decisions, as the browser would, and yield the learning curve."""
    check_key(workspace, project_id, key)
    settings = state_of(workspace, find_project(workspace, project_id)).settings
    analyst, answers = SimulatedAnalyst(key, habits, settings.random_seed), Counter[str]()
    kinds = tuple(kind for kind in settings.card_kinds if kind in analyst.card_kinds)
    due, made = sorted({decisions * point // points for point in range(points + 1)}), 0
    with _asking_only(workspace, project_id, kinds):
        while True:
            project, step = settle(workspace, project_id)
            state, card = state_of(workspace, project), step.card
            after = made + decisions_in(card) if card else inf
            # A point is drawn before the card that would pass it.
            if after > due[0]:
                scores = _score(workspace, project_id, held_out) if held_out else None
                yield Point(
                    made, len(state.approved), step.covered_documents, answers.copy(), scores
                )
                due = [point for point in due if point >= after]
            if not (card and due):
                break
            answer = analyst.answer(card, state.definitions)
            answer_card(workspace, project_id, project.revision, answer, ANALYST)
            answers += _tally(card, answer)
            made += decisions_in(card)
    settle(workspace, project_id)


def check_key(workspace: Workspace, project_id: int, key: Key) -> None:
    take_all_documents(workspace, project_id)
    learner = learner_of(workspace, find_project(workspace, project_id))
    ids, roles = learner.index.ids, [role for _, role in learner.state.definitions.roles]
    if key.documents.keys().isdisjoint(ids):
        raise UserError(f'None of the key\'s ids is in the corpus, whose ids look like "{ids[0]}".')
    if key.roles and set(key.roles).isdisjoint(roles):
        raise UserError(
            f"The key's roles ({', '.join(key.roles)}) are not the scenario's "
            f"({', '.join(dict.fromkeys(roles)) or 'none'})."
        )


@contextmanager
def _asking_only(
    workspace: Workspace, project_id: int, kinds: tuple[CardKind, ...]
) -> Iterator[None]:
    def ask_only(wanted: tuple[CardKind, ...]) -> None:
        def change(project: ProjectRow) -> list[Action]:
            settings = state_of(workspace, project).settings
            changed = settings.model_copy(update={"card_kinds": wanted})
            return [SettingsChanged(settings=changed)] if changed != settings else []

        record_latest(workspace, project_id, change, ANALYST)

    before = state_of(workspace, find_project(workspace, project_id)).settings.card_kinds
    ask_only(kinds)
    try:
        yield
    finally:
        ask_only(before)


def _score(workspace: Workspace, project_id: int, held_out: HeldOut) -> Scores:
    extractor = Extractor(pattern_base(workspace, project_id))
    return evaluate(extractor, held_out.documents, held_out.key)


def _tally(card: Card, answer: Answer) -> Counter[str]:
    if not isinstance(card, PatternCard):
        return Counter([card.kind])
    tally = Counter([f"pattern {answer.verdict}"])
    if answer.mapping:
        suggested = card.suggestion.assignments if card.suggestion else ()
        tally["suggestion stood"] = answer.mapping == card.suggestion
        tally["slots mapped"] = len(answer.mapping.assignments)
        tally["slots as suggested"] = len({*answer.mapping.assignments} & {*suggested})
    return tally
