import gzip
import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from patternsmith.cli import app
from patternsmith.cli.commands import COMMANDS
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.workspace import Workspace
from support import news

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
CREATE = ("create", "posts", "--corpus", "news", "--method", "exdisco", "--scenario")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_every_command_and_flag(name):
    def section_on(name):
        return MANUAL.read_text().partition(f"## patternsmith {name}\n")[2].partition("\n## ")[0]

    section = section_on(name)
    if "column flags" in section:
        section += section_on("import").partition("| `--parser")[0]
    flags = [flag for option in get_command(app).commands[name].params for flag in option.opts]
    assert section
    assert [flag for flag in flags if flag.startswith("--") and flag not in section] == []


def test_help_loads_nothing_heavy():
    heavy = "{'spacy', 'numpy', 'sqlalchemy', 'fastapi', 'pydantic'}"
    script = f"import sys, patternsmith.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_from_files_to_a_base(run):
    more = news.write_records(Path("more.jsonl"), news.stories(16, start=news.DOCUMENTS - 8))
    assert "8 documents added, 8 already in the corpus" in run("import", "news", more).err
    assert run(*CREATE, "succession", "--equation", 4).code == 0
    assert "2 documents relevant, 14 not" in run("label", "posts", more).err
    assert run("run", "posts", "--steps", 2)[:2] == (0, "")
    origins = [p["origin"] for p in json.loads(run("export", "posts").out)["patterns"]]
    assert origins.count("automatic") == 2
    assert run("export", "posts", "-o", "base.json.gz").out == ""
    assert gzip.decompress(Path("base.json.gz").read_bytes()).decode() == run("export", "posts").out
    with Workspace() as workspace:
        assert state_of(workspace, find_project(workspace, "posts")).settings.equation == 4


def test_create_names_a_seed_that_matches_nothing(run):
    Path("mine.toml").write_text('[[seeds]]\nverb = "juggle"\n', encoding="utf-16")
    assert "matches nothing: … juggles" in run(*CREATE, "mine.toml").err


def test_dates_in_doubt_stop_a_command_with_the_flag_that_settles_them(run):
    Path("t.csv").write_text("Ref,Day,Keep,text\nstory-0,03/04/2020,yes,Snow fell.\n")
    flags = ("--id-column", "Ref", "--date-column", "Day")
    refused = run("import", "dated", "t.csv", *flags)
    assert refused.code == 1
    assert all(part in refused.err for part in ('"Day"', "03/04/2020", "--date-order dmy"))
    assert "1 document added" in run("import", "dated", "t.csv", *flags, "--date-order", "dmy").err
    run(*CREATE, "succession")
    assert "--id-column" in run("label", "posts", "t.csv").err
    assert (
        "1 document relevant"
        in run("label", "posts", "t.csv", *flags, "--label-column", "Keep").err
    )


def test_parse_writes_frames_and_makes_no_database(run, monkeypatch):
    monkeypatch.setenv("PATTERNSMITH_HOME", "unused")
    text = "🎉 Laura Clark was not appointed by Norvex Corp."
    Path("t.csv").write_text(f"key,a,b\n7,{text},Snow fell on the town all day.\n")
    outcome = run("parse", "t.csv", "--text-column", "a", "--id-column", "key")
    frames = [json.loads(line) for line in outcome.out.splitlines()]
    frame = next(frame for frame in frames if frame.get("verb") == "appoint")
    assert (frame["doc"], frame["negated"], frame["voice"]) == ("7", True, "passive")
    [person] = frame["slots"]["obj"]
    assert text[person["start"] : person["end"]] == person["text"] == "Laura Clark"
    assert not Path("unused").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("import", "news", "absent.csv"), "no file or folder at absent.csv"),
        (("import", " ", "kept.txt"), "Give the corpus a name"),
        (("import", "news", "kept.txt", "--parser", "absent"), "no parser 'absent'"),
        ((*CREATE, "sport"), "The templates are acquisitions"),
        ((*CREATE, "succession", "--equation", 6), "--equation cannot be 6"),
        (("create", "p", "--corpus", "new", "--scenario", "succession"), 'Did you mean "news"'),
        (("run", "absent"), 'no project called "absent"'),
        (("export", "absent", "-o", "kept.txt"), 'no project called "absent"'),
        (("parse", "absent.txt", "-o", "kept.txt"), "no file or folder"),
        (("parse", "kept.txt", "-o", "kept.txt"), "also an input"),
        (("parse", "kept.txt", "-o", "absent/out"), "cannot be written"),
        (("serve", "--host", "not-loopback"), "patternsmith users add"),
    ],
)
def test_a_mistake_gets_a_message_and_harms_nothing(run, arguments, message):
    Path("kept.txt").write_text("Rain fell.")
    outcome = run(*arguments)
    assert (outcome.code, outcome.out) == (1, "")
    assert message in outcome.err
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [
        ("kept.txt", "Rain fell.")
    ]


def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another with --port" in run("serve", "--port", taken.getsockname()[1]).err
