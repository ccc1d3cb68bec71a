"""Fit `guided`'s logistic models to the training keys of four corpora.

Writes the weights that ship, and for quality.py the weights fitted with each corpus left out.
The examples come from reviews under the present weights, so a second run can move them a little.
"""

import argparse
import json
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

from quality_parts.fitting import Examples, examples_at, fit, truth_table
from quality_parts.plan import ACQUISITIONS, DRUGS, MUC_UNLABELLED, SHOOTINGS, Run
from quality_parts.runs import LEFT_OUT_FILE, Bench, started

from patternsmith.evaluation.key import read_key
from patternsmith.language.pool import usable_cores
from patternsmith.learning.guided.learner import Guided
from patternsmith.learning.guided.parameters import FITTED_FILE
from patternsmith.workflows.projects.lifecycle import find_project
from patternsmith.workflows.review.simulation import simulate
from patternsmith.workflows.review.stepping import learner_of

RUNS = [
    replace(run, reader=reader)
    for reader in (True, False)
    for run in (MUC_UNLABELLED, ACQUISITIONS, SHOOTINGS, DRUGS)
]
DECISIONS, POINTS = 100, 4


def examples_of(bench: Bench, run: Run) -> list[Examples]:
    key, examples, truth = read_key(bench.file(run.corpus, "train")), [], None
    with started(bench, run) as (workspace, project_id):
        for point in simulate(workspace, project_id, key, DECISIONS, points=POINTS):
            learner = learner_of(workspace, find_project(workspace, project_id))
            assert isinstance(learner, Guided)
            truth = truth_table(learner, key) if truth is None else truth
            examples += examples_at(learner, truth) if point.decisions else []
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--reuse-parses", action="store_true", help="even if language/ changed")
    arguments = parser.parse_args()
    by_corpus: dict[str, list[Examples]] = {run.corpus: [] for run in RUNS}
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool,
    ):
        bench = Bench(arguments.corpora, Path(scratch))
        bench.prepare(set(by_corpus), reuse=arguments.reuse_parses)
        for run, found in zip(RUNS, pool.map(examples_of, [bench] * len(RUNS), RUNS), strict=True):
            by_corpus[run.corpus] += found
    left_out = {
        corpus: fit(own for other, own in by_corpus.items() if other != corpus).model_dump()
        for corpus in by_corpus
    }
    FITTED_FILE.write_text(fit(by_corpus.values()).model_dump_json(indent=2) + "\n", "utf-8")
    LEFT_OUT_FILE.write_text(json.dumps(left_out, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
