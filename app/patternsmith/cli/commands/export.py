from typing import Annotated

from typer import Option

from patternsmith.cli.options import Output, Project
from patternsmith.cli.output import open_output


def export(
    project: Project,
    format_name: Annotated[
        str,
        Option(
            "--format",
            metavar="NAME",
            help="base, patterns-csv, spacy, events, events-csv, events-xlsx or relevance-csv.",
        ),
    ] = "base",
    reviewed_only: Annotated[
        bool, Option("--reviewed-only", help="Leave out what was accepted automatically.")
    ] = False,
    output: Output = None,
) -> None:
    """Write a project's approved pattern base, or what it finds in the corpus."""
    from patternsmith.workflows.exports.downloads import download
    from patternsmith.workflows.projects.lifecycle import find_project
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace, open_output(output) as stream:
        found = find_project(workspace, project)
        stream.write(download(workspace, found, format_name, reviewed_only).data)
