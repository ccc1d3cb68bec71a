"""A first look at an import, so that the user can check the columns before it starts."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from patternsmith.intake.documents import GUESS, Columns, Problem
from patternsmith.intake.files import File
from patternsmith.intake.formats import TABLE_READERS
from patternsmith.intake.layouts import Layout
from patternsmith.intake.limits import MB
from patternsmith.intake.reading import read_file
from patternsmith.intake.walking import walk
from patternsmith.patterns.documents import Document

_DOCUMENTS = 5
_PROBLEMS = 10
_LAYOUTS = 20
_FILES = 2000
_ITEMS = 50
_CPU_SECONDS = 2.0
# These are slow to read, and cannot be read in part, so large ones wait for the import.
_SLOW_FORMATS = (".rtf", ".html", ".htm", ".xhtml", ".md", ".markdown")
_SLOW_BYTES = 3 * MB


@dataclass
class Sample:
    """The first documents of the tables that share a layout or, with no layout, of other files."""

    layout: Layout | None
    sources: list[str] = field(default_factory=list)
    documents: list[Document] = field(default_factory=list)


@dataclass(frozen=True)
class Preview:
    samples: list[Sample]
    problems: list[Problem]

    @property
    def has_doubts(self) -> bool:
        return any(sample.layout and sample.layout.doubt for sample in self.samples)


def preview(paths: Sequence[Path], choices: Columns = GUESS) -> Preview:
    """A sample of each layout, and the first problems, from as many files as time allows."""
    samples: dict[str, Sample] = {}
    problems: list[Problem] = []
    deadline = time.thread_time() + _CPU_SECONDS
    for file in islice(walk(paths), _FILES):
        is_prose = isinstance(file, File) and file.suffix not in TABLE_READERS
        if isinstance(file, File) and file.suffix in _SLOW_FORMATS and file.size > _SLOW_BYTES:
            samples.setdefault("", Sample(None)).sources.append(file.source)
        elif not (is_prose and "" in samples and len(samples[""].documents) == _DOCUMENTS):
            items = read_file(file, choices, _ITEMS)
            problems += _take(islice(items, _ITEMS) if is_prose else items, file.source, samples)
        if len(samples) >= _LAYOUTS or time.thread_time() > deadline:
            break
    return Preview(list(samples.values()), problems[:_PROBLEMS])


def _take(
    items: Iterator[Document | Problem | Layout], source: str, samples: dict[str, Sample]
) -> list[Problem]:
    """Add one file's items to the samples, and give its problems."""
    problems, key = [], ""
    for item in items:
        if isinstance(item, Problem):
            problems.append(item)
        elif isinstance(item, Layout):
            key = item.key
            sample = samples.setdefault(key, Sample(item))
            sample.sources.append(item.source)
            # One table's doubt must be put to the user, even if the others of its layout are clear.
            if item.doubt and sample.layout and not sample.layout.doubt:
                sample.layout = item
        else:
            sample = samples.setdefault(key, Sample(None))
            sample.documents += [item][: _DOCUMENTS - len(sample.documents)]
            if not key and source not in sample.sources:
                sample.sources.append(source)
    return problems
