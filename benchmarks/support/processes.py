"""Patternsmith as a user runs it: in processes of its own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 120
PATTERNSMITH = [sys.executable, "-m", "patternsmith"]


def wait_for(condition, seconds=PATIENCE_SECONDS):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def seconds_for(arguments, env):
    """A Python process, from start to exit. What it prints is shown only if it fails."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], env=env, capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return time.perf_counter() - start


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(config):
    return os.environ | {
        "PATTERNSMITH_HOME": str(config.home),
        "PATTERNSMITH_DATABASE_URL": config.database_url or "",
    }


class Service:
    """A command that runs for the length of a block, and can be stopped and started again."""

    def __init__(self, arguments, env, cwd=None):
        self._launch = {"args": [*PATTERNSMITH, *map(str, arguments)], "env": env, "cwd": cwd}
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_exception):
        self.stop()
        self._folder.cleanup()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(stderr=log, **self._launch)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    def wait_until_it_says(self, words):
        wait_for(lambda: words in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log


@contextmanager
def serving(env, port="0", cwd=None, options=()):
    """A server that is listening, at its `url` and `port`."""
    with Service(["serve", "--port", port, *options], env, cwd) as server:
        server.wait_until_it_says("Patternsmith is at")
        server.url, server.port = re.search(r"(http://[\d.]+:(\d+))", server.log).groups()
        yield server
