"""The results as Markdown tables and SVG charts. A figure is the mean over a run's random seeds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

from patternsmith.evaluation.scoring import Scores

from .charts import line_chart
from .plan import Run
from .runs import DECISIONS_BETWEEN_POINTS, Result

Groups = dict[Run, list[Result]]
"""Each run with random seed 0, and the results of all its seeds."""


def grouped(results: dict[Run, Result]) -> Groups:
    by_name = defaultdict(list)
    for run, result in results.items():
        by_name[run.name].append(result)
    return {run: by_name[run.name] for run in results if run.seed == 0}


def fillers_f(scores: Iterable[Scores]) -> float:
    return fmean(own.mean_f for own in scores)


def rows_f(scores: Iterable[Scores]) -> float:
    return fmean(own.rows.fillers.f if own.rows else 0 for own in scores)


def shortfalls(groups: Groups) -> Iterator[str]:
    for run, group in groups.items():
        final = [result.scores for result in group]
        for what, f, floor in ("F", fillers_f, run.floor), ("rows F", rows_f, run.rows_floor):
            if f(final) < floor:
                yield f"{run.name}: {what} is {f(final):.1f}, below its floor of {floor}."


def tables(groups: Groups) -> str:
    summary = ["Work", "Decisions", "At 0", "At 25", "Fillers / rows F", "Range", "Floors"]
    return "\n\n".join(
        [
            _table(summary, (_summary(run, group) for run, group in groups.items())),
            _table(
                ["Work", "Baselines, rows, cards, seed 0's errors, and sentence rounds"],
                ([run.name, "; ".join(_details(group))] for run, group in groups.items()),
            ),
        ]
    )


def draw_charts(groups: Groups, folder: Path) -> None:
    lines = {
        run.name: [(n, rows_f(r.curve.get(n, r.scores) for r in group)) for n in group[0].curve]
        for run, group in groups.items()
        if run.is_compared and not run.labels
    }
    chart = line_chart("Learning curves", "Decisions", "Rows F", lines, 300, 75)
    (folder / "learning.svg").write_text(chart, "utf-8")


def _summary(run: Run, group: list[Result]) -> list[object]:
    final = [result.scores for result in group]
    early = [r.curve.get(DECISIONS_BETWEEN_POINTS, r.scores) for r in group]
    low, high = (extreme(scores.mean_f for scores in final) for extreme in (min, max))
    return [
        run.name,
        run.decisions or f"none, in {max(group[0].curve)} steps",
        _both([result.curve[0] for result in group]),
        _both(early) if run.decisions else "",
        _both(final),
        f"{low:.1f}–{high:.1f}" if len(group) > 1 else "",
        " / ".join(str(floor) for floor in (run.floor, run.rows_floor) if floor),
    ]


def _both(scores: list[Scores]) -> str:
    return f"{fillers_f(scores):.1f}" + (f" / {rows_f(scores):.1f}" if scores[0].rows else "")


def _details(group: list[Result]) -> Iterator[str]:
    first = group[0]
    tallies = first.scores.roles or {"documents": first.scores.documents}
    yield ", ".join(f"{name} {t.precision:.0f}/{t.recall:.0f}" for name, t in tallies.items())
    yield from _of_rows([result.scores for result in group])
    for name in first.variants:
        scores = [result.variants[name] for result in group if name in result.variants]
        figures = ", ".join(_of_rows(scores)) if name == "dated" else _both(scores)
        yield f"{name}: {figures}"
    for kind in sorted(first.answers):
        yield f"{kind}: {fmean(result.answers[kind] for result in group):.0f}"
    yield from (f"{cause}: {count}" for cause, count in sorted(first.causes.items()))
    yield from (f"round R/P {t.recall:.0f}/{t.precision:.0f}" for t in first.sentences)


def _of_rows(scores: list[Scores]) -> Iterator[str]:
    if rows := [own.rows for own in scores if own.rows]:
        yield f"rows an event {fmean(own.rows_per_event or 0 for own in rows):.2f}"
        if rows[0].dates.wanted:
            yield f"right day {fmean(own.dates.precision for own in rows):.1f}%"
        if rows[0].places.wanted:
            yield f"right town {fmean(own.places.precision for own in rows):.1f}%"


def _table(header: list[str], rows: Iterable[list[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
