"""What earlier versions wrote still opens. `versions/write.py` adds the files for a new one."""

import json
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import insert

from patternsmith.errors import UserError
from patternsmith.patterns.base import FORMAT_VERSION, read_base, write_base
from patternsmith.store.copying import data_tables
from patternsmith.store.database import Database
from patternsmith.store.migration import is_current, known_versions, migrate
from patternsmith.workflows.exports.moving import restore
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import pattern_base
from patternsmith.workflows.workspace import Workspace
from support import news
from support.commands import command_runner
from support.reviewing import decide
from support.rows import rows_of, search_hits

VERSIONS = Path(__file__).with_name("versions")


def written_at(config, version):
    """Make the database as that version left it, and give its rows."""

    def with_bytes(value):
        return b64decode(value["base64"]) if value.keys() == {"base64"} else value

    lines = (VERSIONS / f"database-{version}.jsonl").read_text().splitlines()
    with closing(Database(config)) as database:
        migrate(database, version)
        with database.write() as db:
            tables = {table.name: table for table in data_tables(db)}
            for line in lines:
                name, row = json.loads(line, object_hook=with_bytes)
                db.execute(insert(tables[name]), row)
        return rows_of(database)


def assert_kept(before, workspace):
    after = rows_of(workspace)
    for table, rows in before.items():
        assert [{name: row[name] for name in rows[0]} for row in after[table]] == rows


@pytest.mark.parametrize("version", known_versions())
def test_a_database_of_each_version_opens_with_every_row(new_config, backend, version):
    config = new_config(backend, news=False)
    before = written_at(config, version)
    assert all(before.values())
    with Workspace(config) as workspace:
        assert is_current(workspace.database)
        assert_kept(before, workspace)
        assert search_hits(workspace, "appointed")
        assert workspace.documents(1, [0])[0].parse.frames
        project = find_project(workspace, "posts")
        decide(workspace, project, "reject")
        assert workspace.state(find_project(workspace, "posts")).step == 5
        assert "reviewed" in {p.origin for p in pattern_base(workspace, project.id).patterns}


def test_the_oldest_database_restores_as_a_backup(new_config):
    old = new_config("sqlite", news=False)
    before = written_at(old, known_versions()[0])
    with Workspace(new_config("postgresql", news=False)) as workspace:
        restore(workspace, old.home / "patternsmith.db")
        assert_kept(before, workspace)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_base_of_each_version_opens_and_extracts(version, monkeypatch, capsys, tmp_path):
    file = VERSIONS / f"base-{version}.json"
    old, new = json.loads(file.read_text()), json.loads(write_base(read_base(file.read_text(), "")))
    for was, now in zip(old["patterns"], new["patterns"], strict=True):
        assert was.items() <= now.items()
    texts = news.write_records(tmp_path / "news.jsonl", news.stories(1))
    assert '"start_job"' in command_runner(monkeypatch, capsys)("apply", file, texts).out


def test_a_newer_base_is_refused():
    with pytest.raises(UserError, match="Upgrade Patternsmith"):
        read_base(json.dumps({"format_version": FORMAT_VERSION + 1, "patterns": []}), "new.json")
