"""One module for each command, listed in the order that --help shows."""

from collections.abc import Callable

from typer import Typer

from patternsmith.cli.commands.apply import apply
from patternsmith.cli.commands.create import create
from patternsmith.cli.commands.database import backup, copy_database, migrate, restore
from patternsmith.cli.commands.demo import demo
from patternsmith.cli.commands.evaluate import evaluate
from patternsmith.cli.commands.export import export
from patternsmith.cli.commands.filter_documents import filter_documents
from patternsmith.cli.commands.import_files import import_files
from patternsmith.cli.commands.label import label
from patternsmith.cli.commands.merge import merge
from patternsmith.cli.commands.parse import parse
from patternsmith.cli.commands.reparse import reparse
from patternsmith.cli.commands.run import run
from patternsmith.cli.commands.serve import serve
from patternsmith.cli.commands.simulate import simulate
from patternsmith.cli.commands.tokens import tokens
from patternsmith.cli.commands.users import users
from patternsmith.cli.commands.worker import worker

COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo,
    "serve": serve,
    "worker": worker,
    "import": import_files,
    "create": create,
    "label": label,
    "run": run,
    "simulate": simulate,
    "export": export,
    "parse": parse,
    "apply": apply,
    "filter": filter_documents,
    "evaluate": evaluate,
    "merge": merge,
    "migrate": migrate,
    "reparse": reparse,
    "copy-database": copy_database,
    "backup": backup,
    "restore": restore,
}
GROUPS: dict[str, Typer] = {"users": users, "tokens": tokens}
