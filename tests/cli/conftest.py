import pytest

from support.commands import command_runner


@pytest.fixture
def run(new_config, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PATTERNSMITH_HOME", str(new_config("sqlite").home))
    monkeypatch.chdir(tmp_path)
    return command_runner(monkeypatch, capsys)
