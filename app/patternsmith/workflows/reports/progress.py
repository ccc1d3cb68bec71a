"""How far a project has come: coverage, the rate of acceptance, and its scores against a key."""

import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path, PureWindowsPath
from typing import IO

import numpy as np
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
    documents: int
    """Those in which some pattern has a filler for the role."""
    share: float
    """Of the relevant documents."""


def covered_by_decision(snapshot: Snapshot) -> list[int]:
    """The documents that today's patterns cover, counting each from the step that accepted it."""
    learner, steps = snapshot.learner, snapshot.state.step
    first = np.full(learner.index.size, steps + 1)
    for approved, hits in learner.approved:
        if approved.tier != "secondary":
            step = min(approved.accepted.step, steps) if approved.accepted else 0
            first[hits.stories] = np.minimum(first[hits.stories], step)
    gained = np.bincount(first[learner.index.story], minlength=steps + 2)[:-1]
    return list(accumulate(gained.tolist()))


def acceptance_by_decision(state: ProjectState) -> list[float]:
    """After each decision, the percentage of the last few that accepted anything."""
    accepted = [anything for _, anything in state.history]
    recent = (accepted[max(end - RECENT_DECISIONS, 0) : end] for end in range(1, len(accepted) + 1))
    return [100 * sum(window) / len(window) for window in recent]


def coverage_by_role(snapshot: Snapshot) -> list[RoleCoverage]:
    learner, index = snapshot.learner, snapshot.learner.index
    relevant, rows = learner.relevance >= RELEVANT, []
    for predicate, role in snapshot.state.definitions.roles:
        filled, patterns = np.zeros(index.size, bool), set()
        for approved in snapshot.state.approved.values():
            for slot in (a.slot for a in approved.assignments if a[1:3] == (predicate, role)):
                fills = index.fills_in(snapshot.hits(approved.pattern, approved.tier), slot)
                filled[index.frame_document[index.fill_frame[fills]]] = True
                patterns.add(approved.pattern.key)
        share = float((filled & relevant).sum() / max(relevant.sum(), 1))
        rows.append(RoleCoverage(predicate, role, len(patterns), int(filled.sum()), share))
    return rows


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
