"""A project's table: its corpus's events with the analyst's corrections, and their incidents.

Every page, download and API call reads it from here, so they all count the same things.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from threading import Lock

from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.corrections.incidents import regroup
from patternsmith.extraction.corrections.overlay import Corrections
from patternsmith.extraction.extractor import Extractor
from patternsmith.extraction.incidents.fillers import party_roles_of
from patternsmith.extraction.incidents.grouping import Grouper
from patternsmith.extraction.incidents.incident import Incident, summarise
from patternsmith.memo import Memo
from patternsmith.patterns.documents import Document
from patternsmith.project.state import ProjectState
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.reports.extractions import Extraction, Found
from patternsmith.workflows.reports.kept_extractions import KEPT_IN_MEMORY, Keeper
from patternsmith.workflows.workspace import Workspace

Row = Incident[CheckedEvent]
# A document's events, and the further ones that a cut-off hides.
Rows = tuple[list[CheckedEvent], list[CheckedEvent]]

_makers = Memo(KEPT_IN_MEMORY)


@dataclass(frozen=True)
class Table:
    """It is shared between callers, so none may change it. Rows are in the corpus's order."""

    events: list[CheckedEvent]
    incidents: list[Row]
    doubtful: list[CheckedEvent]
    """The further events that a cut-off hides."""
    extraction: Extraction
    positions: dict[str, int]

    @property
    def ids(self) -> list[str]:
        return self.extraction.ids

    @property
    def relevance(self) -> list[float]:
        """By position: the analyst's label or else the base's score."""
        return self.extraction.relevance

    @cached_property
    def documents(self) -> set[str]:
        """Those that have an event."""
        return {event.doc for event in self.events}

    @cached_property
    def left_out(self) -> dict[str, int]:
        """By id, for the events that lost any, how many fillers are under the cut-off."""
        found = self.extraction.found
        own = ((event, found[event.doc]) for event in self.events if event.doc in found)
        return {e.id: len(under) for e, of in own if (under := of.left_out_of(e))}

    def event(self, event_id: str) -> CheckedEvent | None:
        return self._by_id.get(event_id)

    def incident_of(self, event_id: str) -> Row | None:
        return self._incident_by_event.get(event_id)

    @cached_property
    def _by_id(self) -> dict[str, CheckedEvent]:
        return {event.id: event for event in self.doubtful + self.events}

    @cached_property
    def _incident_by_event(self) -> dict[str, Row]:
        return {event.id: incident for incident in self.incidents for event in incident.events}


def table_of(workspace: Workspace, project: ProjectRow) -> Table:
    """The project must have taken documents in."""
    return _table(workspace, project, Keeper.of(workspace, project).get())


def table_at_hand(workspace: Workspace, project: ProjectRow) -> tuple[Table | None, bool]:
    """A table that needs no extracting, if there is one, and whether it is up to date."""
    keeper = Keeper.of(workspace, project)
    ready = keeper.ready()
    extraction = ready or keeper.earlier()
    return _table(workspace, project, extraction) if extraction else None, ready is not None


def special_table(
    workspace: Workspace, project: ProjectRow, *, reviewed_only: bool, joined: bool
) -> Table:
    """Without the automatic patterns, or with a row for each sentence. It is not kept."""
    keeper = Keeper.of(workspace, project)
    extractor = replace(keeper.extractor(), joined=joined)
    if reviewed_only:
        learner = extractor.learner.reviewed_only()
        extractor = replace(extractor, learner=learner, extractor=Extractor(learner.base()))
    return _Maker(extractor.extend(Extraction(), keeper.document_count)).table(workspace, project)


def relearned_table(workspace: Workspace, project: ProjectRow) -> Table:
    """As it will be once it has taken up what the latest corrections teach. It is not kept."""
    keeper = replace(Keeper.of(workspace, project), revision=project.revision)
    extraction = keeper.extractor().extend(Extraction(), keeper.document_count)
    return _Maker(extraction).table(workspace, project)


def found_in(workspace: Workspace, project: ProjectRow, document: Document) -> Found:
    """What the table's base finds in one document, without working out the rest."""
    keeper = Keeper.of(workspace, project)
    if extraction := keeper.ready():
        return extraction.found.get(document.id, Found())
    return keeper.extractor().found_in(document)


def _table(workspace: Workspace, project: ProjectRow, extraction: Extraction) -> Table:
    # A maker holds its extraction, so no other can have the same id.
    return _makers.get(id(extraction), lambda: _Maker(extraction)).table(workspace, project)


