"""What is run, and the floor that each run must reach as the mean of its random seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from patternsmith.evaluation.analyst import CAREFUL, Habits
from patternsmith.project.settings import Method

SCENARIOS = {
    "reuters": "acquisitions",
    "acquisitions": "acquisitions",
    "muc4": "terrorism",
    "outbreaks": "outbreaks",
    "shootings": "shootings",
    "drugs": "drugs",
}
RANDOM_SEEDS = 3


@dataclass(frozen=True)
class Run:
    name: str
    corpus: str
    method: Method = "guided"
    labels: bool = False
    decisions: int = 0
    """With none, the method runs unattended."""
    steps: int | None = None
    floor: float = 0
    rows_floor: float = 0
    seed: int = 0
    habits: Habits = CAREFUL
    reader: bool = True
    is_left_out: bool = True
    """Whether the fitted constants are those that never saw its corpus, or those that ship."""
    is_compared: bool = False
    """Whether its final base is set beside the baselines."""


def _main(name: str, corpus: str, decisions: int, floors: tuple[int, int]) -> Run:
    fillers, rows = floors
    return Run(name, corpus, decisions=decisions, floor=fillers, rows_floor=rows, is_compared=True)


MUC = replace(_main("MUC-4, labels", "muc4", 300, (54, 45)), labels=True)
MUC_UNLABELLED = _main("MUC-4, no labels", "muc4", 300, (51, 41))
ACQUISITIONS = _main("Acquisitions", "acquisitions", 100, (63, 63))
SHOOTINGS = _main("Shootings", "shootings", 100, (56, 58))
DRUGS = _main("Drug effects", "drugs", 100, (56, 54))
MAIN = [MUC, MUC_UNLABELLED, ACQUISITIONS, SHOOTINGS, DRUGS]
REUTERS = Run("Reuters filtering, guided", "reuters", decisions=50, floor=92, reader=False)


def _beside(main: Run, what: str, **changes: object) -> Run:
    plain = replace(main, floor=0, rows_floor=0, is_compared=False)
    return replace(plain, name=f"{main.name}, {what}", **changes)


def _with_seeds(*runs: Run) -> Iterator[Run]:
    return (replace(run, seed=seed) for run in runs for seed in range(RANDOM_SEEDS))


ROWS = [
    *_with_seeds(*MAIN, REUTERS),
    *(_beside(main, "no reader", reader=False) for main in MAIN),
    *(_beside(main, "unattended", decisions=0) for main in MAIN),
    Run("Reuters filtering, guided, unattended", "reuters", floor=89, reader=False),
    Run("Reuters filtering, exdisco", "reuters", "exdisco", steps=100, floor=50),
    Run("MUC-4, affinity", "muc4", "affinity", labels=True, floor=41),
    Run("Outbreaks, affinity", "outbreaks", "affinity", labels=True, floor=40),
    Run("MUC-4, autoslog", "muc4", "autoslog", labels=True, decisions=300, floor=30),
]
STUDIES = [
    *_with_seeds(*(_beside(main, "shipped constants", is_left_out=False) for main in MAIN)),
    *_with_seeds(*(_beside(main, "strict analyst", habits=Habits(strict=True)) for main in MAIN)),
    *_with_seeds(*(_beside(main, "one in ten flipped", habits=Habits(0.1)) for main in MAIN)),
]
