"""An open installation: its database, its data folder and what this process remembers of them."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Self

from threadpoolctl import threadpool_limits

from patternsmith.config import Config, read_config
from patternsmith.errors import UserError
from patternsmith.patterns.documents import Document
from patternsmith.project.log import Entry
from patternsmith.project.replay import replay
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora, projects
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.database import Database
from patternsmith.store.migration import migrate
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.index_cache import IndexCache

if TYPE_CHECKING:
    from patternsmith.learning.corpus import Corpus

LOGS_KEPT = 64


@cache
def prepare_to_learn() -> None:
    """Load the learners, and keep this process to one BLAS thread from here on.

    More threads change the rounding, so one log would give other scores on another machine.
    """
    import_module("patternsmith.learning.methods")
    import_module("spacy")  # Word vectors would load it later, too late to be frozen.
    threadpool_limits(1)
    # Each full collection would otherwise walk these libraries, and hold up a page for 150 ms.
    gc.freeze()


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
        self.read, self.write = self.database.read, self.database.write
        self._logs: OrderedDict[int, list[Entry]] = OrderedDict()
        self._logs_lock = threading.Lock()
        self._states = lru_cache(LOGS_KEPT)(lambda project: replay(self.log(project)))
        self._indexes = IndexCache(self.config.cache_mb * 2**20)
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
            self._logs.move_to_end(project.id)
            if len(known) < project.revision:
                with self.read() as db:
                    known += projects.entries_after(db, project.id, len(known))
            if len(self._logs) > LOGS_KEPT:
                self._logs.popitem(last=False)
            return known[: project.revision]

    def state(self, project: ProjectRow) -> ProjectState:
        """The fold of that log. It is shared between callers, so none may change it."""
        return self._states(project)

    def indexed(self, corpus: CorpusRow, count: int) -> "Corpus":
        """The corpus's first `count` documents as learners see them. The last few are kept."""
        return self._indexes.get((corpus.id, count), partial(self._build_index, corpus, count))

    def documents(self, corpus_id: int, positions: Sequence[int]) -> list[Document]:
        with self.read() as db:
            return corpora.read_documents(db, corpus_id, positions)

    def _build_index(self, corpus: CorpusRow, count: int) -> "Corpus":
        from patternsmith.index.corpus_index import CorpusIndex
        from patternsmith.intake.stories import group_stories
        from patternsmith.language.vectors import word_vectors
        from patternsmith.learning.corpus import Corpus

        prepare_to_learn()
        with self.read() as db:
            ids, fingerprints = corpora.ids_and_fingerprints(db, corpus.id, count)
            segments = corpora.index_segments(db, corpus.id, count)
            index = CorpusIndex(segments, ids, group_stories(fingerprints))
        vectors = partial(word_vectors, parser=corpus.parser)
        return Corpus(index, partial(self.documents, corpus.id), vectors, corpus.parser)
