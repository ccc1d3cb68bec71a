"""Parse files as a stream, with no database."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from patternsmith.errors import UserError
from patternsmith.intake.documents import Columns, Problem
from patternsmith.intake.identity import distinct
from patternsmith.intake.reading import read_documents
from patternsmith.language.pool import parse_stream
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame


def parse_files(
    paths: Sequence[Path],
    columns: Columns,
    parser: str,
    report: Callable[[Problem], None],
    executor: Executor | None = None,
    is_wanted: Callable[[str], bool] = lambda text: True,
) -> Iterator[Document]:
    """The documents whose text is wanted, under the ids that an import would give them."""

    def documents() -> Iterator[Document]:
        found = 0
        for item in distinct(read_documents(paths, columns)):
            if isinstance(item, Problem):
                report(item)
                continue
            found += 1
            if is_wanted(item.text):
                yield item
        if not found:
            raise UserError("No documents were found.")

    for document, parse in parse_stream(documents(), lambda d: d.text, parser, executor):
        yield Document(document.id, document.text, document.source, parse)


def frame_record(document: Document, frame: Frame) -> dict[str, Any]:
    """A frame as `parse` writes it."""
    return {
        "doc": document.id,
        frame.pos: frame.trigger,
        "negated": frame.negated,
        "planned": frame.planned,
        "alleged": frame.alleged,
        "tense": frame.tense or None,
        "voice": frame.voice if frame.pos == "verb" else None,
        "infinitive": frame.infinitive,
        "governor": frame.governor or None,
        "start": frame.start,
        "end": frame.end,
        "sentence": frame.sentence,
        "slots": {slot: _fillers(document, places) for slot, places in frame.slots.items()},
    }


def _fillers(document: Document, places: list[int]) -> list[dict[str, Any]]:
    mentions = (document.full_mention(document.parse.phrases[place]) for place in places)
    return [
        {
            "text": document.text_of(mention),
            "start": mention.start,
            "end": mention.end,
            "head": mention.head,
            "class": mention.name_class or None,
        }
        for mention in mentions
    ]
