from typing import Annotated

from typer import Option

from patternsmith.cli.options import DEFAULT_PORT, Port


def serve(
    host: Annotated[str, Option(metavar="H", help="A loopback address.")] = "127.0.0.1",
    port: Port = DEFAULT_PORT,
) -> None:
    """Run the web server, with a worker."""
    from patternsmith.cli.serving import listen, serve_on
    from patternsmith.workflows.workspace import Workspace

    with listen(host, port) as listener, Workspace() as workspace:
        serve_on(listener, workspace)
