"""A pattern base as a spaCy pipeline component.

spaCy imports this module whenever it starts, so the rest of Patternsmith is imported on first use.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from spacy.language import Language
from spacy.tokens import Doc

from patternsmith.errors import UserError
from patternsmith.patterns.documents import Document

if TYPE_CHECKING:
    from patternsmith.extraction.extractor import Extractor

SAVED_NAME = "base.json"


class EventComponent:
    """Sets `doc._.events`, as dictionaries so that the Doc can be saved, and `doc._.relevance`."""

    def __init__(self, base: Path | None, parser: str | None = None) -> None:
        self._path = base
        self._parser = parser
        self._extractor: Extractor | None = None
        for name in ("events", "relevance"):
            Doc.set_extension(name, default=None, force=True)

    @property
    def extractor(self) -> "Extractor":
        """Opened on first use, since a saved pipeline has its own copy and may lack the file."""
        from patternsmith.workflows.exports.applying import TextExtractor, load_base

        if self._path is None:
            raise UserError('Name the pattern base: config={"base": "FILE.json"}.')
        self._extractor = self._extractor or TextExtractor(load_base(self._path))
        return self._extractor

    def __call__(self, doc: Doc) -> Doc:
        from patternsmith.language.parsing import parse_doc

        if len(doc) and not doc.has_annotation("DEP"):
            raise UserError("Add patternsmith after the pipeline's tagger, parser and ner.")
        parse = parse_doc(doc, self._parser or self.extractor.base.parser)
        reading = self.extractor.read(Document("", doc.text, parse=parse))
        doc._.events, doc._.relevance = msgspec.to_builtins(reading.events()), reading.relevance
        return doc

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        from patternsmith.patterns.base import write_base

        path.mkdir(exist_ok=True)
        (path / SAVED_NAME).write_text(write_base(self.extractor.base), "utf-8")

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> "EventComponent":
        self._path, self._extractor = path / SAVED_NAME, None
        return self


@Language.factory("patternsmith", default_config={"base": None, "parser": None})
def make_component(
    nlp: Language, name: str, base: str | None, parser: str | None
) -> EventComponent:
    return EventComponent(Path(base) if base else None, parser)
