from typing import Annotated, Literal

from typer import Option

from patternsmith.cli import options
from patternsmith.cli.output import open_output, say
from patternsmith.intake.documents import GUESS, Columns

Rows = Annotated[
    Literal["events", "incidents", "sentences"],
    Option(help="Incidents group events across documents; sentences join no mentions."),
]
OtherColumns = Annotated[
    list[str] | None,
    Option("--column", metavar="NAME", help="Give this column of the documents too. Repeatable."),
]


@options.with_column_options
def apply(
    base: options.Base,
    paths: options.Paths,
    output: options.Output = None,
    format_name: Annotated[
        Literal["jsonl", "csv", "xlsx", "geojson"] | None,
        Option("--format", help="Default: as the output file's name ends, or else jsonl."),
    ] = None,
    rows: Rows = "events",
    column: OtherColumns = None,
    negated: Annotated[bool, Option("--negated", help="Also write denied events.")] = False,
    threshold: options.Threshold = None,
    parser: options.BaseParser = None,
    scheduler: options.Scheduler = None,
    columns: Columns = GUESS,
) -> None:
    """Extract events from files with a pattern base. Needs no database."""
    import patternsmith
    from patternsmith.workflows.exports.applying import WantedRows
    from patternsmith.workflows.exports.event_files import EVENT_WRITERS

    extractor = patternsmith.load(base, threshold=threshold, parser=parser)
    if not any(approved.mapping for approved in extractor.base.patterns):
        say(f"No pattern in {base.name} is mapped to roles, so it extracts no events.")
    ending = output.name.lower().removesuffix(".gz").rpartition(".")[2] if output else ""
    suffix = format_name or (ending if ending in EVENT_WRITERS else "jsonl")
    wanted = WantedRows(rows, negated, list(dict.fromkeys(column or ())))
    with open_output(output, [base, *paths]) as stream:
        readings = extractor.read_files(paths, columns, say, scheduler, for_events=True)
        stream.writelines(extractor.write_rows(readings, suffix, wanted, say))
