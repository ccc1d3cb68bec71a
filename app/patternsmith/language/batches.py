"""Group a stream into batches of about equal work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# About a second of parsing: short enough for smooth progress and for cores to finish together.
BATCH_CHARACTERS = 30_000
_MOST_ITEMS = 500


def batched_by_size(
    items: Iterable[T], size_of: Callable[[T], int], size: int = BATCH_CHARACTERS
) -> Iterator[list[T]]:
    """Consecutive items, each batch ending with the item that takes it to `size`."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size_of(item)
        if total >= size or len(batch) == _MOST_ITEMS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
