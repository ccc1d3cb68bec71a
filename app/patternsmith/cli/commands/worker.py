from pathlib import Path
from typing import Annotated

from typer import Option


def worker(
    alive_file: Annotated[
        Path | None,
        Option(metavar="FILE", help="Touch this every few seconds while all is well."),
    ] = None,
) -> None:
    """Run a worker alone. Any number can share a database."""
    from patternsmith.config import read_config
    from patternsmith.worker.process import work

    work(read_config(), alive_file)
