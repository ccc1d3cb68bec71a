import json

import pytest

from patternsmith.patterns.base import read_base
from patternsmith.project.log import LabelsGiven
from patternsmith.workflows.projects.lifecycle import find_project, record
from support.correcting import Api
from support.pages import HTMX, saved, send, words
from support.reviewing import decide

HERE = "/projects/1"


@pytest.fixture
def api(client, state):
    return Api(client)


def judge_rows(api, is_wrong):
    while card := api.get("/check").json()["next_row"]:
        wrong = [
            {k: f[k] for k in ("role", "start", "end")}
            for f in card["event"]["fillers"]
            if is_wrong(f)
        ]
        api.post("/check/rows", event=card["event"]["id"], edits={"removed": wrong})
    return api.get("/check").json()["quality"]


def test_rows_are_judged_as_drawn_and_the_estimate_goes_stale(
    api, client, workspace, project, state
):
    api.correct("story-0")
    api.post("/check", rows=6)
    drawn = state().sample.rows
    assert "story-0" not in [row.doc for row in drawn]
    assert state().sample.row_count == api.get("/events").json()["total"] - 1
    quality = judge_rows(api, lambda filler: filler["role"] == "post")
    fillers = [filler.role for row in drawn for filler in row.fillers]
    precision = quality["precision"]
    assert (precision["right"], precision["judged"]) == (len(fillers) - 6, len(fillers))
    assert (
        precision["low"] < precision["share"] < precision["high"] and not quality["changes_since"]
    )
    assert {(r["role"], r["precision"]["share"]) for r in quality["roles"]} == {
        ("organization", 1),
        ("person", 1),
        ("post", 0),
    }
    assert "post" not in [filler["role"] for filler in api.records(drawn[0].doc)[0]["fillers"]]
    decide(workspace, project)
    later = api.get("/check").json()["quality"]
    assert later == quality | {"changes_since": 1}
    assert "out of date" in words(client.get(f"{HERE}/check"))


def test_a_row_that_was_picked_out_does_not_count_before_its_turn(api, state):
    api.post("/check", rows=3)
    first, second, _ = state().sample.rows
    api.correct(second.doc, event=second.id, act="delete")
    assert api.get("/check").json()["quality"]["precision"] is None
    assert "not the sample's next row" in api.post("/check/rows", 422, event=second.id)["detail"]
    api.post("/check/rows", event=first.id)
    assert api.get("/check").json()["quality"]["whole_rows"]["share"] == 0.5


def test_likely_documents_with_no_row_estimate_what_is_missed(api, client, workspace, state):
    labels = {"story-24": True, "story-56": True}
    record(workspace, find_project(workspace, 1), [LabelsGiven(labels=labels)], "ana")
    saved(client.post(f"{HERE}/check", data={"size": 1}, headers=HTMX))
    saved(send(client, client.get(f"{HERE}/check/next"), "/event", {"verdict": "accept"}))
    documents = state().sample.documents
    assert set(labels) <= set(documents) and not any(map(api.records, documents))
    for doc in documents:
        verdict = "accept" if doc == "story-24" else "reject"
        saved(send(client, client.get(f"{HERE}/check/next"), "/document", {"verdict": verdict}))
    assert f"About 1 of the {len(documents)} likely" in words(client.get(f"{HERE}/check/next"))


def test_the_table_obeys_a_cutoff_and_the_base_carries_it(api, client, workspace, project):
    for _ in range(3):
        decide(workspace, project)
    api.correct("story-0")

    def confidences():
        records = map(json.loads, api.exported().text.splitlines())
        return [f["confidence"] for record in records for f in record["fillers"]]

    before = confidences()
    api.post("/check", rows=30)
    judged = judge_rows(api, lambda filler: filler["confidence"] < max(before))["precision"]
    assert "does not show" in api.post("/check/cutoff", 422, precision=1)["detail"]
    api.post("/check/cutoff", precision=judged["share"] + 0.01)
    cutoff = api.get("/check").json()["cutoff"]
    assert cutoff > min(before) and min(confidences()) >= cutoff
    assert read_base(api.exported("base").text, "the base").cutoff == cutoff
    saved(send(client, client.get(f"{HERE}/check"), "/cutoff", {"percent": "0"}))
    assert api.get("/check").json()["cutoff"] is None
