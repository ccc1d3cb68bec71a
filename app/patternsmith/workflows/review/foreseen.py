"""The steps that a worker has worked out ahead of the answers that would lead to them."""

import threading
import time
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from patternsmith.project.cards import Step
from patternsmith.project.log import Entry
from patternsmith.store.projects import Action

if TYPE_CHECKING:
    from patternsmith.index.arrays import Floats

PROJECTS_KEPT = 32


class Outcome(NamedTuple):
    step: Step
    relevance: "Floats"


class Foreseen:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shown_at: LRUCache[int, float] = LRUCache(PROJECTS_KEPT)
        self._outcomes: LRUCache[int, dict[tuple[int, str], Outcome]] = LRUCache(PROJECTS_KEPT)

    def note_new_card(self, project_id: int) -> None:
        with self._lock:
            self._shown_at[project_id] = time.monotonic()
            self._outcomes[project_id] = {}

    def take_one_being_read(self, least_seconds: float) -> int | None:
        """A project whose card has been open for so long, and was not handed out before."""
        with self._lock:
            latest = time.monotonic() - least_seconds
            project_id = next((key for key, at in self._shown_at.items() if at <= latest), None)
            return project_id if project_id and self._shown_at.pop(project_id) else None

    def keep(self, project_id: int, entry: Entry, outcome: Outcome) -> None:
        with self._lock:
            self._outcomes.get(project_id, {})[entry.number, _meaning(entry.action)] = outcome

    def after(self, project_id: int, entry: Entry) -> Outcome | None:
        with self._lock:
            outcomes = self._outcomes.get(project_id)
            return outcomes.get((entry.number, _meaning(entry.action))) if outcomes else None


def _meaning(action: Action) -> str:
    """A note steers nothing."""
    return action.model_dump_json(exclude={"note"})
