"""Cards, Pattern base and Progress count the same things, and the advice follows those counts."""

import json
import re

import pytest

from patternsmith.patterns.pattern import Mapping
from patternsmith.project.answers import Answer
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.reports.progress import events_by_decision
from patternsmith.workflows.reports.table import table_of
from patternsmith.workflows.review import stopping
from patternsmith.workflows.review.answering import answer_card
from patternsmith.workflows.review.stepping import settle
from support import news
from support.pages import link, texts, words
from support.reviewing import decide

HERE = "/projects/1"


def step_that_would_add(workspace, project):
    while not (step := settle(workspace, project.id)[1]).card.new_documents:
        decide(workspace, project, "reject")
    return step


def test_a_card_keeps_its_promise_on_every_page_where_stories_have_copies(
    client, workspace, project, tmp_path
):
    story = " ".join(news.UNSEEDED).format(firm="Ion Corp", person="Ann Lee", other="Tom Reed")
    story += "".join(f" {record['text']}" for record in news.stories(7, start=1001))
    copies = [{"id": f"copy-{n}", "text": f"{story} Update {n}."} for n in range(3)]
    import_now(workspace, "news", [news.write_records(tmp_path / "copies.jsonl", copies)])
    before = step_that_would_add(workspace, project)
    card = decide(workspace, project)
    _, after = settle(workspace, project.id)

    promise = f"{card.matches} matches in {card.documents} documents"
    base = client.get(f"{HERE}/base")
    assert promise.replace(" in ", " ") in texts(base, "//tbody/tr")[0]
    matches = client.get(link(base, "matches"))
    listed = set(texts(matches, "//a[@class='source']"))
    assert promise in words(matches) and len(listed) == card.documents and "copy-2" in listed
    assert after.covered_documents == before.covered_documents + card.new_documents
    assert f"matching {after.covered_documents} of 163" in words(client.get(f"{HERE}/review"))
    progress = words(client.get(f"{HERE}/progress"))
    assert f"match {after.covered_documents} of 163" in progress
    assert f"added {card.new_documents} documents" in progress


@pytest.mark.parametrize("first", ["accept", "reject"])
def test_the_advice_is_to_stop_once_recent_decisions_have_added_no_document(
    client, workspace, project, monkeypatch, first
):
    monkeypatch.setattr(stopping, "DECISIONS_LOOKED_AT", 2)
    step_that_would_add(workspace, project)
    decide(workspace, project, first)
    decide(workspace, project, "reject")
    assert settle(workspace, project.id)[1].stop == (first == "reject")
    decide(workspace, project, "reject")
    settle(workspace, project.id)
    for page in ("review", "progress"):
        advice = "The last 2 decisions added no document and no match. This is a good place to stop"
        assert advice in words(client.get(f"{HERE}/{page}"))


def test_the_curve_of_events_runs_from_the_seeds_rows_to_todays(workspace, project, state):
    def table():
        return table_of(workspace, settle(workspace, project.id)[0])

    counts = [len(table().events)]
    pattern = step_that_would_add(workspace, project).card.pattern
    counts *= state().step + 1
    mapping = Mapping(predicate="start_job", roles=dict.fromkeys(pattern.slots, "person"))
    answer = Answer(verdict="accept", mapping=mapping)
    answer_card(workspace, project.id, settle(workspace, project.id)[0].revision, answer, "ana")
    assert events_by_decision(table(), state()) == [*counts, len(table().events)]
    assert len(table().events) > counts[0]


def test_a_seed_has_no_precision_that_nobody_measured(client, state):
    patterns = json.loads(client.get(f"{HERE}/export").text)["patterns"]
    assert {p["origin"] for p in patterns} == {"seed"}
    assert not any("precision" in p for p in patterns)
    cells = texts(client.get(f"{HERE}/events"), "//tr[@class='cells']/td[last()]")
    assert cells and not any(re.search(r"\d", cell) for cell in cells)
