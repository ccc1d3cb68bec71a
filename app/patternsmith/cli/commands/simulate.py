from pathlib import Path
from typing import Annotated

from typer import Option

from patternsmith.cli.options import Output, Project, with_key_column_options
from patternsmith.cli.output import open_output, say, write_json_lines
from patternsmith.intake.documents import GUESS, Columns


@with_key_column_options
def simulate(
    project: Project,
    key: Annotated[Path, Option(metavar="FILE", help="The answer key for the project's corpus.")],
    decisions: Annotated[
        int, Option(min=0, metavar="N", help="Make this many decisions. An event card is two.")
    ],
    eval_key: Annotated[
        Path | None,
        Option(metavar="FILE", help="Other documents with their key, to score along the way."),
    ] = None,
    noise: Annotated[
        float, Option(min=0, max=1, metavar="SHARE", help="Flip this share of the answers.")
    ] = 0.0,
    strict: Annotated[
        bool, Option("--strict", help="Map a slot only if 60% of its fillers are right, not 30%.")
    ] = False,
    output: Output = None,
    columns: Columns = GUESS,
) -> None:
    """Review with an answer key in place of an analyst, and report the learning curve."""
    from patternsmith.cli.progress import wait_for_the_reader
    from patternsmith.evaluation.analyst import Habits
    from patternsmith.evaluation.key import read_key
    from patternsmith.workflows.corpora.finding import find_corpus
    from patternsmith.workflows.imports.streaming import parse_files
    from patternsmith.workflows.projects.lifecycle import find_project
    from patternsmith.workflows.review import simulation
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace, open_output(output, filter(None, [key, eval_key])) as stream:
        found, answers, held_out = find_project(workspace, project), read_key(key), None
        if eval_key:
            scored, parser = read_key(eval_key), find_corpus(workspace, found.corpus_id).parser
            held_out = simulation.HeldOut(
                list(parse_files([eval_key], columns, parser, say)), scored
            )
        simulation.check_key(workspace, found.id, answers)
        wait_for_the_reader(workspace, found.id)
        habits = Habits(noise, strict)
        curve = simulation.simulate(workspace, found.id, answers, decisions, held_out, habits)
        for point in curve:
            score = f", F {point.scores.mean_f:.1f}" if point.scores else ""
            if point.scores and point.scores.rows:
                score += f", rows F {point.scores.rows.fillers.f:.1f}"
            say(f"After {point.decisions} decisions: {point.patterns} approved{score}")
            write_json_lines(stream, [point.as_dict()])
    if point.decisions < decisions - 1:
        say("No card was left to ask.")
