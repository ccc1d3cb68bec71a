"""The states of the latest replays, so that a log which has only grown is not folded again."""

from threading import Lock

from patternsmith.project.log import Entry
from patternsmith.project.state import ProjectState

KEPT = 32


class Checkpoints:
    """It keeps a copy of each state, and gives that up to the next caller who can use it."""

    def __init__(self) -> None:
        self._kept: list[tuple[list[Entry], ProjectState]] = []
        self._lock = Lock()

    def take_nearest(self, entries: list[Entry]) -> tuple[int, ProjectState]:
        """How many of the first entries are folded already, and the state after them."""
        with self._lock:
            starts = (
                (len(folded), place)
                for place, (folded, _) in enumerate(self._kept)
                if folded == entries[: len(folded)]
            )
            count, place = max(starts, default=(0, 0))
            return (count, self._kept.pop(place)[1]) if count else (0, ProjectState())

    def keep(self, entries: list[Entry], state: ProjectState) -> None:
        with self._lock:
            self._kept = [*self._kept[1 - KEPT :], (entries, state.copy())]
