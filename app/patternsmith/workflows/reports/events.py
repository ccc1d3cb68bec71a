"""The events that a project's base extracts from its corpus, a page at a time.

Only as many documents are read as it takes to fill the page, the most relevant first.
"""

import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from patternsmith.extraction.events import Event
from patternsmith.extraction.relevance import LEAST_RELEVANCE_FOR_SENTENCES
from patternsmith.project.cards import Example
from patternsmith.workflows.corpora.searching import Highlighter, search_documents
from patternsmith.workflows.reports.reading import marked_sentence, sentence_at
from patternsmith.workflows.review.snapshot import Snapshot

EVENTS_ON_A_PAGE = 25
# A filter that few events pass gets this long, and then a link to look further.
SEARCH_SECONDS = 3.0


@dataclass(frozen=True)
class EventFilter:
    words: str = ""
    predicate: str = ""
    role: str = ""
    pattern: str = ""
    least_confidence: float = 0.0

    def keeps(self, event: Event) -> bool:
        return (
            self.predicate in ("", event.predicate)
            and self.role in ("", *(filler.role for filler in event.fillers))
            and self.pattern in ("", *(filler.pattern for filler in event.fillers))
            and event.confidence >= self.least_confidence
        )


@dataclass(frozen=True)
class EventPage:
    rows: list[tuple[Event, Example]]
    end: int
    """How many of the candidate documents have been read by the end of this page."""
    candidates: int


def event_page(snapshot: Snapshot, wanted: EventFilter, start: int) -> EventPage:
    positions, words = _candidates(snapshot, wanted), Highlighter(wanted.words)
    rows: list[tuple[Event, Example]] = []
    end, deadline = start, time.monotonic() + SEARCH_SECONDS
    while end < len(positions) and len(rows) < EVENTS_ON_A_PAGE and time.monotonic() < deadline:
        found = snapshot.once(("events", positions[end]), partial(_read, snapshot, positions[end]))
        rows += [
            (event, example)
            for event, example in found
            if wanted.keeps(event)
            and words.holds_all(" ".join([event.sentence, *(f.text for f in event.fillers)]))
        ]
        end += 1
    return EventPage(rows, end, len(positions))


def _candidates(snapshot: Snapshot, wanted: EventFilter) -> list[int]:
    learner, base = snapshot.learner, snapshot.extractor.base
    possible = np.zeros(learner.index.size, bool)
    for approved, hits in learner.approved:
        if approved.mapping and wanted.pattern in ("", approved.pattern.key):
            possible[learner.index.frame_document[hits.frames]] = True
    if not wanted.pattern and any(model.from_classes for model in base.weights.fillers):
        # With room to spare: the base scores a document a little differently from the learner.
        possible |= learner.relevance >= LEAST_RELEVANCE_FOR_SENTENCES / 4
    if wanted.words.strip():
        found = search_documents(snapshot.workspace, snapshot.project.corpus_id, wanted.words)
        possible &= np.isin(np.arange(len(possible)), found)
    positions = np.flatnonzero(possible)
    ranked: list[int] = positions[np.argsort(-learner.relevance[positions], kind="stable")].tolist()
    return ranked


def _read(snapshot: Snapshot, position: int) -> list[tuple[Event, Example]]:
    [document] = snapshot.learner.corpus.read([position])
    reading = snapshot.extractor.read(document)
    return [
        (event, marked_sentence(reading, sentence_at(document, event.sentence_start), [event]))
        for event in reading.events()
    ]
