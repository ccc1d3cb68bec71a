from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from patternsmith.cli.options import Project, with_column_options
from patternsmith.cli.output import say
from patternsmith.intake.documents import GUESS, Columns

_IDS_NAMED = 10


@with_column_options
def label(
    project: Project,
    file: Annotated[Path, Argument(metavar="FILE", help="Records with id and relevant.")],
    label_column: Annotated[
        str, Option(metavar="NAME", help="The column that says whether a document is relevant.")
    ] = "relevant",
    columns: Columns = GUESS,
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
        labels = read_labels(file, columns, label_column)
        given = give_labels(workspace, found, labels, local_analyst())
        say(f"Labelled {counted(given.relevant, 'document')} relevant, {given.irrelevant:,} not.")
        if unknown := given.unknown_ids:
            named = ", ".join(unknown[:_IDS_NAMED] + ["…"] * (len(unknown) > _IDS_NAMED))
            say(f"Left out {counted(len(unknown), 'id')} that the corpus lacks: {named}")
        settle(workspace, found.id)
