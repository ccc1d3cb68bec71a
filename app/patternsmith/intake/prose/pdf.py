"""PDF files with a text layer."""

import io
import logging
from collections.abc import Iterator

from patternsmith.errors import UserError
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File
from patternsmith.intake.prose.article import Article, join_broken_words
from patternsmith.patterns.documents import Source

# What pypdf mends or skips in a file is not for the user's terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pdf(file: File) -> Iterator[Article | Problem]:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(file.read()))
    if reader.is_encrypted and not reader.decrypt(""):
        raise UserError("The PDF is locked with a password. Save a copy without one.")
    pages = [page.extract_text().strip() for page in reader.pages]
    if not any(pages):
        raise UserError("The PDF has no text layer: it looks scanned. Run OCR on it first.")
    if bare := ", ".join(str(number) for number, page in enumerate(pages, 1) if not page):
        message = f"These pages are blank or scanned, and gave no text: {bare}. The rest was kept."
        yield Problem(file.source, message)
    title = reader.metadata.title if reader.metadata else None
    yield Article(join_broken_words("\n".join(filter(None, pages))), Source(str(title or "")))
