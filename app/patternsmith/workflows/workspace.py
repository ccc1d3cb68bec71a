"""An open installation: its database, its data folder and what this process remembers of them."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Self

from patternsmith.config import Config
from patternsmith.errors import UserError
from patternsmith.patterns.frames import ParsedDocument
from patternsmith.patterns.log import Entry
from patternsmith.store import corpora, projects
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.database import Database
from patternsmith.store.migration import migrate
from patternsmith.store.projects import ProjectRow

if TYPE_CHECKING:
    from patternsmith.learning.corpus import Corpus

LOGS_KEPT = 64
INDEXES_KEPT = 12
INDEXED_DOCUMENTS_KEPT = 120_000


class Workspace:
    """Opening one makes the data folder and migrates the database."""

    def __init__(self, config: Config | None = None) -> None:
        self.config = config or Config()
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
        self._indexes: OrderedDict[tuple[int, int], Corpus] = OrderedDict()
        self._indexes_lock = threading.Lock()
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

    def indexed(self, corpus: CorpusRow, count: int) -> "Corpus":
        """The corpus's first `count` documents as learners see them. The last few are kept."""
        key = corpus.id, count
        with self._indexes_lock:
            if key not in self._indexes:
                self._make_room(count)
                self._indexes[key] = self._build_index(corpus, count)
            self._indexes.move_to_end(key)
            return self._indexes[key]

    def documents(self, corpus_id: int, positions: Sequence[int]) -> list[ParsedDocument]:
        with self.read() as db:
            return corpora.read_documents(db, corpus_id, positions)

    def _make_room(self, count: int) -> None:
        while self._indexes and (
            len(self._indexes) >= INDEXES_KEPT
            or count + sum(held for _, held in self._indexes) > INDEXED_DOCUMENTS_KEPT
        ):
            self._indexes.popitem(last=False)

    def _build_index(self, corpus: CorpusRow, count: int) -> "Corpus":
        from patternsmith.intake.stories import group_stories
        from patternsmith.language.vectors import word_vectors
        from patternsmith.learning.corpus import Corpus
        from patternsmith.learning.index import CorpusIndex

        with self.read() as db:
            ids, fingerprints = corpora.ids_and_fingerprints(db, corpus.id, count)
            segments = corpora.index_segments(db, corpus.id, count)
            index = CorpusIndex(segments, ids, group_stories(fingerprints))
        vectors = partial(word_vectors, parser=corpus.parser)
        return Corpus(index, partial(self.documents, corpus.id), vectors, corpus.parser)
