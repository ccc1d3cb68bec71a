"""Time each thing that users call, in this version and in the released one, on SQLite.

It prints a table. The last line is JSON, and the run fails if a figure misses its limit.
"""

import argparse
import json
import platform
import re
import sys
from pathlib import Path
from typing import NamedTuple

from call_parts import versions
from call_parts.trials import TRIALS
from support.installations import add_corpus_options

from patternsmith.language.pipeline import pipeline_folder
from patternsmith.language.pool import usable_cores


class Row(NamedTuple):
    what: str
    unit: str
    limit: float | None = None

    def words(self, value):
        if value is None:
            return ""
        return f"{value:,.{0 if self.unit in ('ms', 'MB') else 1}f} {self.unit}"

    def is_missed_by(self, value):
        if self.limit is None:
            return False
        return value < self.limit if self.unit == "times" else value > self.limit


ROWS = {
    "apply": Row("`apply` on {texts:,} Wikinews articles, against a plain spaCy loop", "times", 5),
    "apply_sentence": Row("`apply` on one sentence, the whole process", "s", 2.5),
    "import": Row("Import of {texts:,} Reuters stories, against that loop", "times", 1.9),
    "import_2": Row("The same, against the loop with `n_process=2`", "times"),
    "first_card_demo": Row("First card of the demo", "s", 20),
    "first_card_new": Row("First card of {small:,} new documents, with seeds", "s", 20),
    "p95_ms_paused": Row("Decision to next card, p95, {small:,} documents, 2 s to read", "ms", 60),
    "p95_ms_10k": Row("The same with no pause", "ms", 150),
    "p95_ms_ten_analysts": Row("The same for ten analysts at once", "ms", 800),
    "p95_ms_100k": Row("The same for one analyst, at {large:,} documents", "ms", 500),
    "new_project_ms_100k": Row("A new project to a ranked card, at {large:,}", "ms", 6000),
    "restart_ms_100k": Row("A restart to a newly ranked card, at {large:,}", "ms", 6000),
    "worker_mb_100k": Row("The worker's peak memory, with its mapped files", "MB", 1500),
    "worker_own_mb_100k": Row("The worker's memory that no other process can share", "MB"),
    "table_ms": Row("Slowest first look at Events or Progress, at {small:,}", "ms", 300),
    "table_at_once_ms": Row("Events, straight after a decision", "ms"),
    "download_ms": Row("Slowest download of the events of {articles:,} articles", "ms", 2000),
    "export": Row("`export` of their base", "s", 2),
    "restore": Row("Restoring their archive", "s", 8),
}


def processor():
    details = Path("/proc/cpuinfo")
    named = details.exists() and re.search(r"model name\s*: (.*)", details.read_text())
    return named[1] if named else platform.processor()


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add_corpus_options(parser)
    names = [trial.__name__ for trial in TRIALS]
    parser.add_argument("--trials", nargs="+", choices=names, default=names)
    parser.add_argument("--baseline", default=versions.RELEASED, help='a commit, or "none"')
    parser.add_argument("--texts", type=int, default=3000, help="to import, and to apply a base to")
    parser.add_argument("--small", type=int, default=10_000, help="documents")
    parser.add_argument("--large", type=int, default=100_000, help="documents")
    parser.add_argument("--articles", type=int, default=3800, help="of the demo, to take away")
    parser.add_argument("--decisions", type=int, default=300, help="in the longest run")
    options = parser.parse_args()
    options.corpora = options.corpora.resolve()
    return options


def main():
    options, now, before = read_options(), {}, {}
    runs = [(versions.present(), now)]
    if options.baseline != "none":
        runs.append((versions.at_commit(options.baseline), before))
    pipeline_folder()
    print(f"{processor()}, {usable_cores()} cores\n")
    print("| What | Released | Now | Limit |\n|---|--:|--:|--:|", flush=True)
    for trial in (trial for trial in TRIALS if trial.__name__ in options.trials):
        known = set(now)
        for version, figures in runs:
            for some in trial(version, options):
                figures |= {name: round(value, 2) for name, value in some.items() if name in ROWS}
        for name, row in ROWS.items():
            if name in now.keys() - known:
                cells = map(row.words, (before.get(name), now[name], row.limit))
                print(f"| {row.what.format_map(vars(options))} | {' | '.join(cells)} |", flush=True)
    missed = [name for name, value in now.items() if ROWS[name].is_missed_by(value)]
    print(f"\n{json.dumps({'now': now, 'released': before, 'missed': missed})}")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
