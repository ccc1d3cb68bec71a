import io
import socket

import pytest

from patternsmith.web.app import create_app
from patternsmith.workflows.workspace import Workspace
from support.commands import command_runner
from support.people import PASSWORD, sign_in, visitor, with_token


@pytest.fixture
def run(monkeypatch, capsys, tmp_path, quick_hashes):
    monkeypatch.setenv("PATTERNSMITH_HOME", str(tmp_path))
    runner = command_runner(monkeypatch, capsys)

    def with_input(*arguments, typed=PASSWORD):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\r\n"))
        return runner(*arguments)

    return with_input


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "patterns.example"])
def test_another_address_is_refused_without_an_account(run, monkeypatch, host):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It listened."))
    outcome = run("serve", "--host", host)
    assert outcome.code == 1 and "patternsmith users add NAME" in outcome.err


def test_users_and_tokens_are_managed_without_a_server(run):
    assert "10 to 1,000 characters" in run("users", "add", "adam", typed="short").err
    for name in ("adam", "ana"):
        assert run("users", "add", name).code == 0
    assert run("users", "list").out == "adam\tadmin\nana\tanalyst\n"
    run("users", "role", "ana", "viewer")
    run("users", "password", "ana", typed="nine white egrets")
    token = run("tokens", "add", "ana", "nightly").out.strip()
    number, *listed, _ = run("tokens", "list").out.split("\t")
    assert listed == ["ana", "nightly"]
    with Workspace() as workspace:
        app = create_app(workspace, shared=True)
        assert sign_in(visitor(app), "ana", "nine white egrets").status_code == 303
        assert "Ended 1 sign-in" in run("users", "sign-out", "ana").err
        assert with_token(app, token).post("/projects").status_code == 403
        run("tokens", "revoke", number)
        assert with_token(app, token).get("/").status_code == 401
    assert "only admin" in run("users", "remove", "adam").err
    run("users", "remove", "ana")
    assert "No account is left" in run("users", "remove", "adam").err


def test_migrate_makes_the_first_admin_once(run, monkeypatch):
    assert run("migrate").code == 0 and run("users", "list").out == ""
    monkeypatch.setenv("PATTERNSMITH_ADMIN_PASSWORD", PASSWORD)
    assert [run("migrate").code for _ in range(2)] == [0, 0]
    assert run("users", "list").out == "admin\tadmin\n"


def test_a_bad_setting_is_named(run, monkeypatch):
    monkeypatch.setenv("PATTERNSMITH_CACHE_MB", "plenty")
    assert 'PATTERNSMITH_CACHE_MB cannot be "plenty"' in run("migrate").err
