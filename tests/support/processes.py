"""Patternsmith as a user runs it: in processes of its own."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 120
PATTERNSMITH = [sys.executable, "-m", "patternsmith"]


def wait_for(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def environment(config):
    return os.environ | {
        "PATTERNSMITH_HOME": str(config.home),
        "PATTERNSMITH_DATABASE_URL": config.database_url or "",
    }


class Server:
    def __init__(self, process, log):
        self.process = process
        self._log = log
        wait_for(lambda: "Patternsmith is at" in self.log or process.poll() is not None)
        assert process.poll() is None, self.log
        self.url, self.port = re.search(r"(http://[\d.]+:(\d+))", self.log).groups()

    @property
    def log(self):
        return self._log.read_text()


@contextmanager
def serving(env, port="0", cwd=None):
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        command = [*PATTERNSMITH, "serve", "--port", port]
        with subprocess.Popen(command, env=env, stderr=log, cwd=cwd) as process:
            try:
                yield Server(process, Path(log.name))
            finally:
                process.terminate()
