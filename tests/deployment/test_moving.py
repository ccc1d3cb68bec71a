import stat

import pytest

from patternsmith.workflows.accounts.signing_in import holder_of
from patternsmith.workflows.accounts.users import add_account, add_token
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import pattern_base, settle
from patternsmith.workflows.workspace import Workspace
from support.commands import command_runner
from support.people import PASSWORD
from support.reviewing import decide, start_project
from support.rows import rows_of, search_hits


@pytest.fixture
def run_on(monkeypatch, capsys):
    def run(config, *arguments):
        monkeypatch.setenv("PATTERNSMITH_HOME", str(config.home))
        monkeypatch.setenv("PATTERNSMITH_DATABASE_URL", config.database_url or "")
        return command_runner(monkeypatch, capsys)(*arguments)

    return run


@pytest.fixture
def token(workspace, project, quick_hashes):
    for verdict in ("accept", "reject"):
        decide(workspace, project, verdict)
    return add_token(workspace, add_account(workspace, "ana", "admin", PASSWORD), "script")


def assert_carries_on(config, original, token):
    with Workspace(config) as copy:
        assert rows_of(copy) == rows_of(original)
        assert search_hits(copy, "resigned") == search_hits(original, "resigned") > 0
        assert holder_of(copy, "token", token).name == "ana"
        assert settle(copy, 1)[1] == settle(original, 1)[1]
        assert pattern_base(copy, 1) == pattern_base(original, 1)
        decide(copy, find_project(copy, 1))
        assert start_project(copy, "another").id == 2


@pytest.mark.parametrize("backend", ["sqlite"])
def test_one_command_moves_an_installation_to_postgresql(workspace, token, new_config, run_on):
    target = new_config("postgresql", news=False)
    outcome = run_on(workspace.config, "copy-database", target.database_url)
    assert "160 documents, 1 project, 4 log entries and 1 account" in outcome.err
    again = run_on(workspace.config, "copy-database", target.database_url)
    assert again.code == 1 and "already holds data" in again.err and "tester:***@" in again.err
    assert_carries_on(target, workspace, token)


def test_a_backup_restores_everything(workspace, token, new_config, backend, run_on, tmp_path):
    file, target = tmp_path / "monday?.backup", new_config(backend, news=False)
    assert run_on(workspace.config, "backup", file).code == 0
    assert list(tmp_path.iterdir()) == [file] and stat.S_IMODE(file.stat().st_mode) == 0o600
    saved = file.read_bytes()
    assert "exists already" in run_on(workspace.config, "backup", file).err
    assert "already holds data" in run_on(workspace.config, "restore", file).err
    assert run_on(target, "restore", file).code == 0
    assert file.read_bytes() == saved
    assert_carries_on(target, workspace, token)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_damaged_backup_is_refused(workspace, new_config, run_on, tmp_path):
    file, target = tmp_path / "backup", new_config("sqlite", news=False)
    run_on(workspace.config, "backup", file)
    whole = file.read_bytes()
    for damaged in (whole[: len(whole) // 2], b"", b"some notes"):
        file.write_bytes(damaged)
        assert "is damaged, or is not a backup" in run_on(target, "restore", file).err


def test_a_database_is_not_copied_onto_itself(new_config, run_on):
    config = new_config("postgresql", news=False)
    assert "is the database in use" in run_on(config, "copy-database", config.database_url).err
