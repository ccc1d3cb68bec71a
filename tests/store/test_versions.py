"""What earlier versions wrote still opens. `versions/write.py` adds the files for a new one."""

import json

import pytest

from patternsmith.errors import UserError
from patternsmith.patterns.base import FORMAT_VERSION, read_base, write_base
from patternsmith.store.migration import is_current, known_versions
from patternsmith.workflows.exports.moving import restore
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import pattern_base
from patternsmith.workflows.workspace import Workspace
from support import news
from support.commands import command_runner
from support.released import VERSIONS, written_at
from support.reviewing import decide
from support.rows import rows_of, search_hits


def assert_kept(before, workspace):
    after = rows_of(workspace)
    # Schema 0004 renamed one column of the documents, and moved another to a table of its own.
    for document, parse in zip(
        in_order(after["documents"]), in_order(after["parses"]), strict=True
    ):
        document |= {"metadata_json": document["columns_json"], "parse": parse["data"]}
    for table, rows in before.items():
        kept = [{name: row[name] for name in rows[0]} for row in after[table]]
        assert sorted(kept, key=repr) == rows


def is_within(old, new):
    if isinstance(old, dict):
        return all(is_within(value, new[key]) for key, value in old.items())
    return old == new


def in_order(rows):
    return sorted(rows, key=lambda row: row["position"])


@pytest.mark.parametrize("version", known_versions())
def test_a_database_of_each_version_opens_with_every_row(new_config, backend, version):
    config = new_config(backend, news=False)
    before = written_at(config, version, f"database-{version}")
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
    before = written_at(old, "0001", "database-0001")
    with Workspace(new_config("postgresql", news=False)) as workspace:
        restore(workspace, old.home / "patternsmith.db")
        assert_kept(before, workspace)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_base_of_each_version_opens_and_extracts(version, monkeypatch, capsys, tmp_path):
    file = VERSIONS / f"base-{version}.json"
    rewritten = read_base(write_base(read_base(file.read_text(), "")), "")
    old, new = json.loads(file.read_text()), rewritten.model_dump(mode="json")
    for was, now in zip(old["patterns"], new["patterns"], strict=True):
        assert is_within(was, now)
    texts = news.write_records(tmp_path / "news.jsonl", news.stories(1))
    assert '"start_job"' in command_runner(monkeypatch, capsys)("apply", file, texts).out


def test_a_newer_base_is_refused():
    with pytest.raises(UserError, match="Upgrade Patternsmith"):
        read_base(json.dumps({"format_version": FORMAT_VERSION + 1, "patterns": []}), "new.json")
