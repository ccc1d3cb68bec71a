"""The indexed corpora that a process keeps, within a limit on their memory."""

import gc
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from patternsmith.learning.corpus import Corpus

Key = tuple[int, int]
"""A corpus's id, and how many of its documents are indexed."""

# What a corpus remembers grows as it is used, so it is weighed again from time to time.
_WEIGHING_SECONDS = 60
# Room is made before an index is built, on this guess.
_BYTES_FOR_EACH_DOCUMENT = 15_000
_LOOKED_INTO = ("patternsmith.", "scipy.sparse.")
_SAMPLE = 500


class IndexCache:
    """The least recently used go first. The one in use stays, whatever its size."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: OrderedDict[Key, Corpus] = OrderedDict()
        self._lock = threading.Lock()
        self._building: dict[Key, threading.Lock] = {}
        self._weighed_at = time.monotonic()

    def get(self, key: Key, build: Callable[[], "Corpus"]) -> "Corpus":
        """Only those who want the same index wait while it is built."""
        with self._lock:
            turn = self._building.setdefault(key, threading.Lock())
        with turn:
            with self._lock:
                known = self._held.get(key)
                if known is None:
                    self._trim(self._limit - key[1] * _BYTES_FOR_EACH_DOCUMENT, keep=0)
            corpus = known or build()
            with self._lock:
                self._held[key] = corpus
                self._held.move_to_end(key)
                if known is None or time.monotonic() > self._weighed_at + _WEIGHING_SECONDS:
                    self._trim(self._limit, keep=1)
            return corpus

    def _trim(self, room: int, keep: int) -> None:
        self._weighed_at = time.monotonic()
        if len(self._held) <= keep:
            return
        sizes = {key: footprint(corpus) for key, corpus in self._held.items()}
        if sum(sizes.values()) <= room:
            return
        while len(self._held) > keep and sum(sizes.values()) > room:
            del sizes[self._held.popitem(last=False)[0]]
        # A corpus and what it remembers refer to each other.
        gc.collect()


def footprint(root: object) -> int:
    """Roughly the bytes in an object and all that it holds. Long containers are sampled."""
    total, seen, waiting = 0.0, set(), [(root, 1.0)]
    while waiting:
        item, weight = waiting.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        total += weight * sys.getsizeof(item)
        parts = _parts_of(item)
        stride = 1 if len(parts) <= _SAMPLE else len(parts) // _SAMPLE | 1
        waiting += [(part, weight * stride) for part in parts[::stride]]
    return int(total)


def _parts_of(item: object) -> list[object]:
    if isinstance(item, np.ndarray):
        return [] if item.base is None else [item.base]
    is_data = isinstance(item, dict | list | tuple | set | frozenset)
    if is_data or type(item).__module__.startswith(_LOOKED_INTO):
        return gc.get_referents(item)
    return []
