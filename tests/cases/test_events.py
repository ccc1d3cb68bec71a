"""Whole events on short texts. Each file of cases has a scenario, whose seeds alone make the base.

A case lists every event that may come out. The fillers in "roles" must be there, those in "may"
can be, and no others. "when", "where", "alleged", "inferred" and "values" are checked where given.
"""

import json
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

import patternsmith
from patternsmith.project.settings import Settings
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.exports.downloads import Exporter
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.lifecycle import create_project, load_scenario
from patternsmith.workflows.reports.events import View
from patternsmith.workflows.workspace import Workspace
from support.news import write_records

CASES = {
    file: [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    for file in sorted(Path(__file__).parent.glob("*.jsonl"))
}


@pytest.fixture(scope="module")
def extractor_for(new_config):
    @cache
    def exported(file):
        with Workspace(new_config("sqlite", news=False)) as workspace:
            records = [{"id": case["id"], "text": case["text"]} for case in CASES[file]]
            import_now(workspace, "cases", [write_records(workspace.home / file.name, records)])
            scenario = load_scenario(str(file.with_suffix(".toml")))
            corpus = find_corpus(workspace, "cases")
            project = create_project(workspace, "cases", corpus, scenario, Settings(), "ana")
            base = workspace.home / "base.json"
            base.write_bytes(Exporter.of(workspace, project, View()).download("base").data)
            return patternsmith.load(base)

    return exported


def plain(text):
    return " ".join(text.casefold().split()).rstrip(".")


def pairs(roles):
    return {(role, plain(text)) for role, texts in roles.items() for text in texts}


def summary(event):
    """An event in the terms of a case."""
    return {
        "predicate": event.predicate,
        "fillers": {(filler.role, plain(filler.text)) for filler in event.fillers},
        "planned": event.planned,
        "alleged": event.alleged,
        "inferred": sorted({filler.role for filler in event.fillers if filler.inferred}),
        "when": event.when and event.when.value,
        "where": event.where and event.where.name,
        "values": {f.role: [f.value.amount, f.value.currency] for f in event.fillers if f.value},
    }


def fits(found, wanted):
    needed, wanted = pairs(wanted["roles"]), {"planned": False} | wanted
    return (
        needed <= found["fillers"] <= needed | pairs(wanted.get("may", {}))
        and all(found[key] == wanted[key] for key in found.keys() & wanted.keys() - {"values"})
        and all(found["values"].get(r) == value for r, value in wanted.get("values", {}).items())
    )


@pytest.mark.parametrize(
    ("file", "case"),
    [pytest.param(file, c, id=f"{file.stem}-{c['id']}") for file in CASES for c in CASES[file]],
)
def test_a_text_gives_its_events_and_no_others(extractor_for, file, case):
    events = extractor_for(file).extract(case["text"], published=case.get("published"))
    found, wanted = list(map(summary, events)), case["events"]
    required = [event for event in wanted if event.get("required", True)]
    assert any(
        all(event in chosen for event in required) and all(map(fits, found, chosen))
        for chosen in permutations(wanted, len(found))
    ), found
