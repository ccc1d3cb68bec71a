"""Draw a sample, and work out what the analyst's rulings on it say of the whole table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeVar

from patternsmith.extraction.checks.cutting import surviving
from patternsmith.extraction.checks.intervals import Estimate, estimate
from patternsmith.index.arrays import random_for
from patternsmith.project.corrections.entries import SampleDrawn
from patternsmith.project.corrections.records import EventRecord
from patternsmith.project.state import ProjectState

SAMPLE_ROWS = 30
SAMPLE_DOCUMENTS = 15
# Among many cut-offs, one suits a sample by luck. So it must reach its target even with this many
# more wrong fillers, which also rules out those that leave only a handful.
WRONG_TO_SPARE = 2

Item = TypeVar("Item")


def draw(items: Sequence[Item], count: int, seed: int, name: str) -> list[Item]:
    """In random order, so that any number of them from the start is a fair sample too."""
    return [items[place] for place in random_for(seed, name).permutation(len(items))[:count]]


class Verdict(NamedTuple):
    """On one filler, as it was drawn."""

    role: str
    confidence: float
    right: bool


@dataclass(frozen=True)
class SampleCheck:
    """Only the answers up to the first gap count: rows that were picked out are no fair sample."""

    sample: SampleDrawn
    state: ProjectState

    @cached_property
    def judged_rows(self) -> list[tuple[str, list[Verdict]]]:
        """For each, its predicate and the verdicts on its fillers."""
        by_doc, judged = defaultdict(list), []
        for ruling in self.state.events.values():
            by_doc[ruling.doc].append(ruling)
        for row in self.sample.rows:
            if not (rulings := [ruling for ruling in by_doc[row.doc] if ruling.rules_on(row)]):
                break
            kept = {f.place for ruling in rulings if ruling.stands for f in ruling.fillers}
            verdicts = [Verdict(f.role, f.confidence, f.place in kept) for f in row.fillers]
            judged.append((row.predicate, verdicts))
        return judged

    @cached_property
    def judged_documents(self) -> list[bool]:
        """For each, whether it reports an event. One that the analyst added there says so too."""
        added = {event.doc: True for event in self.state.events.values() if event.stands}
        answers = self.state.missed | added
        return [answers[doc] for doc in takewhile(answers.__contains__, self.sample.documents)]

    @property
    def next_row(self) -> EventRecord | None:
        return next(iter(self.sample.rows[len(self.judged_rows) :]), None)

    @property
    def next_document(self) -> str | None:
        return next(iter(self.sample.documents[len(self.judged_documents) :]), None)

    def precision(
        self, role: tuple[str, str] | None = None, cutoff: float = 0.0
    ) -> Estimate | None:
        """The share of fillers that are right: of all, or of one predicate's role."""
        rows = []
        for predicate, verdicts in self.judged_rows:
            if cutoff:
                verdicts = surviving(verdicts, cutoff, self.state.required.get(predicate, ()))
            rights = [v.right for v in verdicts if role in (None, (predicate, v.role))]
            rows.append((sum(rights), len(rights)))
        return estimate(rows, self._drawn_share)

    @property
    def whole_rows(self) -> Estimate | None:
        """The share of rows with no wrong filler."""
        rows = [(all(v.right for v in verdicts), 1) for _, verdicts in self.judged_rows]
        return estimate(rows, self._drawn_share)

    @property
    def missed(self) -> Estimate | None:
        """The share of the likely documents without a row that do report an event."""
        answers = self.judged_documents
        drawn_share = len(answers) / max(self.sample.document_count, 1)
        return estimate([(missed, 1) for missed in answers], drawn_share)

    def cutoff_for(self, target: float) -> float | None:
        """The lowest that brings the sample to this precision: 0 if it is there already."""
        if (whole := self.precision()) and whole.share >= target:
            return 0.0
        levels = sorted({v.confidence for _, verdicts in self.judged_rows for v in verdicts})
        for cutoff in levels[1:]:
            left = self.precision(cutoff=cutoff)
            if left and left.right / (left.judged + WRONG_TO_SPARE) >= target:
                return cutoff
        return None

    @property
    def _drawn_share(self) -> float:
        return len(self.judged_rows) / max(self.sample.row_count, 1)
