import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, update

from patternsmith.index.segment import is_current
from patternsmith.language import parsing
from patternsmith.memo import Memo
from patternsmith.store import parses
from patternsmith.store.tables import segments
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.index_cache import MEMORY_FOR_EACH_STORED_BYTE, IndexCache
from patternsmith.workflows.projects.housekeeping import copy_corpus
from patternsmith.workflows.review.stepping import learner_of, settle
from patternsmith.workflows.workspace import Workspace


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(("room", "builds"), [(2.5, "abcb"), (0, "abacab")])
def test_the_least_recently_used_go_when_memory_is_short(workspace, room, builds):
    news = find_corpus(workspace, "news")
    with workspace.read() as db:
        stored = parses.segment_bytes(db, news.edition, news.document_count)
    megabytes = room * stored * MEMORY_FOR_EACH_STORED_BYTE / 2**20
    config = workspace.config.model_copy(update={"cache_mb": megabytes})
    cache = IndexCache(workspace.database, config)
    rows, built = {name: copy_corpus(workspace, news, name) for name in "abc"}, {}
    for name in "abacabb":
        built[cache.get(rows[name].edition, news.document_count, news.parser)] = name
    assert "".join(built.values()) == builds


def test_slow_work_holds_up_no_other_and_is_done_once():
    memo, may_finish, runs = Memo(2), threading.Event(), []

    def slow():
        runs.append(1)
        return may_finish.wait(60)

    with ThreadPoolExecutor(2) as threads:
        waiting = [threads.submit(memo.get, "slow", slow) for _ in range(2)]
        assert memo.get("quick", lambda: 7) == 7
        may_finish.set()
    assert [each.result() for each in waiting] == [True, True] and runs == [1]


def test_a_segment_of_another_layout_is_made_again_with_no_parser(workspace, project, monkeypatch):
    project, step = settle(workspace, project.id)
    with workspace.write() as db:
        db.execute(update(segments).values(data=b"another layout"))
    monkeypatch.delattr(parsing, "load_pipeline")
    with Workspace(workspace.config) as reopened:
        assert learner_of(reopened, project).step() == step
    with workspace.read() as db:
        assert all(map(is_current, db.scalars(select(segments.c.data))))
