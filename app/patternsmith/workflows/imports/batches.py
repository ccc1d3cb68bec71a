"""Turn a stream of files' contents into parsed batches, on every core."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from patternsmith.intake.documents import Problem
from patternsmith.intake.identity import Admission, Identities
from patternsmith.language.pool import batched_by_size, map_batches, parsing_pool
from patternsmith.patterns.documents import Document
from patternsmith.store.packing import ParsedBatch
from patternsmith.workflows.imports.parse_task import parse_batch

# Up to this many batches are parsed sooner than a pool's processes would load the parser.
_FEW_BATCHES = 3


@dataclass(frozen=True)
class Batch:
    """A run of the stream: its new documents, what to report, and how far it reaches."""

    admissions: list[Admission]
    problems: list[Problem]
    items_read: int
    documents_read: int


def admitted_batches(
    items: Iterable[Document | Problem], identities: Identities, reported: int
) -> Iterator[Batch]:
    """The problems among the first `reported` items are in the report already."""
    read = (item if isinstance(item, Problem) else identities.admit(item) for item in items)
    items_read = documents_read = 0
    for run in batched_by_size(read, _characters_to_parse):
        admissions, problems = [], []
        for item in run:
            items_read += 1
            if isinstance(item, Problem):
                problems += [item] if items_read > reported else []
                continue
            documents_read += 1
            admissions += [item] if item.document else []
            problems += [item.problem] if item.problem else []
        yield Batch(admissions, problems, items_read, documents_read)


def _characters_to_parse(item: Admission | Problem) -> int:
    return len(item.document.text) if isinstance(item, Admission) and item.document else 0


def parsed_batches(
    batches: Iterator[Batch], parser: str, executor: Executor | None
) -> Generator[tuple[Batch, ParsedBatch], None, None]:
    """Each batch with its parses, in order. Only a few are in memory at a time."""
    first = list(islice(batches, _FEW_BATCHES + 1))
    waiting: deque[Batch] = deque()

    def texts() -> Iterator[list[str]]:
        for batch in chain(first, batches):
            waiting.append(batch)
            yield [d.text for a in batch.admissions if (d := a.document)]

    parse = partial(parse_batch, parser=parser)
    with ExitStack() as stack:
        if executor is None and len(first) > _FEW_BATCHES:
            executor = stack.enter_context(parsing_pool())
        results = map_batches(executor, parse, texts()) if executor else map(parse, texts())
        for parsed in results:
            yield waiting.popleft(), parsed
