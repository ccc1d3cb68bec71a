"""Hold a ruling against its document, and work out what its typed date and place stand for."""

import re

from msgspec.structs import asdict

from patternsmith.errors import UserError
from patternsmith.patterns.documents import Document
from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.corrections.records import (
    EventRecord,
    RecordedPlace,
    RecordedTime,
    Words,
)
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.workspace import Workspace

MAX_FILLER_CHARACTERS = 500


def document_in(workspace: Workspace, project: ProjectRow, doc: str) -> Document:
    return find_document(workspace, find_corpus(workspace, project.corpus_id), doc)


def completed(workspace: Workspace, project: ProjectRow, ruled: EventsRuled) -> EventsRuled:
    document = document_in(workspace, project, ruled.events[0].doc)
    return ruled.model_copy(update={"events": [_completed(e, document) for e in ruled.events]})


def locate(document: Document, typed: str, near: int) -> Words:
    """The nearest place where the document has these words, in any case or spacing."""
    letters = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", typed)))
    loose = re.sub("['’]", "['’]", re.sub('["“”]', '["“”]', letters))
    places = re.finditer(rf"(?<!\w){loose}(?!\w)", document.text, re.IGNORECASE)
    if not (found := min(places, key=lambda place: abs(place.start() - near), default=None)):
        raise UserError(
            f"Nothing was saved: the document does not have the words “{typed[:80]}”. "
            "Select them in the text, or type them as they stand there."
        )
    return Words(start=found.start(), end=found.end())


def _completed(event: EventRecord, document: Document) -> EventRecord:
    for words in (*event.triggers, *event.fillers):
        if words.end > len(document.text) or not document.text[words.start : words.end].strip():
            raise UserError(
                f"Nothing was saved: characters {words.start} to {words.end} are no words of the "
                f"document, which has {len(document.text):,} characters."
            )
    if any(f.end - f.start > MAX_FILLER_CHARACTERS and not f.text for f in event.fillers):
        raise UserError(
            f"Nothing was saved: a filler can have at most {MAX_FILLER_CHARACTERS} characters."
        )
    changes = {
        "fillers": [
            f.model_copy(update={"text": document.text[f.start : f.end]}) for f in event.fillers
        ],
        "when": event.when and _dated(event.when, document),
        "where": event.where and _placed(event.where),
    }
    return event.model_copy(update=changes)


def _dated(when: RecordedTime, document: Document) -> RecordedTime:
    from patternsmith.language.values.circumstances import when_typed

    if when.value or when.end:
        return when
    if not (found := when_typed(when.text, document.source.published)):
        raise UserError(
            f"Nothing was saved: “{when.text}” is not a date beyond doubt. "
            "Type it like 2017-03-07, 7 March 2017, March 2017 or 2017."
        )
    return RecordedTime(**asdict(found))


def _placed(where: RecordedPlace) -> RecordedPlace:
    from patternsmith.language.values.circumstances import where_typed

    if where.country or where.end:
        return where
    if not (found := where_typed(where.text)):
        raise UserError(f"Nothing was saved: “{where.text}” names no place.")
    return RecordedPlace(**asdict(found))