def corrected(corrections: Corrections, document: Document, found: Found) -> Rows:
    events = corrections.apply(document, found.events)
    if not found.doubtful:
        return events, []
    given = {event.id for event in events}
    hidden = corrections.apply(document, found.doubtful)
    return events, [event for event in hidden if not event.checked and event.id not in given]


class _Maker:
    """Lays corrections over one extraction, and redoes only what the latest of them touch."""

    def __init__(self, extraction: Extraction) -> None:
        self._extraction, self._lock = extraction, Lock()
        self._positions = {doc: position for position, doc in enumerate(extraction.ids)}
        self._latest: tuple[int, Table] | None = None
        self._names_key: Hashable = object()
        self._plain: dict[str, Rows] = {}
        self._ruled: dict[tuple[str, Hashable], Rows] = {}
        self._summaries: dict[tuple[int, ...], Row] = {}

    def table(self, workspace: Workspace, project: ProjectRow) -> Table:
        with self._lock:
            if not self._latest or self._latest[0] != project.revision:
                self._latest = project.revision, self._table(workspace, project)
            return self._latest[1]

    def _table(self, workspace: Workspace, project: ProjectRow) -> Table:
        state = state_of(workspace, project)
        corrections, found = Corrections(state), self._extraction.found
        if corrections.names_key != self._names_key:
            self._names_key, self._ruled, plain = corrections.names_key, {}, corrections.plain
            self._plain = {doc: (plain(f.events), plain(f.doubtful)) for doc, f in found.items()}
        keys = {doc: corrections.key_of(doc) for doc in corrections.documents & {*self._positions}}
        new = [self._positions[doc] for doc, key in keys.items() if (doc, key) not in self._ruled]
        for document in workspace.documents(project.corpus_id, new):
            rows = corrected(corrections, document, found.get(document.id, Found()))
            self._ruled[document.id, keys[document.id]] = rows
        self._ruled = {key: self._ruled[key] for key in keys.items()}
        by_document = self._plain | {doc: rows for (doc, _), rows in self._ruled.items()}
        in_order = [
            by_document[doc] for doc in sorted(by_document, key=self._positions.__getitem__)
        ]
        events = [event for own, _ in in_order for event in own]
        doubtful = [event for _, hidden in in_order for event in hidden]
        incidents = self._incidents(events, state, set(keys))
        return Table(events, incidents, doubtful, self._extraction, self._positions)

    def _incidents(
        self, events: list[CheckedEvent], state: ProjectState, ruled: set[str]
    ) -> list[Row]:
        places = {event.id: place for place, event in enumerate(events)}
        groups = [
            sorted(group, key=lambda event: places[event.id])
            for group in regroup(self._groups(events, state, ruled), state.incidents)
        ]
        groups.sort(key=lambda group: places[group[0].id])
        # A summary holds its events, so their ids stay theirs.
        known, parties = self._summaries, party_roles_of(state.definitions)
        self._summaries = {
            key: known.get(key) or summarise(group, parties)
            for group in groups
            if (key := tuple(map(id, group)))
        }
        return list(self._summaries.values())

    def _groups(
        self, events: list[CheckedEvent], state: ProjectState, ruled: set[str]
    ) -> list[list[CheckedEvent]]:
        """The extraction's groups, of which those near a changed event are formed again."""
        extraction = self._extraction
        before = {e.id: _facts(e) for doc in ruled for e in self._plain.get(doc, [[]])[0]}
        unchanged = {
            event.id: event
            for event in events
            if (event.doc not in ruled or before.get(event.id) == _facts(event))
            and not (state.names and any(filler.name != filler.text for filler in event.fillers))
        }
        grouper = Grouper(state.definitions, events, extraction.stories)
        changed = (event for event in events if event.id not in unchanged)
        near = {key for event in changed for key in grouper.keys(event)}
        groups = [
            [unchanged.pop(name) for name in names]
            for names, keys in zip(extraction.groups, extraction.group_keys, strict=True)
            if near.isdisjoint(keys) and all(map(unchanged.__contains__, names))
        ]
        placed = {event.id for group in groups for event in group}
        rest = [event for event in events if event.id not in placed]
        return groups + [[rest[place] for place in g.places] for g in grouper.groups(rest)]


def _facts(event: CheckedEvent) -> Hashable:
    """All that grouping goes by and that a correction can change."""
    fillers = frozenset((filler.role, filler.name, filler.name_class) for filler in event.fillers)
    return event.predicate, event.planned, event.negated, event.when, event.where, fillers
