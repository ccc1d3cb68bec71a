import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.index_cache import IndexCache, footprint

MB = 2**20


def test_the_least_recently_used_go_when_memory_is_short():
    cache, built = IndexCache(10 * MB), []

    def use(name, megabytes):
        cache.get((name, 0), lambda: built.append(name) or [np.zeros(megabytes * MB, np.int8)])

    for name in "abacab":
        use(name, 4)
    assert built == list("abcb")
    for name, megabytes in (("huge", 50), ("huge", 50), ("a", 4), ("huge", 50)):
        use(name, megabytes)
    assert built[4:] == ["huge", "a", "huge"]


def test_a_slow_build_holds_up_no_other_corpus_and_is_done_once():
    cache, may_finish, builds = IndexCache(MB), threading.Event(), []

    def slow():
        builds.append(1)
        return [may_finish.wait(60)]

    with ThreadPoolExecutor(2) as threads:
        waiting = [threads.submit(cache.get, (1, 0), slow) for _ in range(2)]
        assert cache.get((2, 0), lambda: ["quick"]) == ["quick"]
        may_finish.set()
    assert [each.result() for each in waiting] == [[True], [True]] and builds == [1]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_footprint_is_near_the_memory_that_an_index_takes(workspace):
    row = find_corpus(workspace, "news")
    workspace._build_index(row, row.document_count)
    tracemalloc.start()
    try:
        corpus = workspace._build_index(row, row.document_count)
        corpus.remember("test", 1, lambda: {n: np.ones(200)[1:] for n in range(3000)})
        taken = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert footprint(corpus) == pytest.approx(taken, rel=0.2)
