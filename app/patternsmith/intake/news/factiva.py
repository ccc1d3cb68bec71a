"""Factiva, where each article closes with its number: "Document LBA0000020170307ed3700abc".

In one layout each field stands under a code, such as HD for the headline. In the other the fields
come unnamed, in a fixed order around the count of words.
"""

import re
from collections.abc import Sequence

from patternsmith.intake.news.fields import (
    COPYRIGHT,
    article,
    date_of,
    is_date_line,
    notes_in,
    one_line,
)
from patternsmith.intake.prose.article import Article

CLOSING = re.compile(
    r"^[^\S\n]*+(?:AN[^\S\n]+)?(?:Do[ck]umento?|Документ)[^\S\n]+(\w{2,12}\d{8}\w{6,12})[^\S\n]*$",
    re.MULTILINE,
)

_CODES = (
    "AN|ART|BY|CLM|CO|CR|CT|CX|CY|ED|ET|GC|HD|IN|IPC|IPD|LA|LP|NGC|NS|PD|PG|PUB|RBBCM|RE|RF|SC|SE|"
    "SN|TD|VOL|WC"
)
_CODED = re.compile(rf"({_CODES})(?:\s+(.*))?")
_TEXT_CODES = ("LP", "TD")
_WORD_COUNT = re.compile(
    r"\d[\d,.\s]*\s(?:words?|mots|Wörter|palabras|parole|palavras|woorden|слов\w*)", re.IGNORECASE
)
_TIME = re.compile(r"\d\d?[:.]\d\d(?:\s.{1,12})?")
_BYLINE = re.compile(r"(?:By|BY|Par|Von|Por|Di|Door) [A-ZÀ-Þ]")
_NAMES = re.compile(r"(?:[A-ZÀ-Þ][\w.'’-]*(?:,? (?:and |in |& )?|\Z)){2,}")
_PAGE_FOOT = re.compile(r"(?:Page \d+ (?:of|sur) \d+\s*)?© \d{4} Factiva, Inc\..*|Page \d+ of \d+")
_LANGUAGE = re.compile(r"English|Anglais|Englisch|Français|French|Deutsch|German|Español|Italiano")
_MASTHEAD = {"Factiva", "Dow Jones"}
_MOST_DETAIL_LINES = 12


def split_factiva(text: str) -> list[Article]:
    """The articles, without any cover page or search summary, or none if this is not the layout."""
    *pieces, rest = CLOSING.split(text)
    found, sound = [], 0
    for piece, number in zip(pieces[::2], pieces[1::2], strict=True):
        known = _read(piece, number)
        sound += bool(known)
        found.append(known or Article(piece.strip(), id=number))
    # A download that was cut short has no number under its last article.
    last = _read(rest, "")
    return found + ([last] if last else notes_in(rest)) if 2 * sound >= len(found) else []


def _read(piece: str, number: str) -> Article | None:
    lines = [line for line in map(str.strip, piece.splitlines()) if not _PAGE_FOOT.fullmatch(line)]
    return _coded(lines, number) or _displayed(lines, number)


def _coded(lines: Sequence[str], number: str) -> Article | None:
    values: dict[str, list[str]] = {}
    code = ""
    for line in lines:
        found = _CODED.fullmatch(line)
        if found and found[1] not in values and _can_follow(code, found[1], found[2]):
            code, line = found[1], found[2] or ""
        values.setdefault(code, []).append(line)
    fields = {code: "\n".join(texts).strip() for code, texts in values.items() if code}
    if not ({"PD", "SN"} <= fields.keys() and fields.keys() & {"HD", *_TEXT_CODES}):
        return None
    body = [fields.pop(code, "") for code in _TEXT_CODES]
    title, published, publisher = fields.pop("HD", ""), date_of(fields.pop("PD")), fields.pop("SN")
    others = {code: one_line(value) for code, value in fields.items() if value}
    return article(body, title, published, publisher, others, number)


def _can_follow(code: str, following: str, value: str | None) -> bool:
    """A line of the text may open with "IN" or "BY". A field there is a list such as "i1 : Oil"."""
    if code not in _TEXT_CODES or not value:
        return True
    return following in ("TD", "RF", "CT", "ART", "IPC", "IPD", "PUB") or " : " in value


def _displayed(lines: Sequence[str], number: str) -> Article | None:
    filled = [n for n, line in enumerate(lines) if line and line not in _MASTHEAD]
    shown = [lines[n] for n in filled]
    counts = (n for n, line in enumerate(shown[:-2]) if _WORD_COUNT.fullmatch(line))
    count = next((n for n in counts if is_date_line(shown[n + 1])), None)
    if count is None:
        return None
    named = count + 2 + bool(_TIME.fullmatch(shown[count + 2]))
    details = list(enumerate(shown))[named : named + _MOST_DETAIL_LINES]
    language = next((n for n, line in details if _LANGUAGE.fullmatch(line)), None)
    if language is not None:
        notice = "".join(shown[language + 1 : language + 2])
        last = language + bool(re.search(r"(?i)copyright|©|\(c\)|reserved|\d{4}\W*$", notice))
    else:
        last = next((n for n, line in details if COPYRIGHT.match(line)), min(named, len(shown) - 1))
    above = shown[max(0, count - 3) : count]
    title = _headline(above)
    header = [line for line in above if line != title] + shown[named + 1 : last + 1]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines[filled[last] + 1 :]))
    publisher = "".join(shown[named : named + 1])
    fields = {"Details": "; ".join(header)}
    return article([text], title, date_of(shown[count + 1]), publisher, fields, number)


def _headline(lines: Sequence[str]) -> str:
    """The headline among the lines over the count of words: a section, it, and a byline."""
    if len(lines) > 1 and (_BYLINE.match(lines[-1]) or _is_names(lines[-1], lines[-2])):
        lines = lines[:-1]
    return max(reversed(lines[-2:]), key=lambda line: min(4, len(line.split())), default="")


def _is_names(line: str, above: str) -> bool:
    """Whether a line is a bare byline. In title case, a headline under a section looks like one."""
    return bool(_NAMES.fullmatch(line[:100])) and (len(above.split()) > 3 or not above.istitle())
