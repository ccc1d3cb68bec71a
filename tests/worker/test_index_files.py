import os
import pickle

import numpy as np
import pytest
from sqlalchemy import update

from patternsmith.index import corpus_index
from patternsmith.store import mapped_files
from patternsmith.store.tables import documents
from patternsmith.workflows import index_cache
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.housekeeping import delete_corpus, delete_project
from patternsmith.workflows.review.stepping import learner_of, settle
from patternsmith.workflows.workspace import Workspace
from support import news
from support.reviewing import decide, start_project

pytestmark = pytest.mark.parametrize("backend", ["sqlite"])


@pytest.fixture(autouse=True)
def _any_disk_will_do(monkeypatch):
    monkeypatch.setattr(mapped_files, "_SPARE_BYTES", 0)


def afresh(workspace, project):
    with Workspace(workspace.config) as reopened:
        learner = learner_of(reopened, project)
        return learner.step(), learner.base()


def files_of(workspace):
    return {f: f.stat().st_mtime_ns for f in workspace.home.glob("indexes/*/*/*")}


@pytest.mark.parametrize("method", ["guided", "exdisco", "affinity"])
def test_cards_and_bases_are_the_same_from_files(workspace, monkeypatch, method):
    project = start_project(workspace, method=method)
    decide(workspace, project)
    project, _ = settle(workspace, project.id)
    expected = afresh(workspace, project)
    monkeypatch.setattr(index_cache, "LEAST_KEPT_ON_DISK", 0)
    assert afresh(workspace, project) == expected
    written = files_of(workspace)
    assert afresh(workspace, project) == expected
    assert files_of(workspace) == written and len(written) > 1
    for file in written:
        os.truncate(file, file.stat().st_size // 2)
    assert afresh(workspace, project) == expected


def test_a_large_import_leaves_its_index_ready_until_the_corpus_goes(
    workspace, monkeypatch, tmp_path
):
    monkeypatch.setattr(index_cache, "LEAST_KEPT_ON_DISK", 0)
    monkeypatch.setattr(index_cache, "LEAST_MADE_APART", 0)
    import_now(workspace, "news", [news.write_records(tmp_path / "a.jsonl", news.stories(1, 900))])
    monkeypatch.delattr(corpus_index, "join_segments")
    project, written = start_project(workspace, method="guided"), files_of(workspace)
    assert settle(workspace, project.id)[1].card
    assert files_of(workspace) == written
    delete_project(workspace, project, "ana")
    delete_corpus(workspace, find_corpus(workspace, "news"))
    assert not files_of(workspace)


def test_other_documents_get_other_files_and_old_ones_go(workspace, monkeypatch):
    monkeypatch.setattr(index_cache, "LEAST_KEPT_ON_DISK", 0)
    corpus = find_corpus(workspace, "news")
    for name in "abc":
        with workspace.write() as db:
            db.execute(update(documents).filter_by(position=0).values(id=name))
        indexes = index_cache.IndexCache(workspace.database, workspace.config)
        assert (
            indexes.get(corpus.edition, corpus.document_count, corpus.parser).index.ids[0] == name
        )
    assert len(list(workspace.home.glob("indexes/1/*"))) == 2


def test_a_file_that_names_code_is_not_run_and_a_full_disk_is_left_alone(
    backend, tmp_path, monkeypatch
):
    class Mkdir:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    (file := tmp_path / "numbers").write_bytes(pickle.dumps([]) + pickle.dumps(Mkdir()) + bytes(8))
    monkeypatch.setattr(mapped_files, "_SPARE_BYTES", 2**70)
    before = file.read_bytes()
    assert mapped_files.kept_in(file, lambda: np.arange(3)).tolist() == [0, 1, 2]
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == before
