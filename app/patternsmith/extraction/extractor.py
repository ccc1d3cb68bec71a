"""Apply a pattern base to parsed documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from patternsmith.extraction.events import Event, merge
from patternsmith.extraction.findings import Findings
from patternsmith.extraction.mentions import denied_mentions, stated_mentions
from patternsmith.extraction.relevance import RELEVANT
from patternsmith.extraction.roles import Roles
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.language.batches import batched_by_size
from patternsmith.patterns.base import ApprovedPattern, PatternBase
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame
from patternsmith.patterns.pattern import ANYTHING

CHARACTERS_AT_ONCE = 400_000


class Extractor:
    def __init__(self, base: PatternBase, *, threshold: float | None = None) -> None:
        """`threshold` is the least confidence of a filler, in place of the base's own."""
        self.base, self.threshold, self.roles = base, threshold, Roles(base)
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
        return Findings(self.base, self.roles, index, [m for m in matched if len(m[1].frames)])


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
        first, after = self.findings.index.first_frame[self.position : self.position + 2]
        return [
            (approved, frame)
            for approved, hits in self.findings.matched
            for number in hits.frames[slice(*hits.frames.searchsorted([first, after]))]
            if (frame := self.document.parse.frames[number - first])
            if approved.tier != "secondary" or self.relevant_sentences[frame.sentence]
        ]

    def events(self, *, negated: bool = False) -> list[Event]:
        threshold = self.extractor.threshold
        mentions = stated_mentions(self.findings, self.position, self.document, threshold)
        if negated and any(frame.negated for frame in self.document.parse.frames):
            denials = self.extractor.findings_in(CorpusIndex.of([self.document]), negated=True)
            mentions += denied_mentions(denials, self.relevant_sentences, self.document, threshold)
        return merge(mentions)
