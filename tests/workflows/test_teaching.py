"""The reader as a teacher, on a real small model."""

import subprocess
import sys
from functools import partial

import pytest

from patternsmith.language.reader import load_reader
from patternsmith.learning.guided.probes import probe, stand_ins
from patternsmith.patterns.base import write_base
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.project import questions
from patternsmith.worker.lanes import Worker
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.stepping import pattern_base, settle
from patternsmith.workflows.review.teaching import teaching_of, wait_for_reader
from patternsmith.workflows.workspace import Workspace
from support.processes import wait_for
from support.readers import SMALL_READER
from support.reviewing import decide, start_project


@pytest.fixture
def installed(new_config, monkeypatch):
    monkeypatch.setattr(questions, "READER_BUDGET", 6000)
    config = new_config("sqlite")
    return lambda reader: Workspace(config.model_copy(update={"reader": reader}))


def stage(workspace, project):
    return teaching_of(workspace, find_project(workspace, project.id)).stage


def test_its_answers_teach_the_base_and_neither_replay_nor_apply_needs_it(installed, tmp_path):
    with installed(SMALL_READER) as workspace:
        project = start_project(workspace, method="guided")
        assert wait_for_reader(workspace, project.id) is None
        assert stage(workspace, project) == "done"
        card, base = settle(workspace, project.id)[1].card, pattern_base(workspace, project.id)
        readings = state_of(workspace, find_project(workspace, project.id)).readings
    tried = {(r.questions[t.question], t.trigger): t for r in readings for t in r.trials}
    assert (resign := tried["Who left the job?", "resign"]).slot == "subj" and resign.share > 0.5
    assert tried["Who left the job?", "hire"].share < 0.3
    taught = {(w.predicate, w.role): w.taught for w in base.weights.fillers}
    assert taught["start_job", "person"]["kind: C-Person"] > 0

    with installed("off") as workspace:
        assert pattern_base(workspace, project.id) == base
        assert settle(workspace, project.id)[1].card == card

    (file := tmp_path / "base.json").write_text(write_base(base), "utf-8")
    program = (
        "import sys, patternsmith;"
        "events = patternsmith.load(sys.argv[1]).extract('Ana Ruiz resigned as chairman.');"
        "print(len(events), 'onnxruntime' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", program, file], capture_output=True, text=True)
    assert ran.stdout.split() == ["1", "False"]


def test_a_probe_tells_a_synonym_from_a_word_that_is_only_related():
    ask = partial(probe, load_reader(SMALL_READER), "Who was arrested?")
    names = stand_ins(Lexicon({}).members("C-Person"))
    assert min(ask("detain", "obj", names), ask("arrest", "poss", names)) > 0.5
    assert max(ask("praise", "obj", names), ask("live", "subj", names)) < 0.3


def test_a_worker_reads_by_itself_and_the_open_card_stays(installed):
    with installed(SMALL_READER) as workspace:
        project = start_project(workspace, method="guided")
        card = settle(workspace, project.id)[1].card
        assert stage(workspace, project) == "waiting"
        with Worker(workspace):
            wait_for(lambda: stage(workspace, project) == "done")
        assert decide(workspace, project) == card


def test_review_goes_on_when_the_reader_cannot_be_had(installed, tmp_path):
    with installed(str(tmp_path)) as workspace:
        project = start_project(workspace, method="guided")
        assert "config.json" in wait_for_reader(workspace, project.id)
        assert stage(workspace, project) == "failed"
        assert decide(workspace, project).kind == "pattern"


def test_a_worker_shows_why_the_reader_s_process_could_not_load_it(installed, tmp_path):
    with installed(str(tmp_path)) as workspace:
        project = start_project(workspace, method="guided")
        settle(workspace, project.id)
        with Worker(workspace):
            wait_for(lambda: stage(workspace, project) == "failed")
        assert "config.json" in teaching_of(workspace, find_project(workspace, project.id)).message


@pytest.mark.parametrize(("reader", "wanted"), [("off", True), (SMALL_READER, False)])
def test_it_is_switched_off_for_an_installation_or_for_a_project(installed, reader, wanted):
    with installed(reader) as workspace:
        project = start_project(workspace, method="guided", reader=wanted)
        assert wait_for_reader(workspace, project.id) is None
        assert stage(workspace, project) == "off"
        assert state_of(workspace, find_project(workspace, project.id)).readings == []
