from typing import Annotated

from typer import Option

from patternsmith.cli.commands.apply import OtherColumns, Rows
from patternsmith.cli.options import Output, Project
from patternsmith.cli.output import open_output


def export(
    project: Project,
    format_name: Annotated[
        str,
        Option(
            "--format",
            metavar="NAME",
            help="base, patterns-csv, spacy, events, events-csv, events-xlsx, events-geojson "
            "or relevance-csv.",
        ),
    ] = "base",
    reviewed_only: Annotated[
        bool, Option("--reviewed-only", help="Leave out what was accepted automatically.")
    ] = False,
    anonymous: Annotated[
        bool, Option("--anonymous", help="Leave reviewers, notes and sentences out of a base.")
    ] = False,
    rows: Rows = "events",
    column: OtherColumns = None,
    output: Output = None,
) -> None:
    """Write a project's approved pattern base, or what it finds in the corpus."""
    from patternsmith.workflows.exports.downloads import Exporter
    from patternsmith.workflows.projects.lifecycle import find_project
    from patternsmith.workflows.reports.events import View
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace, open_output(output) as stream:
        found, view = find_project(workspace, project), View(rows=rows, column=column or [])
        exporter = Exporter.of(
            workspace, found, view, reviewed_only=reviewed_only, anonymous=anonymous
        )
        stream.write(exporter.download(format_name).data)
