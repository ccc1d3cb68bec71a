"""Show a document's events to be ruled on, and record the rulings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.corrections.overlay import Corrections
from patternsmith.extraction.corrections.recording import record_of
from patternsmith.extraction.corrections.things import Things
from patternsmith.extraction.events import Filler
from patternsmith.patterns.documents import Document
from patternsmith.patterns.scenario import Definitions
from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.corrections.records import EventRecord
from patternsmith.project.state import ProjectState
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.corrections.completing import completed
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.conflicts import NO_FORM, ConflictError, Seen, at_revision
from patternsmith.workflows.projects.lifecycle import record_latest, state_of
from patternsmith.workflows.projects.narration import Narrator
from patternsmith.workflows.reports.table import corrected, found_in
from patternsmith.workflows.workspace import Workspace


@dataclass(frozen=True)
class DocumentEvents:
    document: Document
    rows: list[EventRecord]
    doubtful: list[EventRecord]
    """Those that a cut-off hides."""
    deleted: list[EventRecord]
    in_table: dict[str, CheckedEvent]
    """By id, the `rows` as the table gives them."""
    left_out: dict[str, list[Filler]]
    """By id, their fillers under the cut-off."""

    @property
    def every(self) -> list[EventRecord]:
        return [*self.rows, *self.doubtful, *self.deleted]

    def get(self, event_id: str) -> EventRecord | None:
        return next((event for event in self.every if event.id == event_id), None)

    def find(self, event_id: str) -> EventRecord:
        if event := self.get(event_id):
            return event
        raise NotFoundError(
            "That event is no longer in the table: it was joined to another, or is not found now."
        )

    def joinable(self, event: EventRecord) -> list[EventRecord]:
        return [e for e in self.rows if e.predicate == event.predicate and e.id != event.id]


def document_events(
    workspace: Workspace, project: ProjectRow, document: Document
) -> DocumentEvents:
    state, found = state_of(workspace, project), found_in(workspace, project, document)
    things, ruled = Things(document), state.events
    rows, hidden = corrected(Corrections(state), document, found)
    shown = {row.id: row for row in rows}

    def with_history(record: EventRecord) -> EventRecord:
        ruling = ruled.get(record.id)
        return record.model_copy(
            update={"origins": ruling.origins, "by": ruling.by} if ruling else {}
        )

    return DocumentEvents(
        document,
        [with_history(record_of(things, row, rows)) for row in rows],
        [record_of(things, row, rows + hidden) for row in hidden],
        [event for event in ruled.values() if event.doc == document.id and event.id not in shown],
        shown,
        {row.id: found.left_out_of(row) for row in rows},
    )


def record_one(
    workspace: Workspace, project_id: int, make: Callable[[ProjectRow], Action], by: str
) -> int:
    """Record what `make` gives for the latest revision, and return the entry's number."""
    numbers = []

    def entry(project: ProjectRow) -> list[Action]:
        numbers.append(project.revision + 1)
        return [make(project)]

    record_latest(workspace, project_id, entry, by)
    return numbers[-1]


def rule(
    workspace: Workspace,
    project_id: int,
    shown: Sequence[EventRecord],
    make: Callable[[Definitions], EventsRuled],
    by: str,
    seen: Seen = NO_FORM,
) -> int:
    """Record a ruling on events as they were `shown`, whatever has been learned since.

    It takes the place of somebody's newer ruling on them only after a warning.
    """

    def ruling(project: ProjectRow) -> Action:
        opened = at_revision(project, seen.opened)
        narrator, now = Narrator(workspace, project), state_of(workspace, project)
        ruled = narrator.as_today(opened.revision, make(state_of(workspace, opened).definitions))
        today = narrator.as_today(opened.revision, list(shown))
        known = state_of(workspace, at_revision(project, seen.warned or seen.opened))
        if newer := _ruled_since(known, now, today):
            raise ConflictError(f"{newer[0].by} has {newer[0].ruling} this event", project.revision)
        overruled = [event.id for event in _ruled_since(state_of(workspace, opened), now, today)]
        ruled = ruled.model_copy(update={"replaces": [*ruled.replaces, *overruled]})
        return completed(workspace, project, ruled)

    return record_one(workspace, project_id, ruling, by)


def _ruled_since(
    then: ProjectState, now: ProjectState, shown: Sequence[EventRecord]
) -> list[EventRecord]:
    def gist(event: EventRecord | None) -> object:
        """Without the names of its predicate and roles, which a rename changes."""
        return event and (
            event.model_dump(exclude={"predicate", "fillers", "removed", "beside"}),
            [(filler.start, filler.end, filler.pattern) for filler in event.fillers],
        )

    rulings = (ruling for ruling in now.events.values() if any(map(ruling.rules_on, shown)))
    return [ruling for ruling in rulings if gist(ruling) != gist(then.events.get(ruling.id))]
