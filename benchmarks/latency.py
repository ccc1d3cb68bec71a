"""Time a real server and worker, from sending a decision to having the next card."""

import argparse
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path

import httpx2
import numpy as np
import psutil
from support.analysts import Analyst, headers_for, new_token
from support.corpora import store_corpus
from support.installations import add_options, installation

from patternsmith.language.rules import RULES_VERSION
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import (
    cancel_import,
    find_import,
    start_import,
    upload_files,
)
from patternsmith.workflows.imports.reparsing import reparsing_of
from support.processes import Service, environment, free_port, serving, wait_for

SCENARIO = "acquisitions"
IMPORTED = "wikinews.jsonl.gz"
LIMITS = {
    "p95_ms_10k": 300,
    "undo_ms": 1000,
    "change_first_ms": 10_000,
    "p95_ms_ten_analysts": 1000,
    "p95_ms_importing": 1000,
    "p95_ms_reparsing": 1000,
    "p95_ms_100k": 1500,
    "worker_mb_100k": 4000,
    "restart_ms_100k": 30_000,
}


class Stage:
    """A server and a worker, and analysts to use them."""

    def __init__(self, env, stack, token="", workspace=None):
        self.workspace = workspace
        self._stack = stack
        self._token = token
        self.worker = stack.enter_context(Service(["worker"], env))
        self.server = stack.enter_context(serving(env, port=free_port(), options=["--no-worker"]))

    def analyst(self, number):
        """In a new project, with its first card on screen."""
        new = {"name": f"project {number}", "corpus_id": 1, "scenario": SCENARIO}
        options = {"headers": headers_for(self._token), "trust_env": False}
        made = httpx2.post(f"{self.server.url}/api/projects", json=new, **options)
        project_id = made.raise_for_status().json()["id"]
        analyst = Analyst(self.server.url, self._token, project_id, seed=number)
        self._stack.enter_context(analyst).wait_for_card()
        return analyst


@contextmanager
def staged(database, size, options):
    with installation(database, size, options) as (workspace, _), ExitStack() as stack:
        yield Stage(
            environment(workspace.config), stack, new_token(workspace, "analyst"), workspace
        )


def p95(times):
    return np.percentile(times, 95)


def summary(times, analyst, size):
    """The baseline fetches a card that is ready: the same path, with no write and no step."""
    baseline = [analyst.timed("/card", None) for _ in range(40)]
    return {
        f"p95_ms_{size}": p95(times),
        f"median_ms_{size}": np.median(times),
        f"worst_ms_{size}": max(times),
        f"baseline_p95_ms_{size}": p95(baseline),
    }


def on_small_corpus(stage, options):
    analyst = stage.analyst(0)
    first = int(analyst.form("/decisions")["card"][0]) + 1
    answer = analyst.answer() | {"verdict": "accept"}
    times = [analyst.timed("/decisions", answer), *analyst.decide(options.decisions - 1)]
    yield summary(times, analyst, "10k")
    yield {"change_first_ms": analyst.timed(f"/history/{first}", answer | {"verdict": "reject"})}
    # The first undo takes that change back, and the others a decision each.
    yield {"undo_ms": max(analyst.timed("/undo", analyst.form("/undo")) for _ in range(5))}
    yield ten_analysts(stage, options)
    with importing(stage.workspace, options.corpora / IMPORTED):
        yield {"p95_ms_importing": p95(analyst.decide(options.decisions // 5))}
    with parsing_again(stage.workspace):
        yield {"p95_ms_reparsing": p95(analyst.decide(options.decisions // 5))}


def ten_analysts(stage, options):
    team = [stage.analyst(number) for number in range(1, 11)]
    with ThreadPoolExecutor(len(team)) as threads:
        each = list(threads.map(lambda one: one.decide(options.decisions // 15), team))
    return {"p95_ms_ten_analysts": p95(each), "median_ms_ten_analysts": np.median(each)}


@contextmanager
def importing(workspace, file):
    """The worker parses another corpus from before the block until after it."""
    with file.open("rb") as stream:
        row = upload_files(workspace, "another", [(file.name, stream)])
    start_import(workspace, row.id)
    before = wait_for(lambda: find_import(workspace, row.id).added)
    yield
    after = find_import(workspace, row.id)
    assert after.status == "running", f"The import was {after.status} before the decisions ended."
    print(f"{after.added - before} documents were imported meanwhile.", file=sys.stderr)
    cancel_import(workspace, row.id)


@contextmanager
def parsing_again(workspace):
    """The worker finds a copy of the corpus that older rules parsed, and sets to work on it."""
    documents = workspace.documents(1, range(find_corpus(workspace, 1).document_count))
    older = store_corpus(workspace, "older", documents, RULES_VERSION - 1)
    before = wait_for(lambda: reparsing_of(workspace, older.id).done)
    yield
    after = reparsing_of(workspace, older.id)
    assert after, "The new parse was done before the decisions ended."
    print(f"{after.done - before} documents were parsed again meanwhile.", file=sys.stderr)


def on_large_corpus(stage, options):
    start = time.perf_counter()
    analyst = stage.analyst(0)
    yield {"new_project_ms_100k": 1000 * (time.perf_counter() - start)}
    yield summary(analyst.decide(options.decisions // 5), analyst, "100k")
    yield {"worker_mb_100k": megabytes(stage.worker.process.pid, "VmHWM")}
    yield {"worker_own_mb_100k": megabytes(stage.worker.process.pid, "RssAnon")}
    stage.server.stop()
    stage.worker.stop()
    start = time.perf_counter()
    stage.server.start()
    stage.worker.start()
    wait_for(lambda: answers(analyst))
    yield {"stored_card_ms_100k": 1000 * (time.perf_counter() - start)}
    # The stored card needs no worker, so the limit is held against the card after it.
    analyst.decide(1)
    yield {"restart_ms_100k": 1000 * (time.perf_counter() - start)}


def answers(analyst):
    try:
        return analyst.send("/card").is_success
    except httpx2.TransportError:
        return False


def megabytes(pid, figure):
    """One of Linux's figures for a process. Elsewhere it is the present size."""
    if sys.platform != "linux":
        return psutil.Process(pid).memory_info().rss / 1e6
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{figure}:")[2].split()[0]) * 1024 / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--small", type=int, default=10_000, help="documents; 0 leaves it out")
    parser.add_argument("--large", type=int, default=100_000, help="documents; 0 leaves it out")
    parser.add_argument("--decisions", type=int, default=300, help="in the longest run")
    options = parser.parse_args()
    worst = {}
    for size, trial in ((options.small, on_small_corpus), (options.large, on_large_corpus)):
        for database in options.databases if size else ():
            with staged(database, size, options) as stage:
                for name, value in chain.from_iterable(map(dict.items, trial(stage, options))):
                    limit = f"  (limit {LIMITS[name]:,})" if name in LIMITS else ""
                    print(f"{database:<11}{name:<26}{value:>9,.0f}{limit}", flush=True)
                    worst[name] = max(worst.get(name, 0), round(value))
    missed = [name for name, limit in LIMITS.items() if worst.get(name, 0) > limit]
    sizes = {"documents": [options.small, options.large], "decisions": options.decisions}
    print(json.dumps(worst | sizes | {"missed": missed}))
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
