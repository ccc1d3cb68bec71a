"""A throwaway PostgreSQL server that listens only on a socket in a folder of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from support.needs import missing
from support.processes import wait_for


class Postgres:
    def __init__(self, folder):
        self._folder = folder
        self._numbers = count(1)

    def url(self, name):
        return f"postgresql://tester@/{name}?host={self._folder}&port=5432"

    def new_database(self, copy_of=None):
        """The URL of an empty database, or of a copy of the one at another URL."""
        name = f"test{next(self._numbers)}"
        template = psycopg.conninfo.conninfo_to_dict(copy_of)["dbname"] if copy_of else "template1"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def is_up(self):
        try:
            psycopg.connect(self.url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def running_postgres():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found:
        missing("PostgreSQL", "apt-get install postgresql, or brew install postgresql")
    programs = Path(found).resolve().parent
    with tempfile.TemporaryDirectory(prefix="pg") as folder:
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        plain = ["--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run([programs / "initdb", "data", *plain], check=True, **quietly)
        command = [programs / "postgres", "-D", "data", "-k", folder, "-p", "5432", "-h", "", "-F"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **quietly) as process:
            try:
                server = Postgres(folder)
                wait_for(server.is_up)
                yield server
            finally:
                process.send_signal(signal.SIGINT)
