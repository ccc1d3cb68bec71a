import io
import subprocess
from functools import partial

import pytest

from patternsmith.errors import UserError
from patternsmith.intake.documents import Columns
from patternsmith.language import pool
from patternsmith.language.batches import batched_by_size
from patternsmith.store import corpora, jobs
from patternsmith.workflows.corpora.finding import find_corpus, find_document, list_corpora
from patternsmith.workflows.imports import batches, first_documents, import_job
from patternsmith.workflows.imports.importing import (
    cancel_import,
    find_import,
    import_now,
    import_report,
    imports_of,
    start_import,
    upload_files,
)
from patternsmith.workflows.jobs import claim_job, run_job
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review import catching_up
from patternsmith.workflows.review.answering import current_review
from patternsmith.workflows.review.stepping import run_step, settle
from patternsmith.workflows.workspace import Workspace
from support import news
from support.processes import PATTERNSMITH, environment, wait_for
from support.reviewing import decide, start_project


def stored_ids(workspace, name):
    corpus = find_corpus(workspace, name)
    with workspace.read() as db:
        return corpora.ids_and_fingerprints(db, corpus.id, corpus.document_count)[0]


def upload(workspace, tmp_path, records):
    data = news.write_records(tmp_path / "upload.jsonl", records).read_bytes()
    row = upload_files(workspace, "wire", [("wire.jsonl", io.BytesIO(data))])
    start_import(workspace, row.id)
    return row


def work_on_imports(workspace):
    work = import_job.run_imports
    run_job(workspace, claim_job(workspace, "import"), work)


def work_on_steps(workspace):
    while lease := claim_job(workspace, "step"):
        run_job(workspace, lease, run_step)


@pytest.fixture
def after_each_batch(monkeypatch):
    """Cuts imports into batches of eight, parsed here, and calls back as each is stored."""
    callbacks = []
    parse_batches = pool.parse_batches

    def watched(*arguments, **keywords):
        for result in parse_batches(*arguments, **keywords):
            yield result
            for callback in callbacks:
                callback()

    monkeypatch.setattr(batches, "batched_by_size", lambda i, _: batched_by_size(i, bool, 8))
    monkeypatch.setattr(pool, "_SMALL_INPUT", 1000)
    monkeypatch.setattr(import_job, "parse_batches", watched)
    return callbacks.append


def test_problems_are_reported_by_line_and_the_rest_is_kept(workspace, tmp_path):
    file = tmp_path / "mixed.jsonl"
    file.write_text(
        '{"id": "a", "text": "Rain\\u0000 fell \\ud800 here.", "desk": "x\\u0000"}\n'
        "{broken\n"
        '{"id": "b", "text": ""}\n'
        '{"id": "a", "text": "Snow fell."}\n'
    )
    row = import_now(workspace, "mixed", [file])
    assert (row.status, row.added) == ("done", 2)
    sources = [problem.source for problem in import_report(workspace, row, 0, 10)]
    assert sources == [f"mixed.jsonl, line {line}" for line in (2, 3, 4)]
    kept = find_document(workspace, find_corpus(workspace, "mixed"), "a")
    assert kept.text == "Rain\ufffd fell \ufffd here."
    again = import_now(workspace, "mixed", [file])
    assert (again.added, again.already_held) == (0, 2)


def test_files_that_give_nothing_make_no_corpus(workspace, tmp_path):
    (tmp_path / "empty.txt").write_text("")
    with pytest.raises(UserError, match=r"(?s)empty\.txt.*No documents"):
        import_now(workspace, "nothing", [tmp_path / "empty.txt"])
    assert [corpus.name for corpus in list_corpora(workspace)] == ["news"]


def test_an_upload_stays_in_the_data_folder_until_it_is_imported(workspace):
    row = upload_files(workspace, "notes", [("../../note.txt", io.BytesIO(b"Rain fell."))])
    assert claim_job(workspace, "import") is None
    assert len(list(workspace.home.glob("uploads/*/*/note.txt"))) == 1
    start_import(workspace, row.id)
    work_on_imports(workspace)
    assert stored_ids(workspace, "notes") == ["note.txt"]
    assert not list(workspace.home.glob("uploads/*"))


def test_an_import_with_the_wrong_column_fails_and_can_be_put_right(workspace):
    row = upload_files(workspace, "table", [("t.csv", io.BytesIO(b"id,body\n1,Rain fell.\n"))])
    start_import(workspace, row.id, Columns(text="story"))
    work_on_imports(workspace)
    assert "story" in find_import(workspace, row.id).error
    start_import(workspace, row.id, Columns(text="body"))
    work_on_imports(workspace)
    assert stored_ids(workspace, "table") == ["1"]


