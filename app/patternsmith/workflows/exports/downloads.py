"""A project's base, and what it finds in the corpus, as files."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from patternsmith.extraction.dependency_patterns import dependency_patterns
from patternsmith.extraction.relevance import RELEVANT
from patternsmith.patterns.base import PatternBase, write_base
from patternsmith.patterns.wording import in_words
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.exports.event_columns import Layout
from patternsmith.workflows.exports.event_files import EVENT_WRITERS
from patternsmith.workflows.exports.spreadsheets import Rows, as_csv
from patternsmith.workflows.names import not_found
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.reports.events import View
from patternsmith.workflows.reports.kept_bases import base_file_of
from patternsmith.workflows.reports.table import Row, Table, special_table, table_of
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.review.stepping import settle
from patternsmith.workflows.workspace import Workspace

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Export:
    suffix: str
    """What follows the project's name in a download's."""
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Exporter:
    workspace: Workspace
    project: ProjectRow
    view: View
    reviewed_only: bool = False
    """Leave out the patterns that were accepted automatically."""
    anonymous: bool = False
    """Leave out who accepted each pattern, with their notes and the corpus's sentences."""

    @classmethod
    def of(
        cls, workspace: Workspace, project: ProjectRow, view: View, **options: bool
    ) -> "Exporter":
        """A project that no worker has started takes its documents in first."""
        if not state_of(workspace, project).document_count:
            project, _ = settle(workspace, project.id)
        return cls(workspace, project, view, **options)

    def download(self, format_name: str) -> Export:
        if format_name not in DOWNLOADS:
            raise not_found("format", format_name, DOWNLOADS)
        chosen = DOWNLOADS[format_name]
        suffix = chosen.suffix.replace("events", self.view.rows)
        return Export(suffix, chosen.media_type, b"".join(chosen.write(self)))

    @property
    def state(self) -> ProjectState:
        return state_of(self.workspace, self.project)

    @property
    def _drops_patterns(self) -> bool:
        automatic = (approved.origin == "automatic" for approved in self.state.approved.values())
        return self.reviewed_only and any(automatic)

    def base_file(self) -> bytes:
        if self.anonymous or self._drops_patterns:
            return write_base(self.base()).encode()
        return base_file_of(snapshot_of(self.workspace, self.project))

    def base(self) -> PatternBase:
        snapshot = snapshot_of(self.workspace, self.project)
        if self._drops_patterns:
            base = snapshot.learner.reviewed_only().base()
        else:
            base = PatternBase.model_validate_json(base_file_of(snapshot))
        if not self.anonymous:
            return base
        bare = [approved.model_copy(update={"accepted": None}) for approved in base.patterns]
        return base.model_copy(update={"patterns": bare})

    def table(self) -> Table:
        joined, reviewed_only = self.view.rows != "sentences", self._drops_patterns
        if joined and not reviewed_only:
            return table_of(self.workspace, self.project)
        return special_table(
            self.workspace, self.project, reviewed_only=reviewed_only, joined=joined
        )

    def layout(self, table: Table, rows: Sequence[Row]) -> Layout:
        others: dict[str, dict[str, Any]] = {}
        if self.view.column:
            positions = list({table.positions[doc] for row in rows for doc in row.sources})
            documents = self.workspace.documents(self.project.corpus_id, positions)
            others = {document.id: document.source.columns for document in documents}
        return Layout(
            self.state.definitions,
            self.state.approved.values(),
            grouped=self.view.rows == "incidents",
            other_columns=list(dict.fromkeys(self.view.column)),
            others=others,
            incident_of=table.incident_of,
        )


@dataclass(frozen=True)
class Download:
    title: str
    about: str
    suffix: str
    media_type: str
    write: Callable[[Exporter], Iterable[bytes]]


def _pattern_rows(base: PatternBase) -> Rows:
    header = "pattern, in words, use, predicate, roles, tier, origin, mean relevance, by, note"
    yield [*header.split(", "), "kind"]
    for a in base.patterns:
        # The documents of a pattern that a person gave count as relevant unseen.
        relevance = None if a.is_given else a.precision
        predicates = a.mapping.predicates if a.mapping else []
        yield (
            *(a.pattern.key, in_words(a.pattern, base.classes), a.use),
            "; ".join(predicates),
            "; ".join(
                f"{slot}: {role} of {predicate}" if predicates[1:] else f"{slot}: {role}"
                for slot, predicate, role, _ in a.assignments
            ),
            *(a.tier or "primary", a.origin, relevance),
            *((a.accepted.by, a.accepted.note) if a.accepted else ("", "")),
            a.mapping.kind if a.mapping else "",
        )


def _events_as(suffix: str, exporter: Exporter) -> Iterable[bytes]:
    table = exporter.table()
    for name in set(exporter.view.column) - set(table.extraction.columns) if table.events else ():
        raise not_found("column", name, table.extraction.columns)
    rows = exporter.view.select(table)
    return EVENT_WRITERS[suffix](exporter.layout(table, rows), rows)


def _relevance_rows(exporter: Exporter) -> Rows:
    table = exporter.table()
    with exporter.workspace.read() as db:
        titles = corpora.titles(db, exporter.project.corpus_id)
    yield "doc", "title", "relevance", "relevant"
    for doc, title, relevance in zip(table.ids, titles, table.relevance, strict=False):
        yield doc, title, round(relevance, 3), "yes" if relevance >= RELEVANT else "no"


DOWNLOADS = {
    "base": Download(
        "Pattern base",
        "One JSON file that extracts events from new text, anywhere.",
        ".base.json",
        "application/json",
        lambda exporter: [exporter.base_file()],
    ),
    "patterns-csv": Download(
        "Patterns as CSV",
        "One row for each approved pattern, with its roles and origin.",
        ".patterns.csv",
        "text/csv",
        lambda exporter: as_csv(_pattern_rows(exporter.base())),
    ),
    "spacy": Download(
        "Patterns for spaCy",
        "For spaCy's DependencyMatcher, with a statement of what it cannot express.",
        ".spacy.json",
        "application/json",
        lambda exporter: [
            json.dumps(dependency_patterns(exporter.base()), indent=2).encode(),
            b"\n",
        ],
    ),
    "events-xlsx": Download(
        "Events for Excel",
        "One row for each event, with its roles, date, place and source.",
        ".events.xlsx",
        _XLSX,
        partial(_events_as, "xlsx"),
    ),
    "events-csv": Download(
        "Events as CSV", "The same rows.", ".events.csv", "text/csv", partial(_events_as, "csv")
    ),
    "events": Download(
        "Events as JSON Lines",
        "With every mention, and each filler's offsets, confidence and reasons.",
        ".events.jsonl",
        "application/jsonl",
        partial(_events_as, "jsonl"),
    ),
    "events-geojson": Download(
        "Events as GeoJSON",
        "The same rows as points, for a map.",
        ".events.geojson",
        "application/geo+json",
        partial(_events_as, "geojson"),
    ),
    "relevance-csv": Download(
        "Document relevance as CSV",
        "Your label for each document or, where it has none, the base's score.",
        ".relevance.csv",
        "text/csv",
        lambda exporter: as_csv(_relevance_rows(exporter)),
    ),
}
