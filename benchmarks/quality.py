"""Every quality figure in docs/evaluation.md: learn on `-train`, score on `-tune`.

Fails when a row is below its floor. The last line is JSON with each row's F.
"""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from quality_parts import report
from quality_parts.runs import ROWS, STUDIES, Bench, Result, Run, perform

from patternsmith.language.pool import usable_cores


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--reuse-parses", action="store_true", help="even if language/ changed")
    parser.add_argument("--studies", action="store_true", help="also seeds, noise and ablations")
    parser.add_argument("--only", default="", help="only the runs whose name holds this")
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="draw the charts here")
    arguments = parser.parse_args()
    runs = [run for run in ROWS + STUDIES * arguments.studies if arguments.only in run.name]

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.corpora, Path(scratch))
        bench.prepare({run.corpus for run in runs}, reuse=arguments.reuse_parses)
        results = _perform_all(bench, runs)
    print(report.tables(results))
    if arguments.plots:
        report.draw_charts(results, arguments.plots)
    rows = {run.name: round(results[run].scores.mean_f, 1) for run in runs if run in ROWS}
    print(json.dumps(rows))
    return any(results[run].scores.mean_f < run.floor for run in runs)


def _perform_all(bench: Bench, runs: list[Run]) -> dict[Run, Result]:
    longest_first = sorted(runs, key=lambda run: -run.decisions)
    results = {}
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        done = pool.map(perform, [bench] * len(runs), longest_first)
        for run, result in zip(longest_first, done, strict=True):
            print(f"{run.name}, seed {run.seed}: F {result.scores.mean_f:.1f}", file=sys.stderr)
            results[run] = result
    return {run: results[run] for run in runs}


if __name__ == "__main__":
    sys.exit(main())
