"""One module for each command, listed in the order that --help shows."""

from collections.abc import Callable

from patternsmith.cli.commands.create import create
from patternsmith.cli.commands.demo import demo
from patternsmith.cli.commands.export import export
from patternsmith.cli.commands.import_files import import_files
from patternsmith.cli.commands.label import label
from patternsmith.cli.commands.parse import parse
from patternsmith.cli.commands.run import run
from patternsmith.cli.commands.serve import serve
from patternsmith.cli.commands.worker import worker

COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo,
    "serve": serve,
    "worker": worker,
    "import": import_files,
    "create": create,
    "label": label,
    "run": run,
    "export": export,
    "parse": parse,
}
