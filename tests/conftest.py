import shutil
from functools import cache

import pytest
from benchmarks.support.postgres import REMEDY, Postgres, postgres_programs
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from patternsmith.config import Config
from patternsmith.workflows.accounts import passwords
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.workspace import Workspace
from support import news
from support.needs import missing
from support.reviewing import start_project


@pytest.fixture(scope="session", autouse=True)
def _keep_away_from_real_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATTERNSMITH_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PATTERNSMITH_READER", "off")
        patch.delenv("PATTERNSMITH_DATABASE_URL", raising=False)
        yield


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        missing("PostgreSQL", REMEDY)
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def new_config(request, tmp_path_factory):
    """Makes installations: empty, or a copy of one that has the corpus "news", parsed once."""

    def empty(backend, copy_of=None):
        home = tmp_path_factory.mktemp("home")
        if backend == "postgresql":
            server = request.getfixturevalue("postgres")
            url = server.new_database(copy_of and copy_of.database_url)
            return Config(home=home, database_url=url)
        if copy_of:
            shutil.copytree(copy_of.home, home, dirs_exist_ok=True)
        return Config(home=home, database_url=None)

    @cache
    def with_news(backend):
        config = empty(backend)
        file = news.write_records(tmp_path_factory.mktemp("news") / "news.jsonl", news.stories())
        with Workspace(config) as workspace:
            import_now(workspace, "news", [file])
        return config

    return lambda backend, news=True: empty(backend, with_news(backend) if news else None)


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request):
    return request.param


@pytest.fixture
def workspace(request, new_config, backend):
    """An installation with the corpus "news", on each database in turn."""
    server = request.getfixturevalue("postgres") if backend == "postgresql" else None
    with Workspace(config := new_config(backend)) as opened:
        yield opened
    if server:
        # Its hundreds of files go at once while they are only in memory, and slowly later.
        server.drop_database(config.database_url)


@pytest.fixture
def quick_hashes(monkeypatch):
    """Argon2 still, at a cost that suits a test."""
    cheap = Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)
    monkeypatch.setattr(passwords, "_hasher", PasswordHash([cheap]))


@pytest.fixture
def project(workspace):
    return start_project(workspace)
