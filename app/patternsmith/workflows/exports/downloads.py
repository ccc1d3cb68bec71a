"""A project's base, and what it finds in the corpus, as files."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from patternsmith.extraction.dependency_patterns import dependency_patterns
from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.patterns.base import PatternBase, write_base
from patternsmith.patterns.wording import in_words
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.exports.event_files import EVENT_WRITERS
from patternsmith.workflows.exports.spreadsheets import Rows, as_csv
from patternsmith.workflows.names import not_found
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.stepping import learner_of, pattern_base
from patternsmith.workflows.workspace import Workspace

_READ_AT_ONCE = 200
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class Export:
    suffix: str
    """What follows the project's name in a download's."""
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Download:
    title: str
    about: str
    suffix: str
    media_type: str
    write: Callable[[PatternBase, Iterator[Reading]], bytes]


def download(
    workspace: Workspace, project: ProjectRow, format_name: str, reviewed_only: bool = False
) -> Export:
    """`reviewed_only` leaves out the patterns that were accepted automatically."""
    if format_name not in DOWNLOADS:
        raise not_found("format", format_name, DOWNLOADS)
    chosen, base = DOWNLOADS[format_name], pattern_base(workspace, project.id)
    if reviewed_only and any(approved.origin == "automatic" for approved in base.patterns):
        base = learner_of(workspace, find_project(workspace, project.id)).reviewed_only().base()
    data = chosen.write(base, _readings(workspace, project, base))
    return Export(chosen.suffix, chosen.media_type, data)


def _readings(workspace: Workspace, project: ProjectRow, base: PatternBase) -> Iterator[Reading]:
    extractor = Extractor(base)
    positions = range(find_corpus(workspace, project.corpus_id).document_count)
    for start in positions[::_READ_AT_ONCE]:
        documents = workspace.documents(project.corpus_id, positions[start : start + _READ_AT_ONCE])
        yield from extractor.read_all(documents)


def _pattern_rows(base: PatternBase) -> Rows:
    yield (
        "pattern",
        "in words",
        "use",
        "predicate",
        "roles",
        "tier",
        "origin",
        "precision",
        "by",
        "note",
    )
    for a in base.patterns:
        yield (
            *(a.pattern.key, in_words(a.pattern, base.classes), a.use),
            "; ".join(a.mapping.predicates) if a.mapping else "",
            "; ".join(f"{slot}: {role}" for slot, _, role, _ in a.assignments),
            *(a.tier or "primary", a.origin, a.precision),
            *((a.accepted.by, a.accepted.note) if a.accepted else ("", "")),
        )


def _events_as(suffix: str) -> Callable[[PatternBase, Iterator[Reading]], bytes]:
    def write(base: PatternBase, readings: Iterator[Reading]) -> bytes:
        events = (event for reading in readings for event in reading.events())
        return b"".join(EVENT_WRITERS[suffix](base, events))

    return write


def _relevance_rows(readings: Iterator[Reading]) -> Rows:
    yield "doc", "title", "relevance", "relevant"
    for reading in readings:
        document, relevant = reading.document, "yes" if reading.relevant else "no"
        yield document.id, document.source.title, round(reading.relevance, 3), relevant


DOWNLOADS = {
    "base": Download(
        "Pattern base",
        "One JSON file that extracts events from new text, anywhere.",
        ".base.json",
        "application/json",
        lambda base, _: write_base(base).encode(),
    ),
    "patterns-csv": Download(
        "Patterns as CSV",
        "One row for each approved pattern, with its roles and origin.",
        ".patterns.csv",
        "text/csv",
        lambda base, _: b"".join(as_csv(_pattern_rows(base))),
    ),
    "spacy": Download(
        "Patterns for spaCy",
        "For spaCy's DependencyMatcher, with a statement of what it cannot express.",
        ".spacy.json",
        "application/json",
        lambda base, _: json.dumps(dependency_patterns(base), indent=2).encode() + b"\n",
    ),
    "events-xlsx": Download(
        "Events for Excel",
        "One row for each event in the corpus, with a column for each role.",
        ".events.xlsx",
        _XLSX,
        _events_as("xlsx"),
    ),
    "events-csv": Download(
        "Events as CSV",
        "The same rows.",
        ".events.csv",
        "text/csv",
        _events_as("csv"),
    ),
    "events": Download(
        "Events as JSON Lines",
        "With each filler's offsets, confidence and reasons.",
        ".events.jsonl",
        "application/jsonl",
        _events_as("jsonl"),
    ),
    "relevance-csv": Download(
        "Document relevance as CSV",
        "How relevant the base finds each document.",
        ".relevance.csv",
        "text/csv",
        lambda _, readings: b"".join(as_csv(_relevance_rows(readings))),
    ),
}
