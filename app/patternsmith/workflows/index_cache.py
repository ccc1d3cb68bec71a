"""Build the indexes of corpora, and keep those last used within a limit on their memory."""

import gc
from collections.abc import Sequence
from functools import cache, partial
from importlib import import_module
from threading import Condition
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cached
from threadpoolctl import threadpool_limits

from patternsmith.language.pipeline import portable_name
from patternsmith.patterns.documents import Document
from patternsmith.store import corpora, parses
from patternsmith.store.database import Database
from patternsmith.store.parses import Edition

if TYPE_CHECKING:
    from patternsmith.learning.corpus import Corpus

# An index, with all that a guided review remembers of it, peaks at about this many times its stored
# size, as measured with tracemalloc on newswire.
MEMORY_FOR_EACH_STORED_BYTE = 18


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

    def __init__(self, database: Database, limit: int) -> None:
        self._database = database
        self._held: LRUCache[Any, tuple[Corpus, int]] = LRUCache(max(limit, 1), lambda x: x[1])
        self._lock = Condition()
        self._get = cached(self._held, condition=self._lock)(self._build)

    def get(self, edition: Edition, count: int, parser: str) -> "Corpus":
        return self._get(edition, count, parser)[0]

    def _build(self, edition: Edition, count: int, parser: str) -> tuple["Corpus", int]:
        from patternsmith.index.corpus_index import CorpusIndex
        from patternsmith.intake.stories import group_stories
        from patternsmith.language.vectors import word_vectors
        from patternsmith.learning.corpus import Corpus

        prepare_to_learn()
        with self._database.read() as db:
            size = MEMORY_FOR_EACH_STORED_BYTE * parses.segment_bytes(db, edition, count)
            self._make_room(size := min(size, int(self._held.maxsize)))
            ids, fingerprints = corpora.ids_and_fingerprints(db, edition.corpus_id, count)
            batches = parses.batches(db, edition, count)
            stored = zip(batches, parses.read_segments(db, edition, 0, count), strict=True)
            segments = (self._fresh(edition, batch, segment) for batch, segment in stored)
            index = CorpusIndex(segments, ids, group_stories(fingerprints))
        vectors = partial(word_vectors, parser=parser)
        return Corpus(index, partial(self._read, edition), vectors, portable_name(parser)), size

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
