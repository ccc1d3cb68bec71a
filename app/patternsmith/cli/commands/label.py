from pathlib import Path
from typing import Annotated

from typer import Argument

from patternsmith.cli.options import Project
from patternsmith.cli.output import say

_IDS_NAMED = 10


def label(
    project: Project,
    file: Annotated[Path, Argument(metavar="FILE", help="Records with id and relevant.")],
) -> None:
    """Tell a project which documents are relevant."""
    from patternsmith.intake.labels import read_labels
    from patternsmith.workflows.names import local_analyst
    from patternsmith.workflows.projects.lifecycle import find_project, give_labels
    from patternsmith.workflows.review.stepping import settle
    from patternsmith.workflows.wording import counted
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        found = find_project(workspace, project)
        given = give_labels(workspace, found, read_labels(file), local_analyst())
        say(f"Labelled {counted(given.relevant, 'document')} relevant, {given.irrelevant:,} not.")
        if unknown := given.unknown_ids:
            named = ", ".join(unknown[:_IDS_NAMED] + ["…"] * (len(unknown) > _IDS_NAMED))
            say(f"Left out {counted(len(unknown), 'id')} that the corpus lacks: {named}")
        settle(workspace, found.id)
