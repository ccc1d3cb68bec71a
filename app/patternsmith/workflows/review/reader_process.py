"""Keep the reader's model in a process of its own, at low priority.

Cards and pages then have the cores whenever they need them, and its memory goes when it is done.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import TYPE_CHECKING

from patternsmith.language.pool import parsing_pool
from patternsmith.workflows.other_process import call_in, lower_priority

if TYPE_CHECKING:
    from patternsmith.learning.guided.reading import Reader

Answers = list[list[tuple[int, int, float]]]

# Set in the reader's process alone.
_reader: "Reader"


class ReaderApart:
    def __init__(self, process: Executor, load: Callable[[], "Reader"]) -> None:
        self._process = process
        self.credit = call_in(process, _start, load)

    def cost(self, question: str, passage: str) -> int:
        return call_in(self._process, _cost, question, passage)

    def answer(self, questions_and_passages: Iterable[tuple[str, str]]) -> Answers:
        return call_in(self._process, _answer, list(questions_and_passages))


@contextmanager
def reader_apart(load: Callable[[], "Reader"]) -> Iterator[ReaderApart]:
    """`load` is called in the other process, so it must be picklable."""
    with parsing_pool(1) as process:
        yield ReaderApart(process, load)


def _start(load: Callable[[], "Reader"]) -> str:
    global _reader
    lower_priority()
    _reader = load()
    return _reader.credit


def _cost(question: str, passage: str) -> int:
    return _reader.cost(question, passage)


def _answer(questions_and_passages: list[tuple[str, str]]) -> Answers:
    return list(map(list, _reader.answer(questions_and_passages)))
