"""An open installation: its database, its data folder and what this process remembers of them."""

import threading
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Self

from cachetools import LRUCache

from patternsmith.config import Config, read_config
from patternsmith.errors import UserError
from patternsmith.patterns.documents import Document
from patternsmith.project.log import Entry
from patternsmith.project.replay import replay
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora, projects, receipts
from patternsmith.store.database import Database
from patternsmith.store.migration import migrate
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.index_cache import IndexCache
from patternsmith.workflows.review.foreseen import Foreseen

LOGS_KEPT = 64


class Workspace:
    """Opening one makes the data folder and migrates the database."""

    def __init__(self, config: Config | None = None) -> None:
        self.config = config or read_config()
        self.home = self.config.home
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"The data folder {self.home} cannot be made: {error.strerror}. "
                "Set PATTERNSMITH_HOME to a folder that you can write to."
            ) from error
        self.database = Database(self.config)
        self.read, self.write = self.database.read, partial(receipts.write, self.database)
        self._logs: LRUCache[int, list[Entry]] = LRUCache(LOGS_KEPT)
        self._logs_lock = threading.Lock()
        self._states = lru_cache(LOGS_KEPT)(lambda project: replay(self.log(project)))
        self.indexes = IndexCache(self.database, self.config)
        self.foreseen = Foreseen()
        try:
            migrate(self.database)
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.database.close()

    def log(self, project: ProjectRow) -> list[Entry]:
        """The log up to the row's revision. It only grows, so each entry is read once."""
        with self._logs_lock:
            known = self._logs.setdefault(project.id, [])
            if len(known) < project.revision:
                with self.read() as db:
                    known += projects.entries_after(db, project.id, len(known))
            return known[: project.revision]

    def state(self, project: ProjectRow) -> ProjectState:
        """The fold of that log. It is shared between callers, so none may change it."""
        return self._states(project)

    def documents(self, corpus_id: int, positions: Sequence[int]) -> list[Document]:
        with self.read() as db:
            return corpora.read_documents(db, corpus_id, positions)
