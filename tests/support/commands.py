"""Run a command in this process, through the real entry point."""

from typing import NamedTuple

import pytest

from patternsmith.cli import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def command_runner(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["patternsmith", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Outcome(ending.value.code, *capsys.readouterr())

    return run
