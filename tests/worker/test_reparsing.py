import subprocess
import sys

import pytest
from benchmarks.support.corpora import admitted
from fastapi.testclient import TestClient
from msgspec.structs import replace
from sqlalchemy import select

from patternsmith.errors import UserError
from patternsmith.language.rules import RULES_VERSION
from patternsmith.project.answers import Answer
from patternsmith.project.corrections.records import EventEdits
from patternsmith.project.corrections.ruling import confirming, deleting
from patternsmith.store import corpora, tables
from patternsmith.web.app import create_app
from patternsmith.worker.lanes import Worker
from patternsmith.workflows.corrections.events import document_events, rule
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.imports import reparsing
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.imports.parse_task import pack_batch
from patternsmith.workflows.imports.reparsing import reparse_now, reparsing_of
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.reports.table import table_of
from patternsmith.workflows.review.answering import (
    StaleError,
    answer_card,
    current_review,
)
from patternsmith.workflows.review.stepping import learner_of, settle
from patternsmith.workflows.review.undoing import last_action
from support import news
from support.commands import command_runner
from support.pages import HTMX, words
from support.processes import environment, wait_for
from support.released import released_archive
from support.reviewing import decide, start_project

BATCH = 40
KILLED_AFTER_TWO_BATCHES = """
import os, signal
from patternsmith.store import jobs
from patternsmith.workflows.imports.reparsing import reparse_now
from patternsmith.workflows.workspace import Workspace
jobs.LEASE_SECONDS = 1
reparse_now(Workspace(), 2, lambda job: job.done == 80 and os.kill(os.getpid(), signal.SIGKILL))
"""


@pytest.fixture
def old(workspace):
    """A project on the news as older rules parsed it: they found no frame for "hire"."""
    documents = workspace.documents(1, range(news.DOCUMENTS))
    for document in documents:
        parse = document.parse
        frames = [frame for frame in parse.frames if frame.trigger != "hire"]
        document.parse = replace(parse, frames=frames)
    with workspace.write() as db:
        corpus = corpora.ensure(db, "old", corpora.find(db, 1).parser, parse_version=1)
        for start in range(0, news.DOCUMENTS, BATCH):
            batch = documents[start : start + BATCH]
            corpora.add_batch(db, corpus.id, [admitted(d) for d in batch], pack_batch(batch))
    return settle(workspace, start_project(workspace, corpus="old").id)[0]


def hirings(workspace, project):
    """As the learner's index counts them, which its parses must agree with."""
    corpus = learner_of(workspace, project).corpus
    triggers = [f.trigger for d in corpus.read(range(corpus.index.size)) for f in d.parse.frames]
    assert corpus.index.texts(corpus.index.trigger) == triggers
    return triggers.count("hire")


def latest(workspace, project):
    return find_project(workspace, project.id)


def test_a_killed_job_carries_on_while_the_project_stays_usable(workspace, old):
    command = [sys.executable, "-c", KILLED_AFTER_TWO_BATCHES]
    assert subprocess.run(command, env=environment(workspace.config)).returncode == -9
    decide(workspace, old)
    before = settle(workspace, old.id)[0]
    assert hirings(workspace, before) == 0
    seen = []
    reparse_now(workspace, old.corpus_id, lambda job: seen.append(job.done))
    assert sorted(set(seen)) == [80, 120, 160]
    everything = range(news.DOCUMENTS)
    assert workspace.documents(old.corpus_id, everything) == workspace.documents(1, everything)
    assert hirings(workspace, latest(workspace, old)) > 0 == hirings(workspace, before)


def test_the_open_card_outlives_the_move_and_is_answered_once(workspace, old):
    card = current_review(workspace, old.id).step.card
    reparse_now(workspace, old.corpus_id)
    moved = latest(workspace, old)
    assert [entry.action.kind for entry in workspace.log(moved)[old.revision :]] == ["reparsed"]
    assert current_review(workspace, old.id).step.card == card
    assert last_action(workspace, moved) is None
    answer_card(workspace, old.id, old.revision, Answer(verdict="reject"), "ana")
    with pytest.raises(StaleError, match=r"already answered\. ana rejected"):
        answer_card(workspace, old.id, old.revision, Answer(verdict="skip"), "ben")


