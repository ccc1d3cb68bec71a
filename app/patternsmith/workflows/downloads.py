"""A project's base, and what it finds in the corpus, as files."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec

from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.patterns.base import PatternBase, write_base
from patternsmith.patterns.wording import in_words
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora import find_corpus
from patternsmith.workflows.exporting import Export
from patternsmith.workflows.names import not_found
from patternsmith.workflows.spreadsheets import Rows, as_csv, as_xlsx
from patternsmith.workflows.stepping import pattern_base
from patternsmith.workflows.workspace import Workspace

_READ_AT_ONCE = 200
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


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
    if reviewed_only:
        kept = [approved for approved in base.patterns if approved.origin != "automatic"]
        base = base.model_copy(update={"patterns": kept})
    data = chosen.write(base, _readings(workspace, project, base))
    return Export(chosen.suffix, chosen.media_type, data)


def _readings(workspace: Workspace, project: ProjectRow, base: PatternBase) -> Iterator[Reading]:
    extractor = Extractor(base)
    positions = range(find_corpus(workspace, project.corpus_id).document_count)
    for start in positions[::_READ_AT_ONCE]:
        documents = workspace.documents(project.corpus_id, positions[start : start + _READ_AT_ONCE])
        yield from map(extractor.read, documents)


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
        roles = a.mapping.roles if a.mapping else {}
        yield (
            *(a.pattern.key, in_words(a.pattern, base.classes), a.use),
            a.mapping.predicate if a.mapping else "",
            "; ".join(f"{slot}: {role}" for slot, role in roles.items()),
            *(a.tier or "primary", a.origin, a.precision),
            *((a.accepted.by, a.accepted.note) if a.accepted else ("", "")),
        )


def _event_lines(_base: PatternBase, readings: Iterator[Reading]) -> bytes:
    return b"".join(
        msgspec.json.encode(e) + b"\n" for reading in readings for e in reading.events()
    )


def _event_rows(base: PatternBase, readings: Iterator[Reading]) -> Rows:
    roles = list(dict.fromkeys(role for _, role in base.roles))
    yield "doc", "predicate", *roles, "confidence", "planned", "sentence", "pattern"
    for event in (event for reading in readings for event in reading.events()):
        fillers = ("; ".join(f.text for f in event.fillers if f.role == role) for role in roles)
        planned = "yes" if event.planned else "no"
        yield (
            event.doc,
            event.predicate,
            *fillers,
            event.confidence,
            planned,
            event.sentence,
            event.pattern,
        )


def _relevance_rows(readings: Iterator[Reading]) -> Rows:
    yield "doc", "title", "relevance", "relevant"
    for reading in readings:
        document, relevant = reading.document, "yes" if reading.relevant else "no"
        yield document.id, document.title, round(reading.relevance, 3), relevant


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
        lambda base, _: as_csv(_pattern_rows(base)),
    ),
    "events-xlsx": Download(
        "Events for Excel",
        "One row for each event in the corpus, with a column for each role.",
        ".events.xlsx",
        _XLSX,
        lambda base, readings: as_xlsx(_event_rows(base, readings)),
    ),
    "events-csv": Download(
        "Events as CSV",
        "The same rows.",
        ".events.csv",
        "text/csv",
        lambda base, readings: as_csv(_event_rows(base, readings)),
    ),
    "events": Download(
        "Events as JSON Lines",
        "With each filler's offsets, confidence and reasons.",
        ".events.jsonl",
        "application/jsonl",
        _event_lines,
    ),
    "relevance-csv": Download(
        "Document relevance as CSV",
        "How relevant the base finds each document.",
        ".relevance.csv",
        "text/csv",
        lambda _, readings: as_csv(_relevance_rows(readings)),
    ),
}
