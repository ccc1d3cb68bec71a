"""The command line. Each command imports what it needs when it runs, so that --help is instant."""

import os
import sys

import typer

from patternsmith.cli.commands import COMMANDS, GROUPS
from patternsmith.cli.output import say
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
    try:
        app(prog_name="patternsmith")
    except UserError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        say(f"Error: {place}{error.strerror or error}.")
        sys.exit(1)
