"""How often the sample check's 90% intervals hold the truth, with a key as the analyst.

Each corpus's table is made by a base that was learned as in quality.py. Samples are drawn from it
again and again, and go through the product's own cards, rulings and estimates. The truth is what
the key says of the whole table. Fails when an interval holds it in under 85% of the draws.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from quality_parts.plan import ACQUISITIONS, MUC, SHOOTINGS
from quality_parts.runs import Bench, learned_base
from support.parses import parsed_corpus

from patternsmith.evaluation.key import Key, read_key
from patternsmith.extraction.checks.cutting import surviving
from patternsmith.extraction.checks.samples import SAMPLE_DOCUMENTS, SAMPLE_ROWS, SampleCheck, draw
from patternsmith.extraction.corrections.overlay import Corrections
from patternsmith.extraction.corrections.recording import record_of
from patternsmith.extraction.corrections.things import Things
from patternsmith.extraction.extractor import Extractor
from patternsmith.patterns.base import PatternBase, read_base
from patternsmith.patterns.documents import Document
from patternsmith.project.corrections.entries import EventsRuled, SampleDrawn
from patternsmith.project.corrections.folding import fold_ruling
from patternsmith.project.corrections.records import EventEdits, EventRecord
from patternsmith.project.corrections.ruling import confirming, deleting
from patternsmith.project.state import ProjectState

RUNS = (MUC, ACQUISITIONS, SHOOTINGS)
LEAST_COVERAGE = 0.85
TARGET = 0.8
CUTOFF_DRAWS = 100


@dataclass
class KeyedTable:
    base: PatternBase
    key: Key
    rows: list[EventRecord]
    empty_documents: list[str]
    """Those that seem relevant and have no row."""

    def precision(self, role: tuple[str, str] | None = None, cutoff: float = 0) -> float:
        return mean(
            self.key.has_role(row.doc, filler.role, filler.text)
            for row in self.rows
            for filler in surviving(row.fillers, cutoff, self.base.required.get(row.predicate, ()))
            if role in (None, (row.predicate, filler.role))
        )

    def reports_event(self, doc: str) -> bool:
        return doc in self.key.documents and any(self.key.documents[doc].roles.values())

    def ruling_on(self, row: EventRecord) -> EventsRuled:
        wrong = [f for f in row.fillers if not self.key.has_role(row.doc, f.role, f.text)]
        if wrong == row.fillers:
            return deleting(row)
        return confirming(row, EventEdits(removed=wrong), self.base)

    def check(self, seed: int, size: int) -> SampleCheck:
        sample = SampleDrawn(
            rows=draw(self.rows, size, seed, "rows"),
            row_count=len(self.rows),
            documents=draw(self.empty_documents, SAMPLE_DOCUMENTS, seed, "documents"),
            document_count=len(self.empty_documents),
        )
        missed = {doc: self.reports_event(doc) for doc in sample.documents}
        state = ProjectState(required=self.base.required, missed=missed)
        for row in sample.rows:
            fold_ruling(state, self.ruling_on(row), "key")
        return SampleCheck(sample, state)


def table_of(base: PatternBase, documents: list[Document], key: Key) -> KeyedTable:
    table, corrections = KeyedTable(base, key, [], []), Corrections(ProjectState())
    for reading in Extractor(base).read_all(documents):
        events, things = corrections.plain(reading.events()), Things(reading.document)
        table.rows += [record_of(things, event, events) for event in events]
        if reading.relevant and not events:
            table.empty_documents.append(reading.document.id)
    return table


def report(name: str, table: KeyedTable, draws: int, size: int) -> float:
    """Print a line for each estimate, and give the lowest coverage among them."""
    checks = [table.check(seed, size) for seed in range(draws)]
    roles = sorted({(row.predicate, f.role) for row in table.rows for f in row.fillers})
    estimates = {"All fillers": (table.precision(), [check.precision() for check in checks])}
    for role in roles:
        estimates[role[1]] = table.precision(role), [check.precision(role) for check in checks]
    whole = mean(table.ruling_on(row).act == "confirm" for row in table.rows)
    estimates["Whole rows"] = whole, [check.whole_rows for check in checks]
    if table.empty_documents:
        missed = mean(map(table.reports_event, table.empty_documents))
        estimates["Missed documents"] = missed, [check.missed for check in checks]

    print(f"\n{name}: {len(table.rows):,} rows, {len(table.empty_documents):,} likely documents")
    print(
        "| Estimate | Truth | Mean estimate | Interval holds | Mean width |\n|---|---|---|---|---|"
    )
    coverage = {}
    for what, (truth, every) in estimates.items():
        if found := list(filter(None, every)):
            coverage[what] = mean(e.low <= truth <= e.high for e in found)
            share, width = mean(e.share for e in found), mean(e.high - e.low for e in found)
            print(f"| {what} | {truth:.1%} | {share:.1%} | {coverage[what]:.1%} | {width:.1%} |")
    _report_cutoffs(table, checks[:CUTOFF_DRAWS])
    return min(coverage.values())


def _report_cutoffs(table: KeyedTable, checks: list[SampleCheck]) -> None:
    cutoffs = filter(None, (check.cutoff_for(TARGET) for check in checks))
    if every := [table.precision(cutoff=cutoff) for cutoff in cutoffs]:
        print(
            f"A cut-off for {TARGET:.0%} was set in {len(every)} of {len(checks)} draws. "
            f"The table's precision was then {median(every):.1%} at the median."
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--reuse-parses", action="store_true", help="even if language/ changed")
    parser.add_argument("--bases", type=Path, help="a folder of CORPUS.base.json, to skip learning")
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=SAMPLE_ROWS)
    arguments = parser.parse_args()
    coverages = []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.corpora, Path(scratch))
        for run in RUNS:
            if arguments.bases:
                file = arguments.bases / f"{run.corpus}.base.json"
                base = read_base(file.read_text(encoding="utf-8"), file.name)
            else:
                bench.prepare({run.corpus}, reuse=arguments.reuse_parses)
                base = learned_base(bench, run)
            corpus = bench.file(run.corpus, "train")
            documents = parsed_corpus(corpus, reuse=arguments.reuse_parses)
            table = table_of(base, documents, read_key(corpus))
            coverages.append(report(run.corpus, table, arguments.draws, arguments.rows))
    return min(coverages) < LEAST_COVERAGE


if __name__ == "__main__":
    sys.exit(main())
