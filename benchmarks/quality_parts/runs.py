"""One run, through the same workflows as the commands."""

import json
import shutil
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from support.corpora import store_corpus
from support.parses import parsed_corpus
from threadpoolctl import threadpool_limits

from patternsmith.config import Config
from patternsmith.evaluation.key import read_key
from patternsmith.evaluation.scoring import Scores, Tally, evaluate
from patternsmith.extraction.extractor import Extractor
from patternsmith.learning.guided.learner import Guided
from patternsmith.learning.guided.parameters import FITTED, Fitted
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.scenario import Scenario
from patternsmith.project.settings import Settings
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    find_project,
    give_labels,
    load_scenario,
)
from patternsmith.workflows.review.simulation import HeldOut, simulate
from patternsmith.workflows.review.stepping import learner_of, pattern_base, run_unattended
from patternsmith.workflows.review.teaching import wait_for_reader
from patternsmith.workflows.workspace import Workspace
from support.readers import RememberingReader

from .baselines import reader_alone, simple_join
from .causes import causes_of_errors
from .plan import SCENARIOS, Run
from .variants import sentence_rounds, variants_of

BY = "benchmark"
DECISIONS_BETWEEN_POINTS = 25
STEPS_BETWEEN_POINTS = 10
LEFT_OUT_FILE = Path(__file__).with_name("left_out.json")


@dataclass
class Result:
    curve: dict[int, Scores] = field(default_factory=dict)
    """By decisions or steps; 0 is the seeds alone."""
    answers: Counter[str] = field(default_factory=Counter)
    variants: dict[str, Scores] = field(default_factory=dict)
    """The baselines, and the final base with a part changed."""
    sentences: list[Tally] = field(default_factory=list)
    causes: Counter[str] = field(default_factory=Counter)

    @property
    def scores(self) -> Scores:
        return self.curve[max(self.curve)]


@dataclass(frozen=True)
class Bench:
    corpora: Path
    scratch: Path

    def file(self, corpus: str, split: str) -> Path:
        return self.corpora / f"{corpus}-{split}.jsonl.gz"

    def held_out(self, corpus: str) -> HeldOut:
        tune = self.file(corpus, "tune")
        return HeldOut(parsed_corpus(tune, reuse=True), read_key(tune))

    def scenario(self, corpus: str) -> Scenario:
        """From the folder beside the corpora, with its questions."""
        folder = self.corpora.parent / "scenarios"
        scenario = load_scenario(str(folder / f"{SCENARIOS[corpus]}.toml"))
        questions = tomllib.loads((folder / "questions.toml").read_text("utf-8"))["questions"]
        own = {predicate: questions[predicate] for predicate in scenario.predicates}
        return scenario.model_copy(update={"questions": own})

    def prepare(self, corpora: set[str], *, reuse: bool) -> None:
        """A data folder for each corpus, which every run copies."""
        for corpus in sorted(corpora):
            parsed_corpus(self.file(corpus, "tune"), reuse=reuse)
            documents = parsed_corpus(self.file(corpus, "train"), reuse=reuse)
            with Workspace(Config(home=self.scratch / corpus, database_url=None)) as workspace:
                store_corpus(workspace, corpus, documents)
        if "shootings" in corpora:
            parsed_corpus(self.file("dated", "tune"), reuse=reuse)


@contextmanager
def started(bench: Bench, run: Run) -> Iterator[tuple[Workspace, int]]:
    """A project that the reader has taught."""
    left_out = run.is_left_out and json.loads(LEFT_OUT_FILE.read_text("utf-8")).get(run.corpus)
    settings = Settings(method=run.method, random_seed=run.seed, reader=run.reader)
    with (
        tempfile.TemporaryDirectory(dir=bench.scratch) as home,
        threadpool_limits(1),
        patch.object(Guided, "fitted", Fitted(**left_out) if left_out else FITTED),
    ):
        shutil.copytree(bench.scratch / run.corpus, home, dirs_exist_ok=True)
        with Workspace(Config(home=Path(home), database_url=None)) as workspace:
            corpus, scenario = find_corpus(workspace, run.corpus), bench.scenario(run.corpus)
            project = create_project(workspace, "run", corpus, scenario, settings, BY)
            if run.labels:
                keyed = read_key(bench.file(run.corpus, "train")).documents
                give_labels(workspace, project, {doc: k.relevant for doc, k in keyed.items()}, BY)
            if failure := wait_for_reader(workspace, project.id, reader=RememberingReader()):
                raise SystemExit(failure)
            yield workspace, project.id


def learned_base(bench: Bench, run: Run) -> PatternBase:
    with started(bench, run) as (workspace, project_id):
        _learn(workspace, project_id, bench, run)
        return pattern_base(workspace, project_id)


def perform(bench: Bench, run: Run) -> Result:
    held_out = bench.held_out(run.corpus)
    with started(bench, run) as (workspace, project_id):
        result = _learn(workspace, project_id, bench, run)
        base = pattern_base(workspace, project_id)
        for name, variant in variants_of(base).items():
            result.variants[name] = _score(variant, held_out)
        learner = learner_of(workspace, find_project(workspace, project_id))
        result.sentences = sentence_rounds(learner, held_out)
    if run.is_compared:
        result.variants["simple join"] = simple_join(base, held_out)
        result.causes = causes_of_errors(base, held_out)
        if run.seed == 0:
            scenario = bench.scenario(run.corpus)
            result.variants["reader alone"] = reader_alone(scenario, base, held_out)
        if run.corpus == "shootings":
            result.variants["dated"] = _score(base, bench.held_out("dated"))
    return result


def _learn(workspace: Workspace, project_id: int, bench: Bench, run: Run) -> Result:
    result, held_out = Result(), bench.held_out(run.corpus)
    if run.decisions:
        key = read_key(bench.file(run.corpus, "train"))
        points = run.decisions // DECISIONS_BETWEEN_POINTS
        for point in simulate(
            workspace, project_id, key, run.decisions, held_out, run.habits, points=points
        ):
            assert point.scores
            # An event card counts twice, so a point can come one decision early.
            planned = round(point.decisions / DECISIONS_BETWEEN_POINTS) * DECISIONS_BETWEEN_POINTS
            result.curve[planned], result.answers = point.scores, point.answers
        return result

    def measure(step: int) -> None:
        result.curve[step] = _score(pattern_base(workspace, project_id), held_out)

    measure(taken := 0)
    for taken, _ in enumerate(run_unattended(workspace, project_id, BY, run.steps), 1):
        if taken % STEPS_BETWEEN_POINTS == 0:
            measure(taken)
    measure(taken)
    return result


def _score(base: PatternBase, held_out: HeldOut) -> Scores:
    return evaluate(Extractor(base), held_out.documents, held_out.key)
