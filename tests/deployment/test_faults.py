"""The short form of `make bench-faults`."""

import sys

import pytest
from benchmarks.support.audit import audit
from benchmarks.support.disks import unable_to_write
from benchmarks.support.faults import Ledger, Storm
from benchmarks.support.postgres import Postgres

from patternsmith.config import Config
from patternsmith.workflows.exports.moving import copy_database
from patternsmith.workflows.review.stepping import settle
from patternsmith.workflows.workspace import Workspace
from support.processes import wait_for
from support.reviewing import decide, start_project

pytestmark = pytest.mark.usefixtures("quick_hashes")


@pytest.fixture
def backend():
    return "sqlite"


def assert_sound(workspace, ids, storm):
    storm.stop_clients()
    assert {name: n for name, n in audit(workspace, ids, storm.ledger).items() if n} == {}


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size.")
def test_kills_and_a_disk_that_takes_no_writes_lose_nothing(workspace):
    ids = [start_project(workspace, name).id for name in ("one", "two")]
    with Storm(workspace, [*ids, ids[0]], workers=1) as storm:
        storm.rage(decisions=15, kills=2, postgres=None)
        with unable_to_write([storm.server.process]):
            status, message = wait_for(lambda: storm.ledger.errors)[0]
        assert status == 503 and "disk has room" in message
        storm.wait_for_decisions(len(storm.ledger.acknowledged) + 3)
        assert_sound(workspace, ids, storm)
    assert storm.ledger.events["kills"] == 2


@pytest.mark.usefixtures("postgres")
def test_a_crash_of_postgresql_loses_nothing(workspace, tmp_path):
    ids = [start_project(workspace, name).id for name in ("one", "two")]
    with Postgres(durable=False) as own:
        copy_database(workspace, url := own.new_database())
        with (
            Workspace(Config(home=tmp_path, database_url=url)) as copy,
            Storm(copy, [*ids, ids[0]], workers=1) as storm,
        ):
            storm.wait_for_decisions(5)
            storm.restart(own, abruptly=True)
            assert_sound(copy, ids, storm)
    assert 503 in dict(storm.ledger.errors)


def test_the_audit_notices_a_lost_decision_and_a_wrong_step(workspace, project):
    decide(workspace, project)
    settle(workspace, project.id)
    with workspace.write() as db:
        db.exec_driver_sql("DELETE FROM jobs")
        db.exec_driver_sql("UPDATE steps SET relevance = zeroblob(length(relevance))")
    found = audit(workspace, [project.id], Ledger(acknowledged=["never stored"]))
    assert (found["lost"], found["differing_from_replay"]) == (1, 1)
