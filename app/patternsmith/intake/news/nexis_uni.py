"""Nexis Uni and Lexis Advance, where each article closes with "End of Document".

It opens with the headline, the publication and the date. A copyright notice and fields such as
"Byline:" follow, then the heading "Body", the text, and more fields.
"""

import re
from collections.abc import Sequence

from patternsmith.intake.news.fields import (
    COPYRIGHT,
    COVER,
    article,
    date_of,
    is_date_line,
    notes_in,
    one_line,
)
from patternsmith.intake.prose.article import Article

CLOSING = re.compile(
    r"^[^\S\n]*+(?:End of Document|Ende des Dokuments|Fin d[ue] document|Fin del documento|"
    r"Einde (?:van )?(?:het )?document|Fine del documento|Fim do documento)[^\S\n]*$",
    re.MULTILINE | re.IGNORECASE,
)

_BODY = re.compile(r"Body|Text|Textkörper|Corps|Texte|Cuerpo|Texto|Corpo|Testo|Tekst")
_LENGTH = re.compile(r"(?:Length|Länge|Longueur|Lengte|Longitud|Extensión|Lunghezza)\s?:\s*\d")
_FIELD = re.compile(r"([A-ZÄÖÜÉ][\w/-]{1,20}(?: [\w-]{1,20}){0,2})\s?:\s*(.*)")
_TRAILER_HEADING = re.compile(r"Classification|Klassifizierung|Clasificación|Graphic|Grafik")
_LOAD_DATE = re.compile(r"(?:Load-Date|Ladedatum|Date de chargement|Fecha de carga)\s?:")
# A PDF has this at the head of each page, with the headline under it.
_PAGE_HEAD = re.compile(r"Page \d+ of \d+")
_NO_ARTICLE = re.compile(r"\s*+(?:Page \d+ of \d+\s*)*(?:\Z|Bibliography\n\s*1\.)")
_MOST_HEADLINE_LINES = 4
_MOST_HEADER_LINES = 30


def split_nexis_uni(text: str) -> list[Article]:
    """The articles, without any cover page, or none if this is not the layout."""
    pieces = [piece for piece in CLOSING.split(text) if not _NO_ARTICLE.match(piece)]
    found = [_read([line.strip() for line in piece.splitlines()]) for piece in pieces]
    if 2 * sum(map(bool, found)) < len(found) or not any(found):
        return []
    # What does not fit the layout is kept whole.
    parts = zip(found, pieces, strict=True)
    return [item for known, piece in parts for item in known or [Article(piece.strip())]]


def is_result_list(text: str) -> bool:
    """Whether it is the cover page alone, which comes with a download of one file an article."""
    has_labels = "Job Number:" in text[:500] and "Client/Matter:" in text[:2000]
    return has_labels and not CLOSING.search(text) and "Length:" not in text


def _read(lines: list[str]) -> list[Article]:
    """The article, after any notes above it, or nothing if the lines are not one."""
    filled = [n for n, line in enumerate(lines) if line and not _PAGE_HEAD.fullmatch(line)]
    shown = [lines[n] for n in filled]
    marks = [n for n, line in enumerate(shown) if _BODY.fullmatch(line) or _LENGTH.match(line)]
    dated = next(filter(None, (_date_position(shown, mark) for mark in marks)), None)
    if dated is None:
        return []
    marks = [mark for mark in marks if mark > dated]
    heading = next((n for n in marks if _BODY.fullmatch(shown[n])), None)
    if heading is None or heading > dated + _MOST_HEADER_LINES:
        heading = marks[0]
        while heading + 1 < len(shown) and _FIELD.fullmatch(shown[heading + 1]):
            heading += 1
    above = shown[: dated - 1]
    has_cover = (
        len(above) > _MOST_HEADLINE_LINES
        or len("".join(above[:-1])) > 300
        or any(map(COVER.match, above))
    )
    title = " ".join(dict.fromkeys(above[-1:] if has_cover else above))
    end = _trailer_start(shown, heading + 1)
    body = lines[filled[heading] + 1 : filled[end] if end < len(filled) else None]
    fields = _fields(shown[dated + 1 : heading + 1]) | _fields(shown[end:])
    text = _without_page_heads(body, title)
    notes = notes_in("\n\n".join(above[:-1])) if has_cover else []
    return [*notes, article([text], title, date_of(shown[dated]), shown[dated - 1], fields)]


def _date_position(lines: Sequence[str], below: int) -> int | None:
    """The date line above the fields, with room over it for a headline and a publication."""
    notices = [n for n in range(max(0, below - 8), below) if COPYRIGHT.match(lines[n])]
    start = notices[0] if notices else below
    nearest_first = range(start - 1, max(1, start - _MOST_HEADER_LINES), -1)
    return next((n for n in nearest_first if is_date_line(lines[n])), None)


def _trailer_start(lines: Sequence[str], start: int) -> int:
    for position in range(start, len(lines)):
        if _LOAD_DATE.match(lines[position]) or _TRAILER_HEADING.fullmatch(lines[position]):
            # An article may have such a heading of its own, with many lines of text under it.
            rest = lines[position + 1 :]
            if sum(not _FIELD.fullmatch(line) for line in rest) <= _MOST_HEADER_LINES:
                return position
    return len(lines)


def _fields(lines: Sequence[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    name = "Edition"
    for line in lines:
        if COPYRIGHT.match(line):
            name = "Copyright"
        elif found := _FIELD.fullmatch(line):
            name, line = found.groups()
        elif _TRAILER_HEADING.fullmatch(line) or _BODY.fullmatch(line):
            name = line
            continue
        fields[name] = one_line(f"{fields.get(name, '')} {line}")
    return fields


def _without_page_heads(lines: Sequence[str], title: str) -> str:
    kept = []
    for before, line in zip(["", *lines], lines, strict=False):
        is_repeated_title = _PAGE_HEAD.fullmatch(before) and title.startswith(line.rstrip(" .…"))
        if not (is_repeated_title or _PAGE_HEAD.fullmatch(line)):
            kept.append(line)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept))
