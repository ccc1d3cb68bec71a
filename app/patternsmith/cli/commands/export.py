from typing import Annotated

from typer import Option

from patternsmith.cli.options import Output, Project
from patternsmith.cli.output import open_output


def export(
    project: Project,
    format_name: Annotated[
        str, Option("--format", metavar="NAME", help="base: the pattern base.")
    ] = "base",
    output: Output = None,
) -> None:
    """Write a project's approved pattern base."""
    from patternsmith.workflows.exporting import export_project
    from patternsmith.workflows.projects import find_project
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace, open_output(output) as stream:
        stream.write(export_project(workspace, find_project(workspace, project), format_name).data)
