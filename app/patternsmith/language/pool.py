"""Parse on every core, as a stream."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from math import ceil
from pathlib import Path
from typing import TypeVar

from patternsmith.collector import collect_seldom
from patternsmith.language.batches import batched_by_size
from patternsmith.language.cluster import Cluster, cluster_at
from patternsmith.language.parsing import parse_texts
from patternsmith.language.pipeline import DEFAULT_PARSER, pipeline_folder
from patternsmith.patterns.frames import Parse

T = TypeVar("T")
R = TypeVar("R")

# Up to this many batches are parsed sooner than a pool's processes would load the parser.
_SMALL_INPUT = 4
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def usable_cores() -> int:
    """The cores that affinity and a container's quota leave to this process."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        return min(cores, ceil(quota / period))
    return cores


@contextmanager
def parsing_pool(workers: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """Processes that start on demand, and end with the block or with this process.

    With the address of a Dask scheduler, its workers instead.
    """
    if scheduler:
        with cluster_at(scheduler) as cluster:
            yield cluster
        return
    pool = ProcessPoolExecutor(
        workers or usable_cores(),
        # Forking is unsafe in a process that has threads, as the server and the worker do.
        mp_context=multiprocessing.get_context("spawn"),
        initializer=_prepare_process,
    )
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_process() -> None:
    collect_seldom()
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def map_batches(
    executor: Executor,
    function: Callable[[T], R],
    batches: Iterable[T],
    in_flight: int | None = None,
) -> Iterator[R]:
    """`function` of each batch, in order, reading at most `in_flight` batches ahead.

    The default is a few for each of this machine's cores, or each of a cluster's workers.
    """
    limit = in_flight or (
        executor.in_flight if isinstance(executor, Cluster) else 4 * usable_cores()
    )
    pending: deque[Future[R]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(function, batch))
            while pending and (len(pending) >= limit or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def parse_batches(
    batches: Iterator[T],
    texts_of: Callable[[T], list[str]],
    parse: Callable[..., R],
    parser: str,
    executor: Executor | None = None,
) -> Generator[tuple[T, R], None, None]:
    """Each batch with `parse(texts, parser)`, in order. Only the texts are sent to the executor.

    Without an executor, a small input is parsed in this process and a large one in a new pool.
    """
    first = list(islice(batches, _SMALL_INPUT + 1))
    if first:
        # Fetch the parser, or refuse its name, once and not in every process.
        pipeline_folder(parser)
    waiting: deque[T] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in chain(first, batches):
            waiting.append(batch)
            yield texts_of(batch)

    task = partial(parse, parser=parser)
    with ExitStack() as stack:
        if executor is None and len(first) > _SMALL_INPUT and usable_cores() > 1:
            executor = stack.enter_context(parsing_pool())
        for parsed in map_batches(executor, task, texts()) if executor else map(task, texts()):
            yield waiting.popleft(), parsed


def parse_stream(
    items: Iterable[T],
    text_of: Callable[[T], str],
    parser: str = DEFAULT_PARSER,
    executor: Executor | None = None,
) -> Iterator[tuple[T, Parse]]:
    """Each item with its parse, in order."""
    batches = batched_by_size(items, lambda item: len(text_of(item)))
    parsed = parse_batches(batches, lambda b: [*map(text_of, b)], parse_texts, parser, executor)
    for batch, parses in parsed:
        yield from zip(batch, parses, strict=True)
