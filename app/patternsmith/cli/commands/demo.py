from typing import Annotated

from typer import Option

from patternsmith.cli.options import DEFAULT_PORT, Port
from patternsmith.cli.output import say


def demo(
    port: Port = DEFAULT_PORT,
    browser: Annotated[bool, Option(help="Open the project in a browser.")] = True,
) -> None:
    """Review a ready project on real news."""
    from patternsmith.cli.serving import listen, serve_on
    from patternsmith.workflows.names import local_analyst
    from patternsmith.workflows.projects.demo import CREDIT, prepare_demo
    from patternsmith.workflows.workspace import Workspace

    with listen("127.0.0.1", port) as listener, Workspace() as workspace:
        say(f"The demo's corpus is fetched once. Source: {CREDIT}")
        project = prepare_demo(workspace, local_analyst())
        serve_on(listener, workspace, f"/projects/{project.id}/review", open_browser=browser)
