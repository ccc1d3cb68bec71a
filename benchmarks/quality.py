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
from quality_parts.plan import ROWS, STUDIES, Run
from quality_parts.runs import Bench, Result, perform

from patternsmith.language.pool import usable_cores


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--reuse-parses", action="store_true", help="even if language/ changed")
    parser.add_argument("--studies", action="store_true", help="also other analysts and constants")
    parser.add_argument("--only", default="", help="only the runs whose name holds this")
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="draw the charts here")
    arguments = parser.parse_args()
    runs = [run for run in ROWS + STUDIES * arguments.studies if arguments.only in run.name]

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.corpora, Path(scratch))
        bench.prepare({run.corpus for run in runs}, reuse=arguments.reuse_parses)
        groups = report.grouped(_perform_all(bench, runs))
    print(report.tables(groups))
    if arguments.plots:
        report.draw_charts(groups, arguments.plots)
    shortfalls = list(report.shortfalls(groups))
    print("", *shortfalls, sep="\n")
    final = {run.name: [result.scores for result in group] for run, group in groups.items()}
    print(json.dumps({name: round(report.fillers_f(own), 1) for name, own in final.items()}))
    return bool(shortfalls)


def _perform_all(bench: Bench, runs: list[Run]) -> dict[Run, Result]:
    # A corpus's first run has the reader answer, and the later ones find those answers kept.
    in_order = sorted(runs, key=lambda run: (run.seed, not run.is_compared, -run.decisions))
    results = {}
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        done = pool.map(perform, [bench] * len(runs), in_order)
        for run, result in zip(in_order, done, strict=True):
            print(f"{run.name}, seed {run.seed}: F {result.scores.mean_f:.1f}", file=sys.stderr)
            results[run] = result
    return {run: results[run] for run in runs}


if __name__ == "__main__":
    sys.exit(main())
