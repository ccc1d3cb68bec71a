import itertools
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from patternsmith.errors import UserError
from patternsmith.language import pool
from patternsmith.language.batches import batched_by_size
from patternsmith.language.parsing import parse_texts
from patternsmith.language.pipeline import load_pipeline
from patternsmith.language.pool import map_batches, parse_stream, parsing_pool

TEXTS = ["Norvex hired Elena Ruiz.", "REBELS ATTACKED A CONVOY.", ""]
PARENT = """
import os, time
from patternsmith.language.pool import parsing_pool
with parsing_pool(1) as pool:
    print(pool.submit(os.getpid).result(), flush=True)
    time.sleep(600)
"""


def test_batches_close_at_their_size():
    assert list(batched_by_size([4, 4, 4, 20, 1], int, size=10)) == [[4, 4, 4], [20], [1]]


def test_a_containers_quota_limits_the_cores(monkeypatch, tmp_path):
    monkeypatch.setattr(pool, "_CPU_QUOTA", quota := tmp_path / "cpu.max")
    unlimited = pool.usable_cores()
    for text, cores in (("max 100000\n", unlimited), ("50000 100000\n", 1)):
        quota.write_text(text)
        assert pool.usable_cores() == cores


def test_results_keep_their_order():
    def slower_when_small(number):
        time.sleep((5 - number) / 100)
        return number

    with ThreadPoolExecutor(5) as threads:
        assert list(map_batches(threads, slower_when_small, range(5), 5)) == [0, 1, 2, 3, 4]


def test_an_endless_stream_is_read_only_a_little_ahead():
    source = itertools.count()
    with ThreadPoolExecutor(2) as threads:
        results = map_batches(threads, str, source, in_flight=3)
        assert list(itertools.islice(results, 2)) == ["0", "1"]
    assert next(source) <= 4


def test_a_pool_parses_as_this_process_does():
    expected = list(zip(TEXTS, parse_texts(TEXTS), strict=True))
    assert list(parse_stream(TEXTS, str)) == expected
    with parsing_pool(1) as processes:
        assert list(parse_stream(TEXTS, str, executor=processes)) == expected
        assert processes.submit(os.getenv, "OPENBLAS_NUM_THREADS").result() == "1"


def test_children_end_when_their_parent_is_killed():
    command = [sys.executable, "-c", PARENT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The child shares the pipe, which therefore closes only once the child has gone.
        assert parent.communicate(timeout=60)[0] == b""


def test_new_words_are_not_remembered_for_ever(monkeypatch):
    monkeypatch.setattr("patternsmith.language.parsing.REMEMBERED_CHARACTERS", 0)
    parse_texts(["Warm up."])
    known = len(load_pipeline().vocab.strings)
    parse_texts([" ".join(f"Zorblat{number} quit." for number in range(50))])
    assert len(load_pipeline().vocab.strings) == known


def test_an_unknown_parser_is_refused_by_name():
    with pytest.raises(UserError, match="no_such_parser"):
        list(parse_stream(TEXTS, str, parser="no_such_parser"))
