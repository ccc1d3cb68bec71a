"""A throwaway PostgreSQL cluster in a folder of its own, on a free loopback port."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from .processes import free_port, wait_for

REMEDY = "apt-get install postgresql, or brew install postgresql"


def postgres_programs():
    """Their folder, or None."""
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    found = shutil.which("initdb") or debian
    return Path(found).resolve().parent if found else None


class Postgres:
    """`durable` has it flush each commit to disk, as a real one does."""

    def __init__(self, *, durable, parent=None):
        self._programs = postgres_programs()
        if not self._programs:
            raise SystemExit(f"PostgreSQL is not installed. To get it: {REMEDY}")
        self._folder = tempfile.TemporaryDirectory(prefix="pg", dir=parent)
        self._durable = durable
        self._password = secrets.token_hex(16)
        self._numbers = count(1)
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(self._folder.name, user)
        self._quietly = {"user": user, "cwd": self._folder.name, "stdout": subprocess.DEVNULL}

    def __enter__(self):
        Path(self._folder.name, "password").write_text(self._password)
        owner = ["--username=tester", "--pwfile=password", "--auth=scram-sha-256"]
        plain = ["--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [self._programs / "initdb", "data", *owner, *plain], check=True, **self._quietly
        )
        self.start()
        return self

    def __exit__(self, *_exception):
        self.stop(abruptly=True)
        self._folder.cleanup()

    def start(self):
        place = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        command = [self._programs / "postgres", *place, *([] if self._durable else ["-F"])]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._quietly)
        wait_for(self.is_up)

    def stop(self, *, abruptly):
        """Abruptly is with no checkpoint, so that the next start recovers as after a crash."""
        self.process.send_signal(signal.SIGQUIT if abruptly else signal.SIGINT)
        self.process.wait()

    def url(self, name):
        return f"postgresql://tester:{self._password}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, copy_of=None):
        """The URL of an empty database, or of a copy of the one at another URL."""
        name = f"test{next(self._numbers)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def is_up(self):
        try:
            self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True
