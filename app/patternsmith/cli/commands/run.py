from typing import Annotated

from typer import Option

from patternsmith.cli.options import Project
from patternsmith.cli.output import say


def run(
    project: Project,
    steps: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Take this many steps. Default: until the method stops."),
    ] = None,
) -> None:
    """Learn with no review. What it accepts is marked automatic."""
    from patternsmith.cli.progress import wait_for_the_reader
    from patternsmith.workflows.names import local_analyst
    from patternsmith.workflows.projects.descriptions import describe
    from patternsmith.workflows.projects.lifecycle import find_project, state_of
    from patternsmith.workflows.review.stepping import run_unattended
    from patternsmith.workflows.wording import counted
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        found = find_project(workspace, project)
        wait_for_the_reader(workspace, found.id)
        taken = 0
        for taken, changes in enumerate(
            run_unattended(workspace, found.id, local_analyst(), steps), 1
        ):
            state = state_of(workspace, find_project(workspace, found.id))
            more = f" (and {len(changes) - 1:,} more)" if len(changes) > 1 else ""
            say(f"Step {taken} {describe(changes[0], state.classes)}{more}")
        approved = state_of(workspace, find_project(workspace, found.id)).approved
    ending = "Took" if taken == steps else "The method stopped after"
    say(f"{ending} {counted(taken, 'step')}. The base has {counted(len(approved), 'pattern')}.")
