"""Run a pattern base over new text, with no database."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import IO, cast

from patternsmith.errors import UserError
from patternsmith.extraction.events import Event
from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.intake.documents import Columns, Problem
from patternsmith.intake.text import storable
from patternsmith.language.parsing import parse_texts
from patternsmith.language.pool import parsing_pool
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.documents import Document
from patternsmith.workflows.imports.streaming import parse_files
from patternsmith.workflows.projects.bases import base_from


class TextExtractor(Extractor):
    """A pattern base with its parser."""

    def extract(self, text: str, *, doc: str = "", negated: bool = False) -> list[Event]:
        """The events that a text states. `doc` is the id that they carry."""
        return self._read_text(text, doc).events(negated=negated)

    def relevance(self, text: str) -> float:
        """From 0 to 1; a text counts as relevant from 0.5."""
        return self._read_text(text, "").relevance

    def read_files(
        self,
        paths: Sequence[Path],
        columns: Columns,
        report: Callable[[Problem], None],
        scheduler: str | None = None,
    ) -> Iterator[Reading]:
        """As a stream, parsed on every core or on a Dask scheduler's workers."""
        with ExitStack() as stack:
            cluster = stack.enter_context(parsing_pool(scheduler=scheduler)) if scheduler else None
            documents = parse_files(paths, columns, self.base.parser, report, cluster)
            yield from self.read_all(documents)

    def _read_text(self, text: str, doc: str) -> Reading:
        text = storable(text)
        [parse] = parse_texts([text], self.base.parser)
        return self.read(Document(doc, text, parse=parse))


def load_base(file: str | PathLike[str]) -> PatternBase:
    path = Path(file)
    if not path.exists():
        raise UserError(f"There is no file {path}. Write a base with: patternsmith export PROJECT")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            return base_from(cast(IO[bytes], stream), path.name)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{path.name} is damaged: {error}.") from error
