"""A real Dask cluster on loopback, whose workers are processes of their own."""

import itertools
import os
import signal
import sys
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from patternsmith.language import cluster
from patternsmith.language.pool import map_batches, parsing_pool
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.workspace import Workspace
from support import news
from support.commands import command_runner
from support.processes import free_port
from support.rows import rows_of

BASE = Path(__file__).parents[1] / "store" / "versions" / "base-1.json"


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=str(tmp_path_factory.mktemp("dask")),
            memory_limit=0,
        ) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PATTERNSMITH_HOME", str(tmp_path / "home"))
    return command_runner(monkeypatch, capsys)


@pytest.fixture
def file(tmp_path):
    # Space costs little to parse, and makes for many batches.
    records = [story | {"text": story["text"] + " " * 3000} for story in news.stories(240)]
    return news.write_records(tmp_path / "long.jsonl", records)


def tasks_done(dask):
    return sum(dask.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_only_a_few_batches_are_in_flight(dask):
    source = itertools.count()
    with parsing_pool(scheduler=dask.scheduler.address) as executor:
        results = map_batches(executor, time.sleep, (0.05 + 0 * n for n in source))
        next(results)
        assert next(source) <= 8
        results.close()


def test_import_parses_on_the_cluster(dask, run, file):
    before = tasks_done(dask)
    outcome = run("import", "long", file, "--scheduler", dask.scheduler.address)
    assert "240 documents added" in outcome.err and tasks_done(dask) > before + 20


def test_apply_gives_the_same_events_on_the_cluster(dask, run, file):
    before = tasks_done(dask)
    events = run("apply", BASE, file, "--scheduler", dask.scheduler.address).out
    assert tasks_done(dask) > before + 1
    assert "start_job" in events and events == run("apply", BASE, file).out


def test_a_worker_killed_midway_changes_no_frame(dask, new_config, file):
    victims = list(dask.run(os.getpid).values())[:1]
    killed_at = []

    class Killing(cluster.Cluster):
        batches = itertools.count()

        def submit(self, *arguments):
            if next(self.batches) == 14:
                os.kill(victims[0], signal.SIGKILL)
                killed_at.append(14)
            return super().submit(*arguments)

    with (
        Workspace(new_config("sqlite", news=False)) as on_cluster,
        Workspace(new_config("sqlite", news=False)) as in_pool,
        parsing_pool(1) as pool,
    ):
        assert import_now(on_cluster, "long", [file], executor=Killing(dask)).added == 240
        import_now(in_pool, "long", [file], executor=pool)
        theirs, ours = rows_of(on_cluster), rows_of(in_pool)
    assert killed_at and victims[0] not in dask.run(os.getpid).values()
    assert (theirs["documents"], theirs["segments"]) == (ours["documents"], ours["segments"])


def test_a_missing_scheduler_or_extra_is_named(run, file, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    arguments = ["import", "long", file, "--scheduler", f"tcp://127.0.0.1:{free_port()}"]
    assert "No Dask scheduler answers" in run(*arguments).err
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[dask]" in run(*arguments).err
