"""A pattern base as a spaCy pipeline component.

spaCy imports this module whenever it starts, so the rest of Patternsmith is imported on first use.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from spacy.language import Language
from spacy.tokens import Doc

from patternsmith.errors import UserError
from patternsmith.patterns.documents import Document, Source

if TYPE_CHECKING:
    from patternsmith.workflows.exports.applying import TextExtractor

SAVED_NAME = "base.json"


class EventComponent:
    """Sets `doc._.events`, as dictionaries so that the Doc can be saved, and `doc._.relevance`.

    It reads `doc._.source`, a dictionary with any of doc, published, title, url and publisher.
    """

    def __init__(self, base: Path | None, parser: str | None = None, joined: bool = True) -> None:
        self._path, self._parser, self._joined = base, parser, joined
        self._extractor: TextExtractor | None = None
        for name in ("events", "relevance"):
            Doc.set_extension(name, default=None, force=True)
        if not Doc.has_extension("source"):
            Doc.set_extension("source", default=None)

    @property
    def extractor(self) -> "TextExtractor":
        """Opened on first use, since a saved pipeline has its own copy and may lack the file."""
        from patternsmith.workflows.exports.applying import TextExtractor, load_base

        if self._path is None:
            raise UserError('Name the pattern base: config={"base": "FILE.json"}.')
        self._extractor = self._extractor or TextExtractor(load_base(self._path))
        return self._extractor

    def __call__(self, doc: Doc) -> Doc:
        from patternsmith.intake.sources import day_of_publication
        from patternsmith.language.parsing import parse_doc

        if len(doc) and not doc.has_annotation("DEP"):
            raise UserError("Add patternsmith after the pipeline's tagger, parser and ner.")
        parse = parse_doc(doc, self._parser or self.extractor.base.parser)
        # Another component may have put something else under this name.
        given = doc._.source if isinstance(doc._.source, dict) else {}
        texts = (str(given.get(key) or "") for key in ("doc", "title", "url", "publisher"))
        name, title, url, publisher = texts
        source = Source(title, day_of_publication(given.get("published")), url, publisher)
        reading = self.extractor.read(Document(name, doc.text, source, parse))
        doc._.events = msgspec.to_builtins(reading.events(joined=self._joined))
        doc._.relevance = reading.relevance
        return doc

    def incidents(self, docs: Iterable[Doc]) -> list[dict[str, Any]]:
        """The events of Docs that have passed through, grouped by the occurrence they report."""
        from patternsmith.extraction.events import Event
        from patternsmith.workflows.exports.event_columns import Layout

        events = []
        for number, doc in enumerate(docs):
            own = [event | {"doc": event["doc"] or str(number)} for event in doc._.events]
            events += msgspec.convert(own, list[Event])
        layout = Layout(self.extractor.base, self.extractor.base.patterns, grouped=True)
        return list(map(layout.record, self.extractor.incidents(events)))

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        from patternsmith.patterns.base import write_base

        path.mkdir(exist_ok=True)
        (path / SAVED_NAME).write_text(write_base(self.extractor.base), "utf-8")

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> "EventComponent":
        self._path, self._extractor = path / SAVED_NAME, None
        return self


@Language.factory("patternsmith", default_config={"base": None, "parser": None, "joined": True})
def make_component(
    nlp: Language, name: str, base: str | None, parser: str | None, joined: bool
) -> EventComponent:
    return EventComponent(Path(base) if base else None, parser, joined)
