"""A version of Patternsmith to time. Only its commands and its pages are used."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from support.parses import CACHE

from support.processes import seconds_for

ROOT = Path(__file__).parents[2]
RELEASED = "0cd08e3"
# Each version stores its corpora by its own code, and keeps its parses in a folder of its own.
_FILL = """
import sys
from pathlib import Path
from support import corpora, parses

cache, home, folder, size, reuse, *sources = sys.argv[1:]
corpora.CACHE = parses.CACHE = Path(cache)
corpora.large_home(Path(home), Path(folder), int(size), reuse=bool(reuse), sources=sources)
"""


@dataclass(frozen=True)
class Installed:
    """A version with a data folder of its own."""

    env: dict[str, str]
    scratch: Path

    def seconds_for(self, *arguments):
        """A command, from start to exit."""
        return seconds_for(["-m", "patternsmith", *arguments], self.env)


@dataclass(frozen=True)
class Version:
    root: Path
    cache: Path

    @contextmanager
    def empty(self):
        with tempfile.TemporaryDirectory() as scratch:
            own = {
                "PYTHONPATH": os.pathsep.join(
                    str(self.root / f) for f in ("app", "benchmarks", "libraries")
                ),
                "PATTERNSMITH_HOME": f"{scratch}/home",
                "PATTERNSMITH_DATABASE_URL": "",
            }
            yield Installed(os.environ | own, Path(scratch))

    @contextmanager
    def with_corpus(self, folder, sources, size, *, reuse):
        with self.empty() as installed:
            home = installed.env["PATTERNSMITH_HOME"]
            arguments = [self.cache, home, folder, size, "yes" * reuse, *sources]
            seconds_for(["-c", _FILL, *arguments], installed.env)
            yield installed


def present():
    return Version(ROOT, CACHE)


def at_commit(commit):
    """Its source is taken from git, and shares the libraries that are installed here."""
    root = CACHE / f"source-{commit}"
    if not root.is_dir():
        packed = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
        if packed.returncode:
            sys.exit(f"Git has no commit {commit} here. Name another with --baseline, or none.")
        with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as files:
            files.extractall(draft := root.with_suffix(".part"), filter="data")
        _install_dropped_libraries(draft)
        draft.rename(root)
    return Version(root, root / "cache")


def _install_dropped_libraries(root):
    wanted = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    if missing := [line for line in wanted if not any(distributions(name=Requirement(line).name))]:
        pip = ["-m", "pip", "install", "--target", root / "libraries", *missing]
        seconds_for(pip, os.environ)