def test_corrections_outlive_a_new_parse_and_new_documents(workspace, old, tmp_path):
    def rows():
        table = table_of(workspace, settle(workspace, old.id)[0])
        own = (event for event in table.events if event.doc in ("story-0", "story-16"))
        return [(event.checked, [filler.role for filler in event.fillers]) for event in own]

    first, second = (
        document_events(workspace, old, d).rows[0] for d in workspace.documents(2, [0, 16])
    )
    edits = EventEdits(removed=first.fillers[-1:])
    rule(workspace, old.id, [first], lambda scenario: confirming(first, edits, scenario), "ana")
    rule(workspace, old.id, [second], lambda _: deleting(second), "ana")
    reparse_now(workspace, old.corpus_id)
    more = news.write_records(tmp_path / "more.jsonl", news.stories(8, start=news.DOCUMENTS))
    import_now(workspace, "old", [more])
    decide(workspace, old, "reject")
    assert rows() == [("corrected", ["organization", "person"])] and hirings(
        workspace, latest(workspace, old)
    )


def test_documents_that_come_in_meanwhile_are_parsed_too(workspace, old, tmp_path):
    more = news.write_records(tmp_path / "more.jsonl", news.stories(8, start=news.DOCUMENTS))
    reparse_now(
        workspace,
        old.corpus_id,
        lambda job: job.done == 40 and import_now(workspace, "old", [more]),
    )
    decide(workspace, old)
    project = settle(workspace, old.id)[0]
    assert workspace.state(project).document_count == news.DOCUMENTS + 8
    assert hirings(workspace, project)


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_worker_parses_a_restored_archive_again_unasked(workspace):
    project = restore_archive(workspace, released_archive(), "posts.zip")
    assert reparsing_of(workspace, project.corpus_id).done == 0
    with Worker(workspace):
        wait_for(lambda: workspace.state(latest(workspace, project)).parse_version == RULES_VERSION)
        assert wait_for(lambda: current_review(workspace, project.id).step).card


@pytest.mark.parametrize("backend", ["sqlite"])
def test_pages_show_progress_and_failure_and_the_command_ends_it(
    workspace, old, monkeypatch, capsys
):
    def fail_halfway(job):
        if job.done == 80:
            raise UserError("The parser is gone.")

    with pytest.raises(UserError, match="parser is gone"):
        reparse_now(workspace, old.corpus_id, fail_halfway)
    pages = ("/corpora/2", "/projects/1/review", "/projects/1/history")
    with TestClient(create_app(workspace), base_url="http://127.0.0.1:8000") as client:
        assert all("The parser is gone. Try again" in words(client.get(page)) for page in pages)
        client.post("/corpora/2/reparsing", headers=HTMX)
        assert all("80 of 160 documents" in words(client.get(page)) for page in pages)
        monkeypatch.setenv("PATTERNSMITH_HOME", str(workspace.home))
        assert '"old" is parsed with' in command_runner(monkeypatch, capsys)("reparse").err
        assert not any("Parsing again" in words(client.get(page)) for page in pages)
        assert "Moved to the documents’ new parses" in words(client.get(pages[-1]))


def test_the_next_job_drops_the_parses_that_no_project_reads(workspace, old, monkeypatch):
    reparse_now(workspace, old.corpus_id)
    monkeypatch.setattr(reparsing, "RULES_VERSION", RULES_VERSION + 1)
    reparse_now(workspace, old.corpus_id)
    with workspace.read() as db:
        for table in (tables.parses, tables.segments):
            held = db.scalars(select(table.c.parse_version).filter_by(corpus_id=old.corpus_id))
            assert set(held) == {RULES_VERSION, RULES_VERSION + 1}
