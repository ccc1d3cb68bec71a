"""A project's view of its documents: ranked by relevance, and read with their events marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from patternsmith.errors import UserError
from patternsmith.extraction.corrections.cards import marked
from patternsmith.extraction.corrections.things import sentence_at as sentence_at
from patternsmith.extraction.events import Event
from patternsmith.extraction.extractor import Reading
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.intake.text import storable
from patternsmith.patterns.documents import Document, Source
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Pattern
from patternsmith.project.cards import Example
from patternsmith.project.corrections.records import Stretch
from patternsmith.store import steps
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.corpora.searching import Highlighter, Search, search_documents
from patternsmith.workflows.review.snapshot import Snapshot
from patternsmith.workflows.workspace import Workspace

Order = Literal["relevance", "match", "doubt"]
MAX_PASTED_CHARACTERS = 50_000


@dataclass(frozen=True)
class RankedDocument:
    document: Document
    excerpt: Example
    relevance: float | None
    """None for a document that the project has not taken in yet."""
    patterns: list[Pattern]


@dataclass(frozen=True)
class Sentence:
    number: int
    example: Example
    """Its marks name roles where a card's name slots."""
    before: str
    after: str
    """The text around it that belongs to no sentence."""
    relevant: bool


def rank_documents(
    snapshot: Snapshot, search: Search, order: Order, start: int, end: int
) -> tuple[list[RankedDocument], int]:
    """One page, and how many there are in all. It reads the stored relevance."""
    workspace, project = snapshot.workspace, snapshot.project
    with workspace.read() as db:
        known = steps.relevance(db, project.id)
    corpus = find_corpus(workspace, project.corpus_id)
    positions = np.array(search_documents(workspace, corpus, search), int)
    relevance = np.append(known, np.nan)[positions.clip(max=len(known))]
    keys = {"relevance": -relevance, "match": positions * 0, "doubt": np.abs(relevance - 0.5)}
    shown = np.argsort(keys[order], kind="stable")[start:end]
    documents = workspace.documents(project.corpus_id, positions[shown].tolist())
    index, lexicon, words = (
        CorpusIndex.of(documents),
        Lexicon(snapshot.state.classes),
        Highlighter(search.q),
    )
    patterns = [approved.pattern for approved in snapshot.state.approved.values()]
    matched = {pattern: index.match(pattern, lexicon).stories for pattern in patterns}
    return [
        RankedDocument(
            document,
            words.best_sentence(document),
            None if np.isnan(score) else float(score),
            [pattern for pattern in patterns if place in matched[pattern]],
        )
        for place, (document, score) in enumerate(zip(documents, relevance[shown], strict=True))
    ], len(positions)


def parse_pasted(workspace: Workspace, corpus_id: int, text: str) -> Document:
    from patternsmith.language.parsing import parse_texts

    if not text.strip():
        raise UserError("Type or paste some text first.")
    if len(text) > MAX_PASTED_CHARACTERS:
        raise UserError(
            f"That is {len(text):,} characters, and the limit here is {MAX_PASTED_CHARACTERS:,}. "
            "For more, download the base and use the apply command."
        )
    text = storable(text)
    [parse] = parse_texts([text], find_corpus(workspace, corpus_id).parser)
    return Document("text", text, parse=parse)


def read_pasted(snapshot: Snapshot, text: str, source: Source | None = None) -> Reading:
    if not snapshot.state.document_count:
        raise UserError("The project has no documents yet, so it has no base to try.")
    document = parse_pasted(snapshot.workspace, snapshot.project.corpus_id, text)
    document.source = source or document.source
    return snapshot.extractor.read(document)


def marked_sentences(
    reading: Reading, events: Sequence[Event], start: int, end: int
) -> list[Sentence]:
    document, spans = reading.document, reading.document.parse.sentences
    starts = [first for first, _ in spans[1:]] + [len(document.text)]
    return [
        Sentence(
            number,
            marked_sentence(reading, number, events),
            document.text[: first if number == 0 else 0],
            document.text[after : starts[number]],
            reading.relevant_sentences[number],
        )
        for number, (first, after) in enumerate(spans[start:end], start)
    ]


def marked_sentence(reading: Reading, number: int, events: Sequence[Event]) -> Example:
    """With the events' fillers, and with the trigger of every match."""
    triggers: list[Stretch] = [mention.trigger for event in events for mention in event.mentions]
    triggers += [frame for _, frame in reading.matches]
    fillers = [filler for event in events for filler in event.fillers]
    return marked(reading.document, triggers, fillers, *reading.document.parse.sentences[number])
