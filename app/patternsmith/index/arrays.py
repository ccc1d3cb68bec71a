"""Array types, and the few array idioms that the learners share."""

import mmap
import zlib
from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Sparse = Any


def ranges(starts: Ints, ends: Ints) -> Ints:
    """The concatenation of every `range(start, end)`."""
    lengths = ends - starts
    offsets: Ints = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return offsets + np.arange(len(offsets))


def boundaries(sorted_groups: Ints, count: int) -> Ints:
    """Group g runs from result[g] to result[g + 1]."""
    return np.searchsorted(sorted_groups, np.arange(count + 1))


def incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    """A matrix with 1 at each (row, column), however often the pair is listed."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape)
    matrix.data[:] = 1
    return matrix


def row_scales(marks: Sparse) -> Floats:
    """What scales each row of a matrix of ones to length 1."""
    scales: Floats = 1 / np.sqrt(np.maximum(np.diff(marks.indptr), 1), dtype=np.float32)
    return scales


def unit_rows(marks: Sparse) -> Sparse:
    """A matrix of ones, with each row scaled to length 1."""
    values = np.repeat(row_scales(marks), np.diff(marks.indptr))
    return sparse.csr_array((values, marks.indices, marks.indptr), marks.shape)


def sparsely_used_table(rows: int, columns: int) -> Floats:
    """Zeros that take memory only where they are written. NumPy's own take it by the megabyte."""
    memory = mmap.mmap(-1, 4 * rows * columns + 1, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, np.float32, rows * columns).reshape(rows, columns)


def logistic(log_odds: Floats) -> Floats:
    """As SciPy's `expit`, whose module is slow to import."""
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def distinct_rows(*columns: Ints) -> tuple[Ints, Ints]:
    """Where each distinct row first stands, in sorted order, and each row's place among them."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if int(key.max(initial=0)) * size >= 2**62:
            key = np.unique(key, return_inverse=True)[1]
        key = key * size + column
    # Asking np.unique for the first places too would make it use a far slower, stable sort.
    keys, inverse = np.unique(key, return_inverse=True)
    first = np.full(len(keys), len(key))
    np.minimum.at(first, inverse, np.arange(len(key)))
    return first, inverse


def distinct(values: Ints) -> Ints:
    """As `np.unique`, whose hash table is many times slower than a sort."""
    ordered = np.sort(values)
    firsts: Ints = ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0]
    return firsts


def is_in(values: Ints, ordered: Ints) -> Flags:
    """As `np.isin`, but quicker, for values to be found in a sorted array."""
    return np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)


def numbered(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values and each one's place among them, for small values from 0 up."""
    kept = np.flatnonzero(np.bincount(values))
    return kept, places_in(kept, values)


def places_in(listed: Ints, values: Ints) -> Ints:
    """Where each value stands in a list of small numbers. It is far quicker than a search."""
    places = np.empty(listed.max(initial=0) + 1, np.int32)
    places[listed] = np.arange(len(listed))
    return places.take(values)


def row_max(table: Floats) -> Floats:
    """For a tall table of a few columns, where this is many times quicker than `max(axis=1)`."""
    maxima: Floats = reduce(np.maximum, table.T)
    return maxima


def best_first(scores: Floats) -> Iterator[int]:
    """The places of the positive scores, highest first. Ties go to the earlier place."""
    places = np.flatnonzero(scores > 0)
    # Rounding keeps the last bits of a sum from deciding between equals.
    order = np.argsort(-np.round(scores[places], 5), kind="stable")
    return map(int, places[order])


def random_for(seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])
