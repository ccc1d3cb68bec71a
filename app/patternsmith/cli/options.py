"""Arguments and options that several commands share."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from patternsmith.errors import UserError
from patternsmith.intake.dates import DateOrder
from patternsmith.intake.documents import ChoiceError, Columns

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
Base = Annotated[Path, Argument(metavar="BASE", help="A pattern base, as export writes it.")]
BaseParser = Annotated[
    str | None,
    Option(metavar="NAME", help="A spaCy pipeline or its folder. Default: the base's own."),
]
Threshold = Annotated[
    float | None,
    Option(min=0, max=1, metavar="X", help="A filler's least confidence. Default: the base's own."),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Parse on the workers of this Dask scheduler.")
]


def _column_option(holds: str) -> Any:
    return Option(
        metavar="NAME", help=f'The column with the {holds}; "" for none. Default: guessed.'
    )


def _columns(
    text_column: Annotated[
        str | None,
        Option(metavar="NAME", help="The column or field with the text. Default: guessed."),
    ] = None,
    id_column: Annotated[str | None, _column_option("id")] = None,
    title_column: Annotated[str | None, _column_option("title")] = None,
    date_column: Annotated[str | None, _column_option("date of publication")] = None,
    url_column: Annotated[str | None, _column_option("URL")] = None,
    publisher_column: Annotated[str | None, _column_option("publisher")] = None,
    date_order: Annotated[
        DateOrder | None, Option(help="Whether 03/04/2020 has the day or the month first.")
    ] = None,
) -> Columns:
    return Columns(
        text_column, id_column, title_column, date_column, url_column, publisher_column, date_order
    )


def with_column_options(command: Callable[..., None], but: str = "") -> Callable[..., None]:
    """Give a command the options that choose columns, which reach it as its `columns` argument.

    An error that waits for such a choice is told which option makes it.
    """
    options = {name: p for name, p in inspect.signature(_columns).parameters.items() if name != but}
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "columns"]

    @wraps(command)
    def run(**arguments: Any) -> None:
        columns = _columns(**{name: arguments.pop(name) for name in options})
        try:
            command(**arguments, columns=columns)
        except ChoiceError as error:
            is_order = error.choice == "date_order"
            flag = "--date-order dmy or mdy" if is_order else f"--{error.choice}-column NAME"
            raise UserError(f"{error} Use {flag}.") from error

    parameters = [*own, *options.values()]
    run.__dict__["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


# An answer key's ids are always under "id".
with_key_column_options = partial(with_column_options, but="id_column")
