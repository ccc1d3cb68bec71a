"""What is run, and one run through the same workflows as the commands."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from support.corpora import store_corpus
from support.parses import parsed_corpus
from threadpoolctl import threadpool_limits

from patternsmith.config import Config
from patternsmith.evaluation.key import read_key
from patternsmith.evaluation.scoring import Scores, Tally, evaluate
from patternsmith.extraction.extractor import Extractor
from patternsmith.project.settings import CARD_KINDS, CardKind, Method, Settings
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    find_project,
    give_labels,
    load_scenario,
)
from patternsmith.workflows.review.simulation import HeldOut, simulate
from patternsmith.workflows.review.stepping import learner_of, pattern_base, run_unattended
from patternsmith.workflows.workspace import Workspace

from .causes import causes_of_errors
from .variants import class_words_alone, sentence_rounds, variants_of

SCENARIOS = {
    "reuters": "acquisitions",
    "acquisitions": "acquisitions",
    "muc4": "terrorism",
    "outbreaks": "outbreaks",
}
BY = "benchmark"
POINTS = 5
STEPS_BETWEEN_POINTS = 10


@dataclass(frozen=True)
class Run:
    name: str
    corpus: str
    method: Method
    labels: bool = False
    decisions: int = 0
    """With none, the method runs unattended."""
    steps: int | None = None
    floor: float = 0
    seed: int = 0
    noise: float = 0
    card_kinds: tuple[CardKind, ...] = CARD_KINDS


@dataclass
class Result:
    curve: dict[int, Scores] = field(default_factory=dict)
    """By decisions or steps; 0 is the seeds alone."""
    answers: Counter[str] = field(default_factory=Counter)
    variants: dict[str, Scores] = field(default_factory=dict)
    """The final base with a part changed or taken out."""
    sentences: list[Tally] = field(default_factory=list)
    causes: Counter[str] = field(default_factory=Counter)

    @property
    def scores(self) -> Scores:
        return self.curve[max(self.curve)]


REUTERS = Run("Reuters filtering, guided", "reuters", "guided", decisions=50, floor=85)
MUC = Run("MUC-4, guided", "muc4", "guided", labels=True, decisions=300, floor=47)
ACQUISITIONS = Run("Acquisitions, guided", "acquisitions", "guided", decisions=100, floor=52)
ROWS = [
    Run("Reuters filtering, exdisco", "reuters", "exdisco", steps=100, floor=50),
    REUTERS,
    Run("MUC-4, affinity", "muc4", "affinity", labels=True, floor=41),
    Run("Outbreaks, affinity", "outbreaks", "affinity", labels=True, floor=40),
    MUC,
    ACQUISITIONS,
    Run("Reuters filtering, guided, stopping by itself", "reuters", "guided", floor=85),
    Run("Reuters filtering, guided, 150 steps", "reuters", "guided", steps=150),
    Run("MUC-4, autoslog", "muc4", "autoslog", labels=True, decisions=300),
    Run("MUC-4, affinity, no labels", "muc4", "affinity"),
    replace(MUC, name="MUC-4, guided, no labels", labels=False, floor=0),
]


def _studies_of(main: Run) -> Iterator[Run]:
    plain, corpus = replace(main, floor=0), main.name.partition(",")[0]
    for seed in range(3):
        yield replace(plain, seed=seed)
        yield replace(plain, name=f"{main.name}, one answer in ten flipped", noise=0.1, seed=seed)
        for method in ("exdisco", "affinity", "autoslog"):
            suffix = "" if method == "autoslog" else ", reviewed"
            yield replace(plain, name=f"{corpus}, {method}{suffix}", method=method, seed=seed)
    yield replace(plain, name=f"{main.name}, pattern cards only", card_kinds=("pattern",))
    yield replace(
        plain, name=f"{main.name}, no word cards", card_kinds=("pattern", "extractions", "document")
    )


STUDIES = [
    run
    for main in (MUC, ACQUISITIONS)
    for run in _studies_of(main)
    if run not in [replace(row, floor=0) for row in ROWS]
] + [Run("MUC-4, a short review", "muc4", "guided", decisions=100, seed=seed) for seed in range(3)]


@dataclass(frozen=True)
class Bench:
    corpora: Path
    scratch: Path

    def file(self, corpus: str, split: str) -> Path:
        return self.corpora / f"{corpus}-{split}.jsonl.gz"

    def prepare(self, corpora: set[str], *, reuse: bool) -> None:
        """A data folder for each corpus, which every run copies."""
        for corpus in sorted(corpora):
            parsed_corpus(self.file(corpus, "tune"), reuse=reuse)
            documents = parsed_corpus(self.file(corpus, "train"), reuse=reuse)
            with Workspace(Config(home=self.scratch / corpus, database_url=None)) as workspace:
                store_corpus(workspace, corpus, documents)


def perform(bench: Bench, run: Run) -> Result:
    tune = bench.file(run.corpus, "tune")
    held_out = HeldOut(parsed_corpus(tune, reuse=True), read_key(tune))
    with tempfile.TemporaryDirectory(dir=bench.scratch) as home, threadpool_limits(1):
        shutil.copytree(bench.scratch / run.corpus, home, dirs_exist_ok=True)
        with Workspace(Config(home=Path(home), database_url=None)) as workspace:
            project_id, result = _learn(workspace, bench, run, held_out)
            base = pattern_base(workspace, project_id)
            if held_out.key.roles:
                for name, variant in variants_of(base).items():
                    result.variants[name] = _score(Extractor(variant), held_out)
                result.variants["class words alone"] = class_words_alone(base, held_out)
                result.causes = causes_of_errors(base, held_out)
            result.sentences = sentence_rounds(
                learner_of(workspace, find_project(workspace, project_id)), held_out
            )
    return result


def _learn(workspace: Workspace, bench: Bench, run: Run, held_out: HeldOut) -> tuple[int, Result]:
    key, result = read_key(bench.file(run.corpus, "train")), Result()
    settings = Settings(method=run.method, random_seed=run.seed, card_kinds=run.card_kinds)
    scenario, corpus = load_scenario(SCENARIOS[run.corpus]), find_corpus(workspace, run.corpus)
    project = create_project(workspace, "run", corpus, scenario, settings, BY)
    if run.labels:
        labels = {doc: keyed.relevant for doc, keyed in key.documents.items()}
        give_labels(workspace, project, labels, BY)

    if run.decisions:
        for point in simulate(
            workspace, project.id, key, run.decisions, held_out, noise=run.noise, points=POINTS
        ):
            assert point.scores
            result.curve[point.decisions], result.answers = point.scores, point.answers
        return project.id, result

    def measure(step: int) -> None:
        result.curve[step] = _score(Extractor(pattern_base(workspace, project.id)), held_out)

    measure(taken := 0)
    for taken, _ in enumerate(run_unattended(workspace, project.id, BY, run.steps), 1):
        if taken % STEPS_BETWEEN_POINTS == 0:
            measure(taken)
    measure(taken)
    return project.id, result


def _score(extractor: Extractor, held_out: HeldOut) -> Scores:
    return evaluate(extractor, held_out.documents, held_out.key)
