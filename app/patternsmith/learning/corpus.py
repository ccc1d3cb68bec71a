"""What a learner sees of a corpus, with a memory for results that are costly to work out."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from patternsmith.index.arrays import Floats, Ints
from patternsmith.index.corpus_index import CorpusIndex, Hits
from patternsmith.index.segment import encode_segment
from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Pattern

Result = TypeVar("Result")
Reader = Callable[[Sequence[int]], list[Document]]
Vectors = Callable[[Sequence[str]], Floats]

HITS_KEPT = 8000


@dataclass(slots=True)
class _Cell:
    lock: threading.Lock = field(default_factory=threading.Lock)
    filled: bool = False
    value: Any = None


class Corpus:
    def __init__(self, index: CorpusIndex, read: Reader, vectors: Vectors, parser: str) -> None:
        self.index = index
        self.read = read
        self.vectors = vectors
        self.parser = parser
        self._memories: dict[str, OrderedDict[Hashable, _Cell]] = {}
        self._lock = threading.Lock()

    @classmethod
    def in_memory(
        cls,
        documents: Sequence[Document],
        vectors: Vectors,
        parser: str,
        stories: Ints | None = None,
    ) -> "Corpus":
        ids = [document.id for document in documents]
        stories = np.arange(len(ids)) if stories is None else stories
        index = CorpusIndex([encode_segment(documents)], ids, stories)
        return cls(index, lambda positions: [documents[p] for p in positions], vectors, parser)

    def remember(
        self, name: str, key: Hashable, compute: Callable[[], Result], *, keep: int = 1
    ) -> Result:
        """`compute()`, unless `key` is among the last `keep` asked for under `name`.

        The key must hold everything that the result depends on, besides the corpus.
        """
        memory = self._memories.setdefault(name, OrderedDict())
        with self._lock:
            cell = memory.setdefault(key, _Cell())
            memory.move_to_end(key)
            if len(memory) > keep:
                memory.popitem(last=False)
        # Two threads that ask together work it out once.
        with cell.lock:
            if not cell.filled:
                cell.value, cell.filled = compute(), True
        result: Result = cell.value
        return result

    def hits(self, pattern: Pattern, lexicon: Lexicon) -> Hits:
        key = identity(pattern, lexicon)
        return self.remember(
            "hits", key, lambda: self.index.match(pattern, lexicon), keep=HITS_KEPT
        )


def identity(pattern: Pattern, lexicon: Lexicon) -> Hashable:
    """All that a pattern's matches depend on."""
    return pattern.key, *(lexicon.members(name) for name in sorted(pattern.classes))
