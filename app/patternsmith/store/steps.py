"""Each project's latest bootstrap step: its card, and the relevance of every document."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from patternsmith.project.cards import Step
from patternsmith.store.database import upsert
from patternsmith.store.projects import ProjectRow
from patternsmith.store.tables import jobs, projects, steps

_RELEVANCE = np.dtype("<f8")
_IS_OPEN = steps.c.has_card & (steps.c.revision == projects.c.revision)
_HAS_FAILED = (
    select(jobs.c.subject_id)
    .where(jobs.c.kind == "step", jobs.c.subject_id == projects.c.id, jobs.c.failure.is_not(None))
    .exists()
)
_AWAITED = (
    select(projects.c.id)
    .outerjoin(steps)
    .where(steps.c.revision.is_distinct_from(projects.c.revision), ~_HAS_FAILED)
)


def save(
    db: Connection, project_id: int, revision: int, step: Step, relevance: NDArray[Any]
) -> None:
    """The first step saved for a revision stands, since its card may be on a screen."""
    values = {
        "revision": revision,
        "document_count": len(relevance),
        "has_card": step.card is not None,
        "step_json": step.model_dump_json(),
        "relevance": relevance.astype(_RELEVANCE).tobytes(),
    }
    db.execute(
        upsert(db, steps)
        .values(project_id=project_id, **values)
        .on_conflict_do_update(
            index_elements=["project_id"], set_=values, where=steps.c.revision < revision
        )
    )


def current(db: Connection, project: ProjectRow) -> Step | None:
    """None while the step for the project's revision is still to be worked out."""
    query = select(steps.c.step_json).filter_by(project_id=project.id, revision=project.revision)
    text = db.scalar(query)
    return Step.model_validate_json(text) if text else None


def relevance(db: Connection, project_id: int) -> NDArray[np.float64]:
    """As of the latest step; empty before the first."""
    data = db.scalar(select(steps.c.relevance).filter_by(project_id=project_id))
    return np.frombuffer(data or b"", _RELEVANCE)


def awaited(db: Connection) -> set[int]:
    """The projects whose step is still to be worked out, less those whose job has failed."""
    return set(db.scalars(_AWAITED))


def with_card(db: Connection) -> list[int]:
    """The projects that have a card open."""
    return list(db.scalars(select(projects.c.id).join(steps).where(_IS_OPEN)))


def without_card(db: Connection, corpus_id: int) -> dict[int, int]:
    """The corpus's projects that have no card open, with how many documents each has taken in."""
    rows = db.execute(
        select(projects.c.id, func.coalesce(steps.c.document_count, 0))
        .outerjoin(steps)
        .where(projects.c.corpus_id == corpus_id, _IS_OPEN.is_not(True))
        .order_by(projects.c.id)
    )
    return {row[0]: row[1] for row in rows}
