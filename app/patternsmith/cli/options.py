"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

DEFAULT_PORT = 8000

Project = Annotated[str, Argument(metavar="PROJECT", help="The project's name.")]
Paths = Annotated[list[Path], Argument(metavar="PATH...", help="Files, folders or archives.")]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Write here instead of to standard output."),
]
Port = Annotated[int, Option(min=0, max=65535, metavar="N", help="0 picks a free port.")]
Parser = Annotated[
    str | None,
    Option(metavar="NAME", help="A spaCy pipeline or its folder. Default: en_core_web_md."),
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column or field with the text. Default: guessed.")
]
IdColumn = Annotated[
    str | None, Option(metavar="NAME", help='The one with the id; "" for none. Default: guessed.')
]
TitleColumn = Annotated[
    str | None,
    Option(metavar="NAME", help='The one with the title; "" for none. Default: guessed.'),
]
Base = Annotated[Path, Argument(metavar="BASE", help="A pattern base, as export writes it.")]
Threshold = Annotated[
    float | None,
    Option(min=0, max=1, metavar="X", help="A filler's least confidence. Default: the base's own."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Parse on the workers of this Dask scheduler.")
]
