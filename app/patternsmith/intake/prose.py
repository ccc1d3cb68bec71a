"""The formats in which a file is one document."""

import io
import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from patternsmith.errors import UserError
from patternsmith.intake.files import File
from patternsmith.intake.text import decode, storable

_BLOCK_TAGS = (
    *("address", "article", "blockquote", "caption", "dd", "div", "dt", "figcaption", "h1", "h2"),
    *("h3", "h4", "h5", "h6", "header", "hr", "li", "main", "p", "pre", "section", "td", "th"),
)
_NOT_CONTENT = (
    *("button", "footer", "head", "nav", "noscript", "script", "select", "style", "svg"),
    *("template", "title"),
)
_FRONT_MATTER = re.compile(r"\A---\s*\n(?=[\w-]+:)(.*?)\n---\s*\n", re.DOTALL)
_PARAGRAPH_BREAK, _LINE_BREAK = "\u2029", "\u2028"

# What pypdf mends or skips in a file is not for the user's terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Prose:
    text: str
    title: str = ""
    warning: str = ""


def _read_plain(file: File) -> Prose:
    return Prose(decode(file.read()))


def _read_markdown(file: File) -> Prose:
    from markdown_it import MarkdownIt

    source, title = decode(file.read()), ""
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        if stated := re.search(r"^title:(.*)", front[1], re.MULTILINE):
            title = stated[1].strip().strip("\"'")
    # With HTML on, a ticker such as <NVX> would vanish as a tag.
    page = _from_html(MarkdownIt(options_update={"html": False}).enable("table").render(source))
    return Prose(page.text, title or page.title)


def _read_html(file: File) -> Prose:
    return _from_html(decode(file.read()))


def _from_html(markup: str) -> Prose:
    """A page's paragraphs as a browser shows them, without its menus and scripts."""
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    page = etree.fromstring(storable(markup).encode(), parser)
    if page is None:
        return Prose("")
    title = page.xpath("normalize-space(//head/title)") or page.xpath("normalize-space(//h1)")
    paragraphs = (
        "\n".join(" ".join(line.split()) for line in block.split(_LINE_BREAK)).strip()
        for block in "".join(_shown_text(page)).split(_PARAGRAPH_BREAK)
    )
    return Prose("\n\n".join(filter(None, paragraphs)), str(title))


def _shown_text(page: Any) -> Iterator[str]:
    from lxml import etree

    walker = etree.iterwalk(page, events=("start", "end"))
    for event, element in walker:
        if element.tag in _BLOCK_TAGS:
            yield _PARAGRAPH_BREAK
        if event == "end":
            yield (_LINE_BREAK if element.tag == "br" else "") + (element.tail or "")
        elif element.tag in _NOT_CONTENT or element.get("role") == "navigation":
            walker.skip_subtree()
        else:
            yield element.text or ""


def _read_docx(file: File) -> Prose:
    import docx

    document = docx.Document(file.read_package())
    text = "\n\n".join(filter(str.strip, _docx_paragraphs(document.element.body)))
    return Prose(text, document.core_properties.title)


def _docx_paragraphs(body: Any) -> Iterator[str]:
    """Unlike `Document.paragraphs`, takes in tables, text boxes and tracked insertions."""
    # A text box is saved twice, the second time as a fallback for old versions of Word.
    for paragraph in body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]"):
        runs = paragraph.xpath(".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]")
        yield "".join(
            run.text for run in runs if next(run.iterancestors(paragraph.tag)) is paragraph
        )


def _read_pdf(file: File) -> Prose:
    from pypdf import PdfReader

    reader = PdfReader(io.BytesIO(file.read()))
    if reader.is_encrypted and not reader.decrypt(""):
        raise UserError("The PDF is locked with a password. Save a copy without one.")
    pages = [page.extract_text().strip() for page in reader.pages]
    if not any(pages):
        raise UserError("The PDF has no text layer: it looks scanned. Run OCR on it first.")
    bare = ", ".join(str(number) for number, page in enumerate(pages, 1) if not page)
    warning = f"These pages are blank or scanned, and gave no text: {bare}. The rest was kept."
    title = reader.metadata.title if reader.metadata else None
    return Prose("\n".join(filter(None, pages)), str(title or ""), warning if bare else "")


PROSE_READERS: dict[str, Callable[[File], Prose]] = {
    "": _read_plain,
    ".txt": _read_plain,
    ".text": _read_plain,
    ".md": _read_markdown,
    ".markdown": _read_markdown,
    ".html": _read_html,
    ".htm": _read_html,
    ".xhtml": _read_html,
    ".docx": _read_docx,
    ".pdf": _read_pdf,
}
