"""The command line. Each command imports what it needs when it runs, so that --help is instant."""

import atexit
import gc
import os
import sys

import typer

from patternsmith.cli.commands import COMMANDS, GROUPS
from patternsmith.cli.output import say
from patternsmith.collector import collect_seldom
from patternsmith.errors import UserError

app = typer.Typer(
    help="Discover event patterns in unlabelled text, one reviewed decision at a time.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in COMMANDS.items():
    app.command(name)(command)
for name, group in GROUPS.items():
    app.add_typer(group, name=name)


def main() -> None:
    collect_seldom()
    # What is left at the end need not be searched for cycles.
    atexit.register(gc.freeze)
    try:
        app(prog_name="patternsmith")
    except UserError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        say(f"Error: {place}{error.strerror or error}.")
        sys.exit(1)
