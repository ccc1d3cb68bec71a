from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from patternsmith.cli import options
from patternsmith.cli.output import open_output, say, write_json_lines
from patternsmith.intake.documents import GUESS, Columns


@options.with_key_column_options
def evaluate(
    base: options.Base,
    key: Annotated[Path, Argument(metavar="KEY", help="Documents with their answers.")],
    as_json: Annotated[bool, Option("--json", help="Write one JSON object.")] = False,
    threshold: options.Threshold = None,
    parser: options.BaseParser = None,
    output: options.Output = None,
    columns: Columns = GUESS,
) -> None:
    """Score a pattern base against an answer key: precision, recall and F."""
    import patternsmith
    from patternsmith.evaluation import scoring
    from patternsmith.evaluation.key import read_key
    from patternsmith.evaluation.tally import Tally
    from patternsmith.workflows.imports.streaming import parse_files

    def line(name: str, t: Tally) -> str:
        return f"{name:16} P {t.precision:5.1f}  R {t.recall:5.1f}  F {t.f:5.1f}  of {t.wanted}\n"

    extractor, answers = patternsmith.load(base, threshold=threshold, parser=parser), read_key(key)
    with open_output(output, [base, key]) as stream:
        documents = parse_files([key], columns, extractor.base.parser, say)
        scores = scoring.evaluate(extractor, documents, answers)
        if as_json:
            write_json_lines(stream, [scores.as_dict()])
            return
        lines = [line(*named) for named in [("documents", scores.documents), *scores.roles.items()]]
        if rows := scores.rows:
            lines.append(line("rows", rows.fillers))
            lines += [f"rows an event {rows.rows_per_event:.2f}\n"] if rows.rows_per_event else []
            for name, tally in ("day", rows.dates), ("town", rows.places):
                lines += [f"right {name} {tally.precision:.1f}% of those found\n"] * bool(
                    tally.wanted
                )
        stream.write("".join([*lines, f"mean F {scores.mean_f:.1f}\n"]).encode())
