from pathlib import Path
from typing import Annotated

from typer import Argument

from patternsmith.cli.options import Output
from patternsmith.cli.output import open_output, say


def merge(
    first: Annotated[Path, Argument(metavar="BASE", help="The base that wins a conflict.")],
    second: Annotated[Path, Argument(metavar="OTHER_BASE", help="The base to add to it.")],
    output: Output = None,
) -> None:
    """Write the union of two pattern bases, and show where they conflict."""
    from patternsmith.patterns.base import write_base
    from patternsmith.patterns.merging import merge_bases
    from patternsmith.workflows.exports.applying import load_base

    merged = merge_bases(load_base(first), load_base(second))
    with open_output(output, [first, second]) as stream:
        stream.write(write_base(merged.base).encode())
    for conflict in merged.conflicts:
        say(f"Conflict: {conflict.subject}. {conflict.outcome}.")
        say(f"  {first.name}: {conflict.first}\n  {second.name}: {conflict.second}")
