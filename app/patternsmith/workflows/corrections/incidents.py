"""Join and split incidents, and find the ones that may be the same."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from patternsmith.errors import UserError
from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.corrections.recording import anchor_of
from patternsmith.project.corrections.entries import IncidentsRuled
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.corrections.events import record_one
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.reports.table import Table, table_of
from patternsmith.workflows.workspace import Workspace

INCIDENTS_OFFERED = 8


def rule_on_incidents(
    workspace: Workspace,
    project_id: int,
    act: Literal["join", "split"],
    event_ids: Sequence[str],
    by: str,
) -> int:
    """Join the incidents of these events, or make these events an incident of their own."""

    def ruling(project: ProjectRow) -> Action:
        table = table_of(workspace, project)
        incidents = {events[0].id: events for events in (_reports(table, e) for e in event_ids)}
        events = [event for reports in incidents.values() for event in reports]
        chosen = [event for event in events if act == "join" or event.id in event_ids]
        if len({event.predicate for event in events}) > 1:
            raise UserError("Nothing was changed: an incident holds events of one kind only.")
        if act == "join" and len(incidents) < 2:
            raise UserError("Nothing was changed: those are one incident already.")
        if act == "split" and (not chosen or (len(chosen) == len(events) and len(incidents) == 1)):
            raise UserError(
                "Tick the reports that are of another incident, and leave at least one."
            )
        return IncidentsRuled(act=act, events=list(map(anchor_of, chosen)))

    return record_one(workspace, project_id, ruling, by)


def like_incidents(
    workspace: Workspace, project: ProjectRow, event_id: str, query: str
) -> list[Sequence[CheckedEvent]]:
    """Others of its kind that hold all the query's words, those with most in common first."""
    table = table_of(workspace, project)
    own = _reports(table, event_id)
    ours, wanted = _words(own), _split(query)
    scored = []
    for incident in table.incidents:
        first, theirs = incident.events[0], _words(incident.events)
        if first.predicate == own[0].predicate and first.id != own[0].id:
            sentences = (event.sentence for event in incident.events)
            if wanted <= theirs.union(*map(_split, sentences)) if wanted else ours & theirs:
                scored.append((len(ours & theirs) / len(ours | theirs | {""}), incident.events))
    scored.sort(key=lambda pair: -pair[0])
    return [events for _, events in scored[:INCIDENTS_OFFERED]]


def _reports(table: Table, event_id: str) -> Sequence[CheckedEvent]:
    if not (incident := table.incident_of(event_id)):
        raise NotFoundError("That event is no longer in the table. Reload the page.")
    return incident.events


def _words(events: Iterable[CheckedEvent]) -> set[str]:
    words: set[str] = set()
    for event in events:
        texts = [
            *(filler.name for filler in event.fillers),
            event.where.name if event.where else "",
        ]
        words = words.union(*map(_split, texts))
    return words


def _split(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
