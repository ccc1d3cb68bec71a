"""Cut a text into blocks that no sentence crosses: paragraphs, headlines, datelines, items."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from patternsmith.language.text.abbreviations import hidden_sentence_starts
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS

LONGEST_BLOCK = 5000
# No one wraps lines at a greater width, so a text with longer lines breaks them on purpose.
_WIDEST_WRAP = 135

_LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]+")
_ONE_BREAK = ("\n", "\r\n", "\r", "\r\r\n", "\x85", "\u2028")
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_HAS_CONTENT = re.compile(r"[^\W_]")
_DIGIT = re.compile(r"\d")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")
_SENTENCE_BREAK = re.compile(r"""(?<=[^\W_]{4})[.!?]["'”’)\]]*\s+""")
_ITEM = re.compile(r"(?:[-*•·▪]|#{1,6}|\d{1,2}[.)])\s+(?=[^a-z])")
# "LIMA, 4 APR 89 (EFE) --", "LONDON (Reuters) -"
_DATELINE = re.compile(r"[A-Z]{3}[^()]{0,60}?(?:\([^()]{2,90}\)\s+(?:--?|[–—])|\d\s+--)\s")


class Block(NamedTuple):
    start: int
    end: int


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int


def find_blocks(text: str, lexicon: Lexicon) -> Iterator[Block]:
    for lines in _paragraphs(text):
        width = max(line.indent + len(line.text) for line in lines)
        start = lines[0].start
        for line, following in pairwise(lines):
            if _ends_block(line, following, width) or (
                line is lines[0] and _is_headline(line, following, width, lexicon)
            ):
                yield from _pieces(text, start, line.end, lexicon)
                start = following.start
        yield from _pieces(text, start, lines[-1].end, lexicon)


def is_title_case(line: str) -> bool:
    """Whether Each Word That Matters Has A Capital."""
    words = [word for word in _WORD.findall(line) if word.lower() not in FUNCTION_WORDS]
    return len(words) >= 3 and not any(word.islower() and len(word) > 3 for word in words)


def _paragraphs(text: str) -> Iterator[list[_Line]]:
    """Runs of lines between blank lines and rules."""
    lines: list[_Line] = []
    previous_end = 0
    for match in _LINE.finditer(text):
        has_content = _HAS_CONTENT.search(match[0])
        if lines and not (has_content and text[previous_end : match.start()] in _ONE_BREAK):
            yield lines
            lines = []
        if has_content:
            content = match[0].strip()
            indent = len(match[0]) - len(match[0].lstrip())
            start = match.start() + indent
            lines.append(_Line(start, start + len(content), content, indent))
        previous_end = match.end()
    if lines:
        yield lines


def _ends_block(line: _Line, following: _Line, width: int) -> bool:
    if following.text[0].islower():
        return False
    # A list item or a Markdown heading.
    if line.text[0] == "#" or (_ITEM.match(following.text) and not _runs_on(line)):
        return True
    # One paragraph a line.
    if width > _WIDEST_WRAP:
        return not _runs_on(line)
    # The last line of a wrapped paragraph: the next is indented, or would have fitted.
    if _SENTENCE_END.search(line.text):
        return following.indent > line.indent or _has_room(line, following, width)
    # The row of a table.
    return ("    " in line.text and "    " in following.text) or (
        line.indent == following.indent >= 4
        and len(line.text) < 55
        and all(_DIGIT.search(row.text) for row in (line, following))
    )


def _is_headline(line: _Line, following: _Line, width: int, lexicon: Lexicon) -> bool:
    """Whether a paragraph's first line stands alone, though no blank line follows it."""
    # Capitals above ordinary text.
    if line.text.isupper() and not following.text.isupper():
        return " " in line.text
    if following.text[0].islower() or _runs_on(line):
        return False
    if _has_room(line, following, width) and len(line.text) < 0.7 * width:
        return True
    if line.text.isupper():
        return False
    # A word that owes its capital to a new sentence: "Markets fall\nRebels attacked".
    first, second, *_ = [*_WORD.findall(following.text), "", ""]
    if not first.istitle():
        return False
    return first.lower() in FUNCTION_WORDS - {"may", "will", "i"} or (
        second.islower()
        and lexicon.is_common(first.lower())
        and (is_title_case(line.text) or (first.endswith("s") and line.text.split()[-1].islower()))
    )


def _runs_on(line: _Line) -> bool:
    return line.text[-1] in ",-&" or line.text.rsplit(None, 1)[-1].lower() in FUNCTION_WORDS


def _has_room(line: _Line, following: _Line, width: int) -> bool:
    return line.indent + len(line.text) + len(following.text.split(None, 1)[0]) + 8 < width


def _pieces(text: str, start: int, end: int, lexicon: Lexicon) -> Iterator[Block]:
    """The block without its dateline, in pieces that the parser takes in its stride."""
    if dateline := _DATELINE.match(text, start, end):
        yield Block(start, dateline.end())
        start = dateline.end()
    for cut in (*hidden_sentence_starts(text, start, end, lexicon), end):
        yield from _short_pieces(text, start, cut)
        start = cut


def _short_pieces(text: str, start: int, end: int) -> Iterator[Block]:
    while end - start > LONGEST_BLOCK:
        middle, limit = start + LONGEST_BLOCK // 2, start + LONGEST_BLOCK
        if sentence_break := _SENTENCE_BREAK.search(text, middle, limit):
            cut = sentence_break.end()
        else:
            cut = text.rfind(" ", middle, limit) + 1 or limit
        yield Block(start, cut)
        start = cut
    yield Block(start, end)
