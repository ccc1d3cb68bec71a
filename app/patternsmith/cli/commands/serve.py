from typing import Annotated

from typer import Option

from patternsmith.cli.options import DEFAULT_PORT, Port


def serve(
    host: Annotated[
        str, Option(metavar="H", help="Any address but loopback needs accounts.")
    ] = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    worker: Annotated[bool, Option(help="Run a worker beside the server.")] = True,
) -> None:
    """Run the web server, with a worker."""
    from patternsmith.cli.serving import listen, require_accounts, serve_on
    from patternsmith.workflows.workspace import Workspace

    with Workspace() as workspace:
        require_accounts(workspace, host)
        with listen(host, port) as listener:
            serve_on(listener, workspace, with_worker=worker)
