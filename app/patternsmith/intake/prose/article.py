"""What a reader of running text gives."""

import re
from dataclasses import dataclass, field

from patternsmith.patterns.documents import Source

# "Harlan-" at the end of one line, and "Wick" at the start of the next.
_BROKEN_WORD = re.compile(r"(?<![^\W_])(\w{1,40})[-‐][ \t]*\r?\n[ \t]*(?=(\w{1,40}))")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?: ?[,–-] ?\d{1,3})*|[*†‡§]+)[\])]?|\[[\w ]{1,20}\]")
_TAKES_A_POWER = re.compile(r"(?:(?<![A-Za-z])(?:[kcm]?m|ft|mi|yd)|(?:^|[\s×x])10)\Z")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Article:
    """One document's worth of text. The reading gives it an id and an origin if it has none."""

    text: str
    source: Source = field(default_factory=Source)
    id: str = ""
    unabridged: str = ""
    """A page's text with its links left in, since a news archive makes links of its headlines."""


def superscript(before: str, raised: str) -> str:
    """What stands in the text for raised characters: "st" in "1st", a power, or no note mark."""
    if not _NOTE_MARK.fullmatch(raised.strip()):
        return raised
    # "$40m" is money, not metres.
    is_power = _TAKES_A_POWER.search(before[-10:]) and not re.search(r"[$£€¥] ?[\d.,]+m?\Z", before)
    if is_power and raised.isdecimal():
        return raised.translate(_RAISED)
    return " " if raised != raised.strip() else ""


def is_note_mark(text: str) -> bool:
    return bool(_NOTE_MARK.fullmatch(text.strip()))


def join_broken_words(text: str) -> str:
    """Close up words that a line's end has cut at a hyphen.

    The hyphen stays where it is real: before a capital or a digit, or where the text has it
    elsewhere. It goes where the text has the word whole. The parser judges the others.
    """
    if not _BROKEN_WORD.search(text):
        return text
    words = set(re.findall(r"\w+(?:-\w+)*", text.casefold()))

    def joined(found: re.Match[str]) -> str:
        first, second = found.groups()
        starts_afresh = second[0].isdigit() or second.istitle() or first[-1].isdigit()
        if starts_afresh or f"{first}-{second}".casefold() in words:
            return f"{first}-"
        return first if (first + second).casefold() in words else found[0]

    return _BROKEN_WORD.sub(joined, text)
