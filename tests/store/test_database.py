import pkgutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import insert, select, text, update
from sqlalchemy.exc import IntegrityError

from patternsmith import store
from patternsmith.config import Config
from patternsmith.errors import UserError
from patternsmith.store import corpora, database, tables
from patternsmith.workflows.workspace import Workspace
from support import news
from support.processes import environment

OPEN_TOGETHER = """
import sys
from patternsmith.workflows.workspace import Workspace
print(flush=True)
sys.stdin.read()
Workspace().database.close()
"""


def test_the_migrations_give_the_tables_that_the_code_uses(workspace):
    for module in pkgutil.iter_modules(store.__path__, f"{store.__name__}."):
        import_module(module.name)
    with workspace.read() as db:
        plain = {"include_name": lambda name, *_: not (name or "").startswith("document_search")}
        assert compare_metadata(MigrationContext.configure(db, opts=plain), tables.metadata) == []


@pytest.mark.parametrize("backend", ["postgresql"])
def test_work_that_outlasts_the_closing_leaves_no_connection_open(workspace):
    with workspace.read() as db:
        during = db.connection.dbapi_connection
        workspace.database.close()
        assert corpora.find(db, 1).name == "news"
    with workspace.write() as db:
        after = db.connection.dbapi_connection
    assert during.closed and after.closed


def test_two_processes_can_start_on_a_new_database_at_once(new_config, backend):
    env = environment(new_config(backend, news=False))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": env}
    command = [sys.executable, "-c", OPEN_TOGETHER]
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.close()
    assert (one.returncode, other.returncode) == (0, 0)


def test_a_newer_database_is_refused(workspace):
    with workspace.write() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="9999, from a newer Patternsmith"):
        Workspace(workspace.config)


def test_an_old_sqlite_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(database.sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(UserError, match=r"needs 3\.35 or later"):
        Workspace(Config(home=tmp_path))


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "patternsmith.db"
    file.write_text("not a database " * 100)
    with pytest.raises(UserError, match=r"patternsmith\.db cannot be used"):
        Workspace(Config(home=tmp_path))
    assert file.read_text() == "not a database " * 100


@pytest.mark.parametrize("url", ["nonsense", "mysql://x/y", "sqlite://"])
def test_an_unusable_url_is_refused(tmp_path, url):
    with pytest.raises(UserError, match="PATTERNSMITH_DATABASE_URL"):
        Workspace(Config(home=tmp_path, database_url=url))


def test_an_unreachable_database_does_not_show_its_password(tmp_path):
    url = f"postgresql://ana:secret@/news?host={tmp_path}&password=secret"
    with pytest.raises(UserError, match="cannot be used") as refusal:
        Workspace(Config(home=tmp_path, database_url=url))
    assert "secret" not in str(refusal.value)


def test_writers_that_read_first_lose_no_update(workspace):
    def add_one(_):
        with workspace.write() as db:
            count = db.scalar(select(tables.corpora.c.document_count).with_for_update())
            db.execute(update(tables.corpora).values(document_count=count + 1))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add_one, range(40)))
    with workspace.read() as db:
        assert corpora.find(db, "news").document_count == news.DOCUMENTS + 40


def test_foreign_keys_hold_straight_after_a_migration(new_config, backend):
    with (
        Workspace(new_config(backend, news=False)) as workspace,
        pytest.raises(IntegrityError),
        workspace.write() as db,
    ):
        db.execute(insert(tables.projects).values(name="orphan", corpus_id=7, revision=0))


def test_documents_come_back_in_the_order_asked_for(workspace):
    documents = workspace.documents(1, [8, 0, 8])
    assert [document.id for document in documents] == ["story-8", "story-0", "story-8"]
    assert documents[1].text == news.stories(1)[0]["text"]
    assert "appoint" in {frame.trigger for frame in documents[1].parse.frames}


@pytest.mark.parametrize("backend", ["postgresql"])
def test_a_writer_that_goes_silent_loses_its_locks(workspace, monkeypatch):
    monkeypatch.setattr(database, "SILENT_WRITER_SECONDS", 0.3)
    with pytest.raises(database.StorageError), workspace.write() as silent:
        silent.execute(update(tables.corpora).values(name="silent"))
        monkeypatch.undo()
        with workspace.write() as db:
            db.execute(update(tables.corpora).values(name="heard"))
    with workspace.read() as db:
        assert corpora.find(db, 1).name == "heard"
