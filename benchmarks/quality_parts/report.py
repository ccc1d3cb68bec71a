"""The results as Markdown tables and SVG charts."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from .charts import line_chart
from .runs import Result, Run


def tables(results: dict[Run, Result]) -> str:
    first = {run: result for run, result in results.items() if run.seed == 0}
    return "\n\n".join(
        [
            _table(
                ["Work", "Labels", "Decisions", "Steps", "Seeds alone", "F", "Floor", "P/R"],
                (_summary(run, result) for run, result in first.items()),
            ),
            _table(
                ["Work", "F by decisions or steps: mean (range) over the seeds"],
                ([name, _curve(group)] for name, group in _by_name(results).items()),
            ),
            _table(
                ["Work", "Variants of the final base, cards, seed 0's errors, and sentence rounds"],
                _details(results),
            ),
        ]
    )


def draw_charts(results: dict[Run, Result], folder: Path) -> None:
    lines = {
        run.name.removeprefix("Reuters filtering, "): [
            (scores.documents.recall, scores.documents.precision)
            for scores in result.curve.values()
        ]
        for run, result in results.items()
        if run.corpus == "reuters" and (run.steps or run.decisions)
    }
    chart = line_chart("Reuters filtering", "Recall", "Precision", lines, 100, 100)
    (folder / "filtering.svg").write_text(chart, "utf-8")


def _summary(run: Run, result: Result) -> list[object]:
    scores = result.scores
    tallies = scores.roles or {"documents": scores.documents}
    return [
        run.name,
        "yes" if run.labels else "no",
        max(result.curve) if run.decisions else 0,
        "" if run.decisions else max(result.curve),
        f"{result.curve[0].mean_f:.1f}",
        f"{scores.mean_f:.1f}",
        run.floor or "",
        ", ".join(f"{name} {t.precision:.0f}/{t.recall:.0f}" for name, t in tallies.items()),
    ]


def _by_name(results: dict[Run, Result]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for run, result in results.items():
        groups[run.name].append(result)
    return groups


def _curve(group: list[Result]) -> str:
    """A run that ran out of cards keeps its last score."""
    points = max((result.curve for result in group), key=max)
    return "; ".join(
        f"{point}: {_spread([r.curve.get(point, r.scores).mean_f for r in group])}"
        for point in points
    )


def _spread(scores: list[float]) -> str:
    extent = f" ({min(scores):.1f}–{max(scores):.1f})" if len(scores) > 1 else ""
    return f"{fmean(scores):.1f}{extent}"


def _details(results: dict[Run, Result]) -> Iterable[list[object]]:
    for name, group in _by_name(results).items():
        first = group[0]
        details = [
            *(f"{v}: {fmean(r.variants[v].mean_f for r in group):.1f}" for v in first.variants),
            *(
                f"{kind}: {fmean(r.answers[kind] for r in group):.0f}"
                for kind in sorted(first.answers)
            ),
            *(f"{cause}: {count}" for cause, count in sorted(first.causes.items())),
            *(f"round R/P {t.recall:.0f}/{t.precision:.0f}" for t in first.sentences),
        ]
        if details:
            yield [name, "; ".join(details)]


def _table(header: list[str], rows: Iterable[list[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
