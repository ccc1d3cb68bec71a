"""When a project's table is extracted, and what a correction redoes."""

from weakref import WeakKeyDictionary

import pytest

from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.extraction.incidents.grouping import Grouper
from patternsmith.patterns.base import read_base
from patternsmith.project.corrections import ruling
from patternsmith.project.corrections.entries import CutoffSet, NamesJoined
from patternsmith.project.corrections.records import EventEdits
from patternsmith.project.log import Undone
from patternsmith.workflows.corrections.events import document_events
from patternsmith.workflows.exports.downloads import Exporter
from patternsmith.workflows.projects.housekeeping import delete_project
from patternsmith.workflows.projects.lifecycle import find_project, give_labels, record, state_of
from patternsmith.workflows.reports import kept_extractions, preparing
from patternsmith.workflows.reports.events import View
from patternsmith.workflows.reports.extractions import CorpusExtractor
from patternsmith.workflows.reports.kept_extractions import Keeper
from patternsmith.workflows.reports.preparing import TablePreparer
from patternsmith.workflows.reports.table import table_of
from patternsmith.workflows.review import snapshot
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of
from support.arrests import start_arrests


class Desk:
    """The arrests project, always at its latest revision."""

    def __init__(self, workspace, project):
        self.workspace, self.id = workspace, project.id

    @property
    def project(self):
        return find_project(self.workspace, self.id)

    @property
    def table(self):
        return table_of(self.workspace, self.project)

    @property
    def incidents(self):
        return [list(incident.sources) for incident in self.table.incidents]

    def do(self, action):
        record(self.workspace, self.project, [action], "ana")

    def document(self, doc):
        return self.workspace.documents(self.project.corpus_id, [self.table.positions[doc]])[0]

    def shown(self, doc):
        return document_events(self.workspace, self.project, self.document(doc)).every[0]

    def confirm(self, doc, **edits):
        definitions = state_of(self.workspace, self.project).definitions
        self.do(ruling.confirming(self.shown(doc), EventEdits(**edits), definitions))


@pytest.fixture
def desk(workspace, tmp_path):
    return Desk(workspace, start_arrests(workspace, tmp_path))


def forbid_extraction(monkeypatch):
    monkeypatch.setattr(CorpusExtractor, "extend", lambda *_: pytest.fail("It extracted again."))


def test_a_correction_is_laid_over_the_table_and_regroups_only_what_is_near(desk, monkeypatch):
    assert desk.incidents == [["lopez-1", "lopez-2"], ["brandt"], ["okafor"]]
    untouched, regrouped, groups = desk.table.incidents[2], [], Grouper.groups
    forbid_extraction(monkeypatch)
    monkeypatch.setattr(Grouper, "groups", lambda s, e: regrouped.extend(e) or groups(s, e))
    desk.confirm("brandt")
    assert [e.checked for e in desk.table.events] == [None, None, "confirmed", None]
    assert regrouped == []
    desk.do(ruling.deleting(desk.shown("lopez-1")))
    assert desk.incidents == [["lopez-2"], ["brandt"], ["okafor"]]
    assert [event.doc for event in regrouped] == ["lopez-2"]
    assert desk.table.incidents[2] is untouched
    desk.do(Undone(numbers=[desk.project.revision]))
    assert desk.incidents == [["lopez-1", "lopez-2"], ["brandt"], ["okafor"]]
    desk.do(NamesJoined(name="David Brandt", others=["Susan Okafor"]))
    assert desk.incidents == [["lopez-1", "lopez-2"], ["brandt", "okafor"]]


def test_another_process_reads_the_kept_table_and_a_damaged_one_is_made_again(desk, monkeypatch):
    events, file = desk.table.events, Keeper.of(desk.workspace, desk.project).file
    kept_extractions._in_memory.clear()
    file.write_bytes(file.read_bytes()[:100])
    assert desk.table.events == events
    kept_extractions._in_memory.clear()
    forbid_extraction(monkeypatch)
    assert desk.table.events == events


def test_one_document_has_the_same_rows_before_and_after_the_table_is_made(desk):
    [document] = desk.workspace.documents(desk.project.corpus_id, [1])
    alone = list(document_events(desk.workspace, desk.project, document).in_table.values())
    assert alone == [event for event in desk.table.events if event.doc == document.id] != []


def test_rows_below_a_cut_off_are_counted_and_confirming_one_brings_it_in(desk, monkeypatch):
    strict = property(lambda snapshot: Extractor(snapshot.learner.base(), threshold=1.1))
    monkeypatch.setattr(Snapshot, "extractor", strict)
    assert (desk.table.events, len(View(doubtful=True).select(desk.table))) == ([], 4)
    desk.confirm("brandt")
    assert (desk.incidents, len(desk.table.doubtful)) == ([["brandt"]], 3)


def test_fillers_under_the_cutoff_are_counted_and_shown_until_their_row_is_checked(
    desk, monkeypatch
):
    def doubting_offences(self, **options):
        events = extract(self, **options)
        for filler in (f for event in events for f in event.fillers if f.role == "offence"):
            filler.confidence = 0.4
        return events

    extract = Reading.events
    monkeypatch.setattr(Reading, "events", doubting_offences)
    desk.do(CutoffSet(cutoff=0.5))
    assert [row.events[0].doc for row in View(cut=True).select(desk.table)] == ["lopez-1", "okafor"]
    shown = document_events(desk.workspace, desk.project, desk.document("okafor"))
    assert [[f.text for f in under] for under in shown.left_out.values()] == [["theft"]]
    assert [filler.role for filler in shown.rows[0].fillers] == ["suspect"]
    desk.confirm("okafor")
    assert sum(desk.table.left_out.values()) == 1


def test_a_changed_project_is_prepared_when_no_card_is_being_worked_out(desk, monkeypatch):
    monkeypatch.setattr(preparing, "QUIET_SECONDS", 0)
    monkeypatch.setattr(preparing, "LONGEST_PAUSE_SECONDS", 0)
    busy = []
    preparer = TablePreparer(desk.workspace, lambda: bool(busy) and busy.pop(0))
    assert not preparer.turn()
    give_labels(desk.workspace, desk.project, {"brandt": False}, "ana")
    file = Keeper.of(desk.workspace, desk.project).file
    busy += [True]
    assert not preparer.turn()
    busy += [False, True, True, True]
    assert preparer.turn() and not file.exists()
    assert preparer.turn() and not preparer.turn()
    forbid_extraction(monkeypatch)
    assert len(desk.table.events) == 3
    learned = snapshot_of(desk.workspace, desk.project).extractor.base
    monkeypatch.delattr(Snapshot, "extractor")
    monkeypatch.setattr(snapshot, "_kept", WeakKeyDictionary())
    exported = Exporter(desk.workspace, desk.project, View()).download("base")
    assert read_base(exported.data.decode(), "the export") == learned
    delete_project(desk.workspace, desk.project, "ana")
    assert list(file.parent.iterdir()) == []
