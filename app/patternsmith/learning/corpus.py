"""What a learner sees of a corpus, with a memory for results that are costly to work out."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace

from patternsmith.index.arrays import Floats, Ints
from patternsmith.index.corpus_index import CorpusIndex, Hits
from patternsmith.index.segment import encode_segment
from patternsmith.memo import Memo
from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Pattern

Result = TypeVar("Result")
Reader = Callable[[Sequence[int]], list[Document]]
Keeper = Callable[[str, Callable[[], Any]], Any]
Vectors = Callable[[Sequence[str]], Floats]

HITS_KEPT = 8000


class Corpus:
    def __init__(
        self,
        index: CorpusIndex,
        read: Reader,
        vectors: Vectors,
        parser: str,
        keep: Keeper | None = None,
    ) -> None:
        """`keep(name, compute)` may hold on disk what depends on the corpus alone."""
        self._keep = keep
        self.index = index
        self._read = read
        self.vectors = vectors
        self.parser = parser
        self._memos: dict[str, Memo] = {}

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

    def read(self, positions: Sequence[int]) -> list[Document]:
        """The documents without their other columns, which may hold an answer key."""
        return [replace(d, source=replace(d.source, columns={})) for d in self._read(positions)]

    def remember(
        self, name: str, key: Hashable, compute: Callable[[], Result], *, keep: int = 1
    ) -> Result:
        """`compute()`, unless `key` is among the last `keep` asked for under `name`.

        The key must hold everything that the result depends on, besides the corpus. With None
        for a key, the result must be plain data, since it may be kept on disk.
        """
        memo = self._memos.get(name) or self._memos.setdefault(name, Memo(keep))
        if key is None and self._keep:
            compute = partial(self._keep, name, compute)
        return memo.get(key, compute)

    def hits(self, pattern: Pattern, lexicon: Lexicon) -> Hits:
        key = identity(pattern, lexicon)
        return self.remember(
            "hits", key, lambda: self.index.match(pattern, lexicon), keep=HITS_KEPT
        )


def identity(pattern: Pattern, lexicon: Lexicon) -> Hashable:
    """All that a pattern's matches depend on."""
    return pattern.key, *(lexicon.members(name) for name in sorted(pattern.classes))
