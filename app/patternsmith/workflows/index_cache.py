"""Build the indexes of corpora, and keep those last used within a limit on their memory."""

import gc
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache, partial
from importlib import import_module
from threading import Condition
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cached
from filelock import FileLock
from threadpoolctl import threadpool_limits

from patternsmith.config import Config
from patternsmith.language.pipeline import portable_name
from patternsmith.patterns.documents import Document
from patternsmith.store import corpora, parses
from patternsmith.store.database import Database
from patternsmith.store.parses import Edition
from patternsmith.workflows.index_files import IndexFiles
from patternsmith.workflows.other_process import call_apart

if TYPE_CHECKING:
    from patternsmith.index.corpus_index import CorpusIndex
    from patternsmith.learning.corpus import Corpus

# An index, with all that a guided review remembers of it, peaks at about this many times its stored
# size, as measured with tracemalloc on newswire.
MEMORY_FOR_EACH_STORED_BYTE = 18
# By that estimate, these are about 2,000 and 20,000 short stories.
LEAST_KEPT_ON_DISK = 40 * 2**20
LEAST_MADE_APART = 400 * 2**20
_FINISHED = "finished"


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


class IndexCache:
    """Only those who want the same index wait while it is built. One always fits, however large."""

    def __init__(self, database: Database, config: Config) -> None:
        self._database, self._config = database, config
        limit = max(config.cache_mb * 2**20, 1)
        self._held: LRUCache[Any, tuple[Corpus, int]] = LRUCache(limit, lambda x: x[1])
        self._lock = Condition()
        self._get = cached(self._held, condition=self._lock)(self._load)

    def get(self, edition: Edition, count: int, parser: str) -> "Corpus":
        return self._get(edition, count, parser)[0]

    def prepare(self, edition: Edition, count: int, parser: str) -> None:
        """If the corpus is large, have its files made now, so that no first card waits for them."""
        if self._size(edition, count) >= LEAST_MADE_APART:
            self._files(edition, count, parser, apart=True)

    def _load(self, edition: Edition, count: int, parser: str) -> tuple["Corpus", int]:
        prepare_to_learn()
        size = self._size(edition, count)
        self._make_room(held := min(size, int(self._held.maxsize)))
        is_kept, is_large = size >= LEAST_KEPT_ON_DISK, size >= LEAST_MADE_APART
        files = self._files(edition, count, parser, apart=is_large) if is_kept else None
        return self._corpus(edition, count, parser, files), held

    def _size(self, edition: Edition, count: int) -> int:
        with self._database.read() as db:
            return MEMORY_FOR_EACH_STORED_BYTE * parses.segment_bytes(db, edition, count)

    def _files(self, edition: Edition, count: int, parser: str, *, apart: bool) -> IndexFiles:
        with self._database.read() as db:
            files = IndexFiles(self._config.home, db, edition, count, parser)
        files.note_use()
        if apart and not files.has(_FINISHED):
            with suppress(OSError), FileLock(files.folder / "lock"):
                if not files.has(_FINISHED):
                    call_apart(_make_files, self._config, edition, count, parser, files)
        return files

    def _corpus(
        self, edition: Edition, count: int, parser: str, files: IndexFiles | None
    ) -> "Corpus":
        from patternsmith.language.vectors import word_vectors
        from patternsmith.learning.corpus import Corpus

        build = partial(self._index, edition, count)
        index = files.get("index", build) if files else build()
        vectors = partial(word_vectors, parser=parser)
        keep = partial(files.get, index=index) if files else None
        return Corpus(index, partial(self._read, edition), vectors, portable_name(parser), keep)

    def _index(self, edition: Edition, count: int) -> "CorpusIndex":
        from patternsmith.index.corpus_index import CorpusIndex
        from patternsmith.intake.stories import group_stories

        with self._database.read() as db:
            ids, fingerprints = corpora.ids_and_fingerprints(db, edition.corpus_id, count)
            batches = parses.batches(db, edition, count)
            stored = zip(batches, parses.read_segments(db, edition, 0, count), strict=True)
            segments = (self._fresh(edition, batch, segment) for batch, segment in stored)
            return CorpusIndex(segments, ids, group_stories(fingerprints))

    def _make_room(self, size: int) -> None:
        with self._lock:
            while self._held.currsize + size > self._held.maxsize:
                self._held.popitem()
                # A corpus and what it remembers refer to each other, so only this frees them.
                gc.collect()

    def _fresh(self, edition: Edition, batch: range, segment: bytes) -> bytes:
        """The segment, made again from the stored parses if it has another layout than today's."""
        from patternsmith.index.segment import encode_segment, is_current

        if not is_current(segment):
            segment = encode_segment(self._read(edition, batch))
            with self._database.write() as db:
                parses.replace_segment(db, edition, batch.start, segment)
        return segment

    def _read(self, edition: Edition, positions: Sequence[int]) -> list[Document]:
        with self._database.read() as db:
            return corpora.read_documents(db, edition.corpus_id, positions, edition.parse_version)


def _make_files(
    config: Config, edition: Edition, count: int, parser: str, files: IndexFiles
) -> None:
    """The work takes far more memory than its results, so it has a process of its own."""
    from patternsmith.learning.rehearsal import rehearse

    prepare_to_learn()
    with closing(Database(config)) as database:
        rehearse(IndexCache(database, config)._corpus(edition, count, parser, files))
    (files.folder / _FINISHED).touch()
