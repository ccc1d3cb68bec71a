"""Keep the results of costly work."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import TypeVar

from cachetools import LRUCache, cached

Result = TypeVar("Result")


class Memo:
    """Holds the `size` results that were used last. Threads that ask together work one out once."""

    def __init__(self, size: int) -> None:
        caching = cached(LRUCache(size), key=lambda key, _: key, condition=Condition())
        self._get = caching(lambda _, compute: compute())

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        result: Result = self._get(key, compute)
        return result
