"""The part of an import that runs in the pool. It imports little, so that processes start fast."""

from patternsmith.index.segment import encode_segment
from patternsmith.intake.stories import fingerprint
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.frames import ParsedDocument
from patternsmith.store.packing import ParsedBatch, pack_parse


def parse_batch(texts: list[tuple[str, str, str]], parser: str) -> ParsedBatch:
    """From each document's id, title and text: the parses, the fingerprints and the segment."""
    if not texts:
        return ParsedBatch([], [], b"")
    parses = parse_texts([text for _, _, text in texts], parser=parser)
    documents = [
        ParsedDocument(document_id, text, parse, title)
        for (document_id, title, text), parse in zip(texts, parses, strict=True)
    ]
    return pack_batch(documents)


def pack_batch(documents: list[ParsedDocument]) -> ParsedBatch:
    return ParsedBatch(
        [pack_parse(document.parse) for document in documents],
        [fingerprint(document.text) for document in documents],
        encode_segment(documents),
    )
