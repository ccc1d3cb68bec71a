"""Call a function in a process of its own, which holds up no thread here and frees its memory."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from patternsmith.language.pool import parsing_pool

Result = TypeVar("Result")


def call_apart(function: Callable[..., Result], *arguments: object) -> Result:
    try:
        with parsing_pool(1) as process:
            return process.submit(function, *arguments).result()
    except BrokenProcessPool as error:
        raise MemoryError("A process was killed. It may have run out of memory.") from error
