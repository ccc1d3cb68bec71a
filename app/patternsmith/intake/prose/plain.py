"""Plain text and Markdown."""

import re
from collections.abc import Iterator

from patternsmith.intake import limits
from patternsmith.intake.files import File
from patternsmith.intake.prose.article import Article
from patternsmith.intake.prose.pages import page_from
from patternsmith.intake.sources import source_from
from patternsmith.intake.text import decode

_FRONT_MATTER = re.compile(r"\A---\s*\n(?=[\w-]+:)(.*?)\n---\s*\n", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+):(.*)", re.MULTILINE)
# A note's mark in the text, or at the start of the note.
_NOTE_MARK = re.compile(r"\[\^[\w-]{1,30}\](?::(?= ))?")


def read_plain(file: File) -> Iterator[Article]:
    yield Article(decode(file.read()))


def read_markdown(file: File) -> Iterator[Article]:
    from markdown_it import MarkdownIt

    text, fields = decode(file.read()).replace("\r\n", "\n").replace("\r", "\n"), {}
    limits.check_document(text, file.source)
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        fields = {name: value.strip().strip("\"'") for name, value in _FIELD.findall(front[1])}
    # With HTML on, a ticker such as <NVX> would vanish as a tag.
    markdown = MarkdownIt(options_update={"html": False}).enable("table")
    page = page_from(markdown.render(_NOTE_MARK.sub("", text)), file.source)
    title = fields.pop("title", "") or page.source.title
    yield Article(page.unabridged, source_from(title, fields))