def test_cancelling_keeps_whole_batches(workspace, tmp_path, after_each_batch):
    row = upload(workspace, tmp_path, news.stories(24))
    after_each_batch(lambda: cancel_import(workspace, row.id))
    work_on_imports(workspace)
    assert find_import(workspace, row.id).status == "cancelled"
    assert len(stored_ids(workspace, "wire")) == 8


def test_a_crashed_import_resumes_with_each_problem_reported_once(
    workspace, tmp_path, after_each_batch
):
    records = news.stories(24)
    records[2]["text"] = records[20]["text"] = ""
    row = upload(workspace, tmp_path, records)
    crashes = [MemoryError("no room")] * jobs.MAX_TRIES

    def crash():
        if crashes:
            raise crashes.pop()

    after_each_batch(crash)
    for _ in range(jobs.MAX_TRIES):
        work_on_imports(workspace)
    assert find_import(workspace, row.id).error == "MemoryError: no room"
    start_import(workspace, row.id)
    work_on_imports(workspace)
    row = find_import(workspace, row.id)
    assert (row.status, row.added, row.already_held, row.problem_count) == ("done", 22, 0, 2)


def test_a_project_takes_a_running_import_in_as_it_doubles(
    workspace, tmp_path, after_each_batch, monkeypatch
):
    monkeypatch.setattr(catching_up, "FIRST_DOCUMENTS", 16)
    upload(workspace, tmp_path, news.stories(72))
    project, taken = start_project(workspace, corpus="wire"), set()

    def step_and_skip():
        work_on_steps(workspace)
        latest = find_project(workspace, project.id)
        taken.add(state_of(workspace, latest).document_count)
        step = current_review(workspace, project.id).step
        if step and step.card:
            decide(workspace, project, "skip")

    after_each_batch(step_and_skip)
    work_on_imports(workspace)
    step_and_skip()
    assert sorted(taken) == [0, 16, 32, 64, 72]


def test_a_project_starts_on_fewer_documents_when_they_are_long(
    workspace, tmp_path, after_each_batch, monkeypatch
):
    monkeypatch.setattr(catching_up, "FIRST_CHARACTERS", 1000)
    upload(workspace, tmp_path, news.stories(48))
    project = start_project(workspace, corpus="wire")
    after_each_batch(lambda: work_on_steps(workspace))
    work_on_imports(workspace)
    assert 0 < workspace.log(find_project(workspace, project.id))[1].action.count < 48


@pytest.mark.parametrize("crashes", [False, True])
def test_a_waiting_project_starts_on_its_seeds_wherever_they_stand(
    workspace, tmp_path, after_each_batch, monkeypatch, crashes
):
    for module in (catching_up, first_documents):
        monkeypatch.setattr(module, "FIRST_DOCUMENTS", 8)
    records = sorted(news.stories(48), key=lambda story: story["relevant"])
    records[1]["text"] = ""
    records[-6]["id"] = records[0]["id"]
    row, project = upload(workspace, tmp_path, records), start_project(workspace, corpus="wire")
    faults = [MemoryError()] * crashes

    def step_or_crash():
        work_on_steps(workspace)
        if faults:
            raise faults.pop()

    after_each_batch(step_or_crash)
    for _ in range(1 + crashes):
        work_on_imports(workspace)
    ids, row = stored_ids(workspace, "wire"), find_import(workspace, row.id)
    assert ids[:5] == ["story-8", "story-16", "story-32", "story-40", "story-1"]
    assert workspace.log(find_project(workspace, project.id))[1].action.count == 8
    assert current_review(workspace, project.id).step.card
    assert (len(ids), row.added, row.already_held, row.problem_count) == (47, 47, 0, 2)


def test_a_killed_import_resumes_with_nothing_lost_or_doubled(new_config, tmp_path, monkeypatch):
    # Space costs little to parse, and makes for many batches.
    records = [story | {"text": story["text"] + " " * 1500} for story in news.stories(480)]
    file = news.write_records(tmp_path / "long.jsonl", records)
    with Workspace(new_config("sqlite", news=False)) as workspace:
        command = [*PATTERNSMITH, "import", "long", file]
        with subprocess.Popen(command, env=environment(workspace.config)) as process:
            wait_for(lambda: any(corpus.document_count for corpus in list_corpora(workspace)))
            process.kill()
        assert 0 < len(stored_ids(workspace, "long")) < len(records)
        monkeypatch.setattr(jobs.time, "time", partial(lambda now: now() + 60, jobs.time.time))
        monkeypatch.setattr(pool, "_SMALL_INPUT", 1000)
        row = import_now(workspace, "long", [file])
        assert stored_ids(workspace, "long") == [record["id"] for record in records]
        assert imports_of(workspace, row.corpus_id) == [row]
        assert (row.status, row.added) == ("done", len(records))
        assert settle(workspace, start_project(workspace, corpus="long").id)[1].card
