"""RTF. striprtf gives bare text, so what the formatting says is first turned into marks."""

import re
from collections.abc import Iterator
from functools import partial

from patternsmith.errors import UserError
from patternsmith.intake import limits
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File
from patternsmith.intake.news.exports import split_export
from patternsmith.intake.prose.article import Article, superscript
from patternsmith.intake.text import decode
from patternsmith.patterns.documents import Source

_BOLD, _RAISED, _LOWERED, _LINE = "\ue000", "\ue001", "\ue002", "\u2028"
_PICTURE_DATA = re.compile(r"(?<![\w\\])[\da-fA-F]{64}[\da-fA-F\r\n]*+")
_BRACE = re.compile(r"\\[\\{}]|([{}])")
_MARKED = re.compile(
    r"""\\\\
    | (?P<hidden>\\v(?![a-z\d])(?:(?!\\v0|\\plain|\\pard?\b)(?:\\.|[^{}\\]))*+)
    | \\super\b[ ]?(?P<raised>(?:\\[a-z]+\d*[ ]?)*?[^\\{}]{1,12})(?=\\nosupersub|\\plain|\})
    | \\(?P<word>page|pagebb|b|line|cell|nestcell)(?![a-z\d])[ ]?
    | (?P<link>\bHYPERLINK(?=\s+["\\]))""",
    re.VERBOSE,
)
_WORDS = {
    "page": "\f",
    "pagebb": "\f",
    "b": _BOLD,
    "line": _LINE,
    "cell": r"\par ",
    "nestcell": r"\par ",
}
_NOT_A_HEADLINE = re.compile(
    r"(?:chapter|part|section|appendix|annex)\s\w+\b.*|\d+[.)] .*|.*[.:]"
    r"|(?:executive )?summary|contents|abstract|introduction|background|findings|conclusions?",
    re.IGNORECASE,
)
_LONGEST_HEADLINE = 200
_MAY_BE_ARTICLES = (
    "Each page opens with a heading, but the file does not look like a news archive's export, so "
    "it is one document. If each page is an article, put “Factiva” or “Nexis” in the file's name."
)


def read_rtf(file: File) -> Iterator[Article | Problem]:
    text, has_hidden_text = _marked_text(file)
    if has_hidden_text:
        yield Problem(file.source, "Hidden text was left out.")
    whole = Article(_paragraphs(text))
    pages = [page.strip() for page in text.split("\f") if _paragraphs(page)]
    if len(pages) < 2 or split_export(whole.text) or not all(map(_opens_with_headline, pages)):
        yield whole
    # An export ends every article with a page break. People put none after their last page.
    elif not _paragraphs(text.rpartition("\f")[2]) or re.search("(?i)factiva|nexis", file.name):
        for number, page in enumerate(pages, 1):
            headline, _, body = _paragraphs(page).partition("\n\n")
            source = Source(headline, origin=f"{file.source}, page {number}")
            yield Article(body, source, f"{file.name}#{number}")
    else:
        yield Problem(file.source, _MAY_BE_ARTICLES)
        yield whole


def _marked_text(file: File) -> tuple[str, bool]:
    """The text with marks for bold type and page breaks, and whether any was hidden."""
    from striprtf.striprtf import rtf_to_text

    check_size = partial(
        limits.check_count,
        limit=limits.MAX_RTF_CHARACTERS,
        things="characters of RTF",
        source=file.source,
    )
    source = decode(file.read()).lstrip()
    # Pictures hold neither of these, so a huge file is refused before they are looked for.
    check_size(source.count(" ") + source.count("\\"))
    source = _PICTURE_DATA.sub("", source)
    if not source.startswith("{\\rtf"):
        raise UserError("This is not RTF. Open it in a word processor and save it again.")
    check_size(len(source))
    braces = (found[1] == "{" for found in _BRACE.finditer(source) if found[1])
    limits.check_nesting(braces, file.source)
    hidden = []

    def mark(found: re.Match[str]) -> str:
        if found["hidden"]:
            hidden.append(re.sub(r"\\[a-z]+-?\d*", "", found["hidden"]).strip())
            return "{}"
        if found["raised"]:
            return "{}" + _RAISED + found["raised"] + _LOWERED
        # striprtf would write a link's address into the text. Braces end the word before a mark.
        return "{}" + _WORDS[found["word"]] if found["word"] else "" if found["link"] else found[0]

    text: str = rtf_to_text(_MARKED.sub(mark, source), errors="replace")  # type: ignore[no-untyped-call]
    # RTF spells an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    raised = re.compile(f"{_RAISED}([^{_LOWERED}]{{0,20}}){_LOWERED}")
    text = raised.sub(
        lambda m: superscript(m.string[max(0, m.start() - 20) : m.start()], m[1]), text
    )
    return text, any(hidden)


def _paragraphs(text: str) -> str:
    lines = re.split(r"[\n\f]\s*", text.replace(_BOLD, ""))
    return "\n\n".join(filter(None, map(str.strip, lines))).replace(_LINE, "\n")


def _opens_with_headline(page: str) -> bool:
    headline, _, body = _paragraphs(page).partition("\n\n")
    fits = len(headline) <= _LONGEST_HEADLINE and not _NOT_A_HEADLINE.fullmatch(headline)
    return page.startswith(_BOLD) and fits and bool(body)
