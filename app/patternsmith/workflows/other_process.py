"""Call a function in a process of its own, which holds up no thread here and frees its memory."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from patternsmith.language.pool import parsing_pool

Result = TypeVar("Result")

_NICENESS = 10


def call_apart(function: Callable[..., Result], *arguments: object) -> Result:
    with parsing_pool(1) as process:
        return call_in(process, function, *arguments)


def call_in(process: Executor, function: Callable[..., Result], *arguments: object) -> Result:
    try:
        return process.submit(function, *arguments).result()
    except BrokenProcessPool as error:
        raise MemoryError("A process was killed. It may have run out of memory.") from error


def lower_priority() -> None:
    """Of this process, and of those that it starts."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
