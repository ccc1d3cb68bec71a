"""Run a project's base over its whole corpus: the costly part of its table of events."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from patternsmith.extraction.checks.cutting import cut
from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.corrections.overlay import Corrections
from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.extraction.findings import Findings
from patternsmith.extraction.incidents.grouping import Grouper
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.documents import Document
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora
from patternsmith.workflows.workspace import Workspace

if TYPE_CHECKING:
    from patternsmith.learning.learner import Learner

_READ_AT_ONCE = 50


class Found(Struct):
    """What the base finds in one document, before corrections."""

    events: list[Event] = []
    doubtful: list[Event] = []
    """The further events that it would give with no cut-off."""
    left_out: dict[int, list[Filler]] = {}
    """By the start of an event's first trigger, its fillers under the analyst's cut-off."""

    def left_out_of(self, event: CheckedEvent) -> list[Filler]:
        """Those that the analyst has neither ruled on nor put back."""
        if event.checked or not (self.left_out and event.mentions):
            return []
        held = {(filler.role, filler.start) for filler in event.fillers}
        under = self.left_out.get(_triggers(event)[0], [])
        return [filler for filler in under if (filler.role, filler.start) not in held]


class Extraction(Struct):
    """`ids`, `relevance` and `first_steps` are by position in the corpus."""

    ids: list[str] = []
    relevance: list[float] = []
    first_steps: list[int] = []
    """The decision that accepted the first pattern to cover each document, or -1."""
    found: dict[str, Found] = {}
    stories: dict[str, str] = {}
    """For the documents that have copies, the first copy."""
    columns: list[str] = []
    """The other columns that the documents with events have."""
    groups: list[list[str]] = []
    """The ids of the events of each incident."""
    group_keys: list[list[int]] = []
    """For each incident, the keys by which a corrected event could come to join it."""


@dataclass
class CorpusExtractor:
    """A learner's base, with the analyst's labels in place of its own guess at relevance."""

    workspace: Workspace
    corpus_id: int
    learner: "Learner"
    extractor: Extractor
    joined: bool = True
    pause: Callable[[], None] = lambda: None
    """Called between small pieces of the work, so that it can give way to a card."""

    def extend(self, extraction: Extraction, count: int) -> Extraction:
        """Add to the extraction until it holds the corpus's first `count` documents."""
        if not extraction.ids:
            self._add_taken(extraction)
        for documents in self._batches(range(len(extraction.ids), count), None):
            findings = self._findings(CorpusIndex.of(documents))
            extraction.ids += findings.index.ids
            extraction.relevance += findings.relevance.round(4).tolist()
            extraction.first_steps += map(self._first_step, findings.matches)
            for position, document in enumerate(documents):
                self._add(extraction, findings, position, document)
        self._group(extraction)
        return extraction

    def found_in(self, document: Document) -> Found:
        return self._found(self._findings(CorpusIndex.of([document])), 0, document)

    def _add_taken(self, extraction: Extraction) -> None:
        """The documents that the project has taken in, which its index weighs all at once."""
        index, state = self.learner.index, self.learner.state
        findings = self._findings(index)
        self.pause()
        copies = np.flatnonzero(np.bincount(index.story)[index.story] > 1)
        extraction.ids = list(index.ids)
        extraction.relevance = findings.relevance.round(4).tolist()
        extraction.first_steps = self._first_steps_of_stories()
        extraction.stories = {index.ids[copy]: index.ids[index.story[copy]] for copy in copies}
        positions = [
            position
            for position, matches in enumerate(findings.matches)
            if any(approved.states_event for approved, _ in matches)
        ]
        for documents in self._batches(positions, state.parse_version):
            for document in documents:
                self._add(extraction, findings, index.positions[document.id], document)

    def _batches(self, positions: Sequence[int], version: int | None) -> Iterator[list[Document]]:
        for start in range(0, len(positions), _READ_AT_ONCE):
            self.pause()
            with self.workspace.read() as db:
                some = positions[start : start + _READ_AT_ONCE]
                documents = corpora.read_documents(db, self.corpus_id, some, version)
            yield documents

    def _findings(self, index: CorpusIndex) -> Findings:
        findings = self.extractor.findings_in(index)
        self.pause()
        labels = np.array([self._labels.get(doc, np.nan) for doc in index.ids], float)
        for own in (findings, *findings.parts):
            own.relevance = np.where(np.isnan(labels), own.relevance, labels)
        return findings

    @cached_property
    def _labels(self) -> dict[str, bool]:
        """A label on one copy of a story holds for those that have none of their own."""
        index = self.learner.index
        of_story = self.learner.labels[index.story]
        labelled = np.flatnonzero(~np.isnan(of_story))
        return {index.ids[p]: bool(of_story[p]) for p in labelled} | self.learner.state.labels

    def _add(
        self, extraction: Extraction, findings: Findings, position: int, document: Document
    ) -> None:
        self.pause()
        found = self._found(findings, position, document)
        if found.events or found.doubtful:
            extraction.found[document.id] = found
            extraction.columns += [
                c for c in document.source.columns if c not in extraction.columns
            ]

    def _found(self, findings: Findings, position: int, document: Document) -> Found:
        if self._labels.get(document.id) is False:
            return Found()
        reading, base = Reading(self._uncut, findings, position, document), self.extractor.base
        whole = reading.events(joined=self.joined)
        found = Found(cut(whole, base.cutoff, base.required))
        for event in whole:
            if under := [f for f in event.fillers if f.confidence < (base.cutoff or 0)]:
                found.left_out[_triggers(event)[0]] = under
        given = {start for event in found.events for start in _triggers(event)}
        if any(a.states_event and frame.start not in given for a, frame in reading.matches):
            every = Reading(self._lenient, findings, position, document).events(joined=self.joined)
            found.doubtful = [event for event in every if given.isdisjoint(_triggers(event))]
        return found

    @cached_property
    def _uncut(self) -> Extractor:
        base = self.extractor.base
        return (
            Extractor(base.model_copy(update={"cutoff": None})) if base.cutoff else self.extractor
        )

    @cached_property
    def _lenient(self) -> Extractor:
        return Extractor(self.extractor.base, threshold=0)

    def _first_steps_of_stories(self) -> list[int]:
        index, never = self.learner.index, np.iinfo(int).max
        first = np.full(index.size, never)
        for approved, hits in self.learner.approved:
            if approved.tier != "secondary":
                first[hits.stories] = np.minimum(first[hits.stories], approved.step)
        steps: list[int] = np.where(first == never, -1, first)[index.story].tolist()
        return steps

    def _first_step(self, matches: list[tuple[ApprovedPattern, int]]) -> int:
        return min((a.step for a, _ in matches if a.tier != "secondary"), default=-1)

    def _group(self, extraction: Extraction) -> None:
        plain = Corrections(ProjectState()).plain
        events = [event for found in extraction.found.values() for event in plain(found.events)]
        grouper = Grouper(self.extractor.base, events, extraction.stories)
        groups = grouper.groups(events, self.pause)
        extraction.groups = [[events[place].id for place in group.places] for group in groups]
        extraction.group_keys = [sorted(group.keys) for group in groups]


def _triggers(event: Event) -> list[int]:
    return [mention.trigger.start for mention in event.mentions]
