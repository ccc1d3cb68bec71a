"""The part of an import that runs in the pool. It imports little, so that processes start fast."""

from patternsmith.index.segment import encode_segment
from patternsmith.intake.stories import fingerprint
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.documents import Document
from patternsmith.store.parses import ParsedBatch, pack_parse


def parse_batch(texts: list[str], parser: str) -> ParsedBatch:
    """The texts' parses, their fingerprints and their segment of the index."""
    if not texts:
        return ParsedBatch([], [], b"")
    parses = zip(texts, parse_texts(texts, parser=parser), strict=True)
    return pack_batch([Document("", text, parse=parse) for text, parse in parses])


def pack_batch(documents: list[Document]) -> ParsedBatch:
    return ParsedBatch(
        [pack_parse(document.parse) for document in documents],
        [fingerprint(document.text) for document in documents],
        encode_segment(documents),
    )
