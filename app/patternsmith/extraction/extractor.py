"""Apply a pattern base to parsed documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from patternsmith.extraction.assembly import Assembler
from patternsmith.extraction.checks.cutting import cut
from patternsmith.extraction.events import Event
from patternsmith.extraction.findings import Findings
from patternsmith.extraction.joining import Occurrence, join
from patternsmith.extraction.mentions import Match, Nominee, find_mentions
from patternsmith.extraction.pooling import pooled, with_own_dates, without_twins
from patternsmith.extraction.relevance import RELEVANT
from patternsmith.extraction.roles import Roles
from patternsmith.extraction.sameness import Comparer
from patternsmith.extraction.talk import is_only_talk
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.language.batches import batched_by_size
from patternsmith.language.values.circumstances import Circumstances
from patternsmith.patterns.base import ApprovedPattern, PatternBase
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame
from patternsmith.patterns.pattern import ANYTHING

CHARACTERS_AT_ONCE = 400_000
# A row needs this much confidence, summed over its roles. A lone weak filler is mostly wrong.
LEAST_STRENGTH = 0.35


class Extractor:
    def __init__(self, base: PatternBase, *, threshold: float | None = None) -> None:
        """`threshold` is the least confidence of a filler, in place of the base's own."""
        self.base, self.threshold, self.roles = base, threshold, Roles(base, base.patterns)
        self._parts = [Extractor(part) for part in base.parts()]
        self._by_trigger: dict[str, list[int]] = defaultdict(list)
        for number, approved in enumerate(base.patterns):
            for word in self.roles.lexicon.members(approved.pattern.trigger).words:
                self._by_trigger[word].append(number)

    def read(self, document: Document) -> "Reading":
        return next(self.read_all([document]))

    def read_all(self, documents: Iterable[Document]) -> Iterator["Reading"]:
        """Many times quicker for each document than `read`."""
        for batch in batched_by_size(documents, lambda d: len(d.text), CHARACTERS_AT_ONCE):
            findings = self.findings_in(CorpusIndex.of(batch))
            yield from (Reading(self, findings, *numbered) for numbered in enumerate(batch))

    def findings_in(self, index: CorpusIndex, *, negated: bool = False) -> Findings:
        triggers = [ANYTHING, *index.texts(index.frame_counts.nonzero()[0])]
        numbers = sorted({number for word in triggers for number in self._by_trigger.get(word, ())})
        patterns = (self.base.patterns[number] for number in numbers)
        matched = [(a, index.match(a.pattern, self.roles.lexicon, negated)) for a in patterns]
        parts = [part.findings_in(index, negated=negated) for part in self._parts]
        return Findings(
            self.base, self.roles, index, [m for m in matched if len(m[1].frames)], parts
        )


@dataclass(frozen=True)
class Reading:
    """What a base makes of one document, which stands at `position` in the findings' index."""

    extractor: Extractor
    findings: Findings
    position: int
    document: Document

    @property
    def relevance(self) -> float:
        return float(self.findings.relevance[self.position])

    @property
    def relevant(self) -> bool:
        return self.relevance >= RELEVANT

    @cached_property
    def relevant_sentences(self) -> list[bool]:
        first, after = self.findings.index.first_sentence[self.position : self.position + 2]
        return [bool(relevant) for relevant in self.findings.region[first:after]]

    @cached_property
    def matches(self) -> list[tuple[ApprovedPattern, Frame]]:
        """The matches that count: not negated and, if secondary, in a relevant sentence."""
        first, frames = self.findings.index.first_frame[self.position], self.document.parse.frames
        return [
            (approved, frames[n - first]) for approved, n in self.findings.matches[self.position]
        ]

    def events(self, *, negated: bool = False, joined: bool = True) -> list[Event]:
        """In order of the text. Unless `joined`, no event reaches beyond one sentence."""
        events = self._events(joined)
        if negated and any(frame.negated for frame in self.document.parse.frames):
            denials = self.extractor.findings_in(CorpusIndex.of([self.document]), negated=True)
            events += replace(self, findings=denials, position=0)._events(joined)
        return sorted(events, key=lambda event: event.mentions[0].trigger.start)

    def _events(self, joined: bool) -> list[Event]:
        parts = (replace(self, findings=part)._events(joined) for part in self.findings.parts)
        events = pooled(parts) if self.findings.parts else self._own_events(joined)
        base = self.findings.base
        return (
            cut(events, base.cutoff, base.required) if self.extractor.threshold is None else events
        )

    def _own_events(self, joined: bool) -> list[Event]:
        findings, document = self.findings, self.document
        if not any(approved.states_event for approved, _ in findings.matches[self.position]):
            return []
        matches, loose = find_mentions(findings, self.position, document, self.extractor.threshold)
        # Each predicate is joined by itself, over the whole document or within each sentence.
        groups: dict[tuple[int, int], tuple[list[Match], list[Nominee]]] = defaultdict(
            lambda: ([], [])
        )
        for match in matches:
            groups[match.predicate, 0 if joined else match.frame.sentence][0].append(match)
        for nominee in loose:
            predicate = int(findings.roles.predicate[nominee.role])
            groups[predicate, 0 if joined else nominee.phrase.sentence][1].append(nominee)
        parts = findings, document, Circumstances(document)
        comparer, assembler, keep = (
            Comparer(*parts),
            Assembler(*parts),
            self.extractor.threshold is not None,
        )
        occurrences = (
            o for group in groups.values() for o in join(*group, comparer, keep_doubtful=keep)
        )
        events = [
            event
            for occurrence in occurrences
            if (event := assembler.event(occurrence))
            and (keep or not self._is_doubtful(event, occurrence, comparer))
        ]
        return without_twins(with_own_dates(events)) if joined else events

    def _is_doubtful(self, event: Event, occurrence: Occurrence, comparer: Comparer) -> bool:
        is_weighed = all(self.findings.models[nominee.role] for nominee in occurrence.kept)
        is_weak = is_weighed and occurrence.strength < LEAST_STRENGTH
        return is_weak or is_only_talk(event, occurrence, comparer)
