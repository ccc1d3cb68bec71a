from datetime import date

import pytest

from patternsmith.language.parsing import parse_texts
from patternsmith.language.values.circumstances import Circumstances
from patternsmith.patterns.documents import Document, Source

WEDNESDAY = date(2017, 3, 8)


@pytest.fixture(scope="session")
def marked():
    """Reads a text whose event has a star before each of its triggers: "Smith was *arrested"."""

    def read(text, published=WEDNESDAY):
        pieces = text.split("*")
        plain = "".join(pieces)
        starts = [len("".join(pieces[:i])) for i in range(1, len(pieces))]
        document = Document("", plain, Source(published=published), parse_texts([plain])[0])
        frames = [frame for frame in document.parse.frames if frame.start in starts]
        assert len(frames) == len(starts), "The parser found no frame for a starred word."
        return Circumstances(document), frames

    return read
