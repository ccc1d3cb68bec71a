"""How far a project has come: coverage, the rate of acceptance, and its scores against a key."""

import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path, PureWindowsPath
from typing import IO

from pydantic import TypeAdapter

from patternsmith.errors import UserError
from patternsmith.evaluation.key import Key, KeyedDocument, read_key
from patternsmith.evaluation.scoring import Scores, evaluate
from patternsmith.extraction.relevance import RELEVANT
from patternsmith.intake.text import storable
from patternsmith.patterns.documents import Document
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora, keys
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.reports.table import Table
from patternsmith.workflows.review.snapshot import Snapshot
from patternsmith.workflows.workspace import Workspace

RECENT_DECISIONS = 10
_READ_AT_ONCE = 100
_KEY = TypeAdapter(dict[str, KeyedDocument])


@dataclass(frozen=True)
class RoleCoverage:
    predicate: str
    role: str
    patterns: int
    events: int
    """The table's events in which the role is filled."""
    documents: int
    share: float
    """Of the predicate's events."""


def covered_by_decision(table: Table, state: ProjectState) -> list[int]:
    """The documents that today's patterns cover, counting each from the step that accepted it."""
    return _running_totals(table.extraction.first_steps, state)


def events_by_decision(table: Table, state: ProjectState) -> list[int]:
    """Today's rows, counting each from the first step that accepted a pattern that states it."""
    steps = {key: a.step for key, a in state.approved.items() if a.states_event}
    firsts = (
        min((steps[m.pattern] for m in event.mentions if m.pattern in steps), default=state.step)
        for event in table.events
    )
    return _running_totals(firsts, state)


def _running_totals(steps: Iterable[int], state: ProjectState) -> list[int]:
    gained = Counter(min(step, state.step) for step in steps)
    return list(accumulate(gained[step] for step in range(state.step + 1)))


def relevant_count(table: Table) -> int:
    return sum(relevance >= RELEVANT for relevance in table.relevance)


def acceptance_by_decision(state: ProjectState) -> list[float]:
    """After each decision, the percentage of the last few that accepted anything."""
    accepted = [anything for _, anything in state.history]
    recent = (accepted[max(end - RECENT_DECISIONS, 0) : end] for end in range(1, len(accepted) + 1))
    return [100 * sum(window) / len(window) for window in recent]


def coverage_by_role(table: Table, state: ProjectState) -> list[RoleCoverage]:
    events, documents = Counter(event.predicate for event in table.events), defaultdict(list)
    for event in table.events:
        for role in {filler.role for filler in event.fillers}:
            documents[event.predicate, role].append(event.doc)
    patterns = Counter(
        role for a in state.approved.values() for role in {one[1:3] for one in a.assignments}
    )
    return [
        RoleCoverage(
            *role, patterns[role], len(own), len(set(own)), len(own) / (events[role[0]] or 1)
        )
        for role, own in ((role, documents[role]) for role in state.definitions.roles)
    ]


def upload_key(workspace: Workspace, project: ProjectRow, name: str, stream: IO[bytes]) -> None:
    name = PureWindowsPath(storable(name)).name[-60:].lstrip(". ") or "key.jsonl"
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, name).open("wb") as copy:
            shutil.copyfileobj(stream, copy)
        key = read_key(Path(folder, name))
    with workspace.read() as db:
        held = {doc for _, _, doc in corpora.identities(db, project.corpus_id)}
    if held.isdisjoint(key.documents):
        example = f', whose ids look like "{min(held)}"' if held else ", which is empty"
        raise UserError(f"None of the key's {len(key.documents):,} ids is in the corpus{example}.")
    save_key(workspace, project.id, name, key.documents)


def save_key(
    workspace: Workspace, project_id: int, name: str, documents: dict[str, KeyedDocument]
) -> None:
    with workspace.write() as db:
        keys.save(db, project_id, name, _KEY.dump_json(documents).decode())


def key_name(workspace: Workspace, project: ProjectRow) -> str | None:
    with workspace.read() as db:
        return keys.name_of(db, project.id)


def stored_key(workspace: Workspace, project: ProjectRow) -> dict[str, KeyedDocument]:
    with workspace.read() as db:
        return _KEY.validate_json(keys.json_of(db, project.id) or "{}")


def forget_key(workspace: Workspace, project: ProjectRow) -> None:
    with workspace.write() as db:
        keys.forget(db, project.id)


def scores_against_key(snapshot: Snapshot) -> tuple[Scores, int, int]:
    """The scores, how many of the key's documents the project has, and how many it lacks."""
    keyed, positions = (
        stored_key(snapshot.workspace, snapshot.project),
        snapshot.learner.index.positions,
    )
    key = Key({doc: answer for doc, answer in keyed.items() if doc in positions})

    def documents() -> Iterator[Document]:
        wanted = [positions[doc] for doc in key.documents]
        for start in range(0, len(wanted), _READ_AT_ONCE):
            yield from snapshot.learner.corpus.read(wanted[start : start + _READ_AT_ONCE])

    scores = snapshot.once(
        ("scores", hash(repr(key))), lambda: evaluate(snapshot.extractor, documents(), key)
    )
    return scores, len(key.documents), len(keyed) - len(key.documents)
