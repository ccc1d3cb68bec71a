import os
import signal
import sys
from pathlib import Path

import pytest

from patternsmith.workflows.review.answering import current_review
from patternsmith.workflows.workspace import Workspace
from support.processes import environment, serving, wait_for
from support.reviewing import decide, start_project

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It finds processes in /proc.")


def command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_text()
    except OSError:
        return ""


def worker_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    children = [int(pid) for file in lists for pid in file.read_text().split()]
    return next((pid for pid in children if "spawn_main" in command_of(pid)), None)


def test_a_killed_worker_is_replaced_and_none_outlives_its_server(new_config):
    config = new_config("sqlite")
    with Workspace(config) as workspace, serving(environment(config)) as server:
        os.kill(wait_for(lambda: worker_of(server)), signal.SIGKILL)
        project = start_project(workspace)
        decide(workspace, project)
        assert wait_for(lambda: current_review(workspace, project.id).step).card
        assert "Starting another" in server.log
        worker = worker_of(server)
        server.process.kill()
        wait_for(lambda: not command_of(worker))
