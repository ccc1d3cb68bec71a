"""Classic Nexis, where each article opens with "3 of 120 DOCUMENTS".

Under that come the publication, the date, the headline, fields such as "BYLINE:", the text,
more fields, and a copyright notice.
"""

import re
from collections.abc import Sequence

from patternsmith.intake.news.fields import (
    COPYRIGHT,
    article,
    blocks_of,
    date_of,
    is_date_line,
    notes_in,
    one_line,
)
from patternsmith.intake.prose.article import Article

_OF = r"\d[\d,.]* (?:of|von|de|sur|van|di) \d[\d,.]*"
OPENING = re.compile(
    rf"^[^\S\n]*+(?:FOCUS - )?(?:{_OF} DO[CK]UMENT[A-Z]*|Do[ck]umento? {_OF})[^\S\n]*$".replace(
        " ", "[ \xa0]"
    ),
    re.MULTILINE | re.IGNORECASE,
)

# Only these are fields: a text may well open with "LONDON:" or, in a transcript, a name.
_LENGTH = "LENGTH|LÄNGE|LONGUEUR|LENGTE|LONGITUD|EXTENSIÓN|LUNGHEZZA"
_HEADER = (
    f"{_LENGTH}|BYLINE|SECTION|DATELINE|HIGHLIGHT|HEADLINE|SOURCE|SERIES|NAME|EDITION|SHOW|"
    "ANCHORS|GUESTS|REPORTERS|DISTRIBUTION|AUTOR|RUBRIK|ÜBERSCHRIFT|AUTEUR|RUBRIQUE|ORIGINE-DEPECHE|"
    "ENCART|TITRE|SECTIE|SECCIÓN|SEZIONE|AUTORE|BODY|TEXT"
)
_TRAILER_START = (
    "LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|CORRECTION-DATE|SPRACHE|"
    "PUBLIKATIONSTYP|ZEITUNGS-CODE|DATE-CHARGEMENT|LANGUE|TYPE-PUBLICATION|CODE-REVUE|TAAL|IDIOMA|"
    "FECHA-CARGA|LINGUA"
)
_TRAILER = (
    f"{_TRAILER_START}|UPDATE|GRAPHIC|GRAFIK|GRAPHIQUE|URL|NOTES|TYPE|PUB-TYPE|ACC-NO|CORRECTION|"
    "SUBJECT|COMPANY|ORGANIZATION|TICKER|INDUSTRY|PERSON|CITY|STATE|COUNTRY|REGION|GEOGRAPHIC"
)
_HEADER_FIELD, _TRAILER_FIELD, _FIRST_OF_TRAILER, _LENGTH_FIELD = (
    re.compile(rf"({names})[ \xa0]?:") for names in (_HEADER, _TRAILER, _TRAILER_START, _LENGTH)
)
_ANY_FIELD = re.compile(r"([A-ZÄÖÜÉÓ][A-ZÄÖÜÉÓ-]{2,24})[ \xa0]?:")
_OWN_BLOCK = re.compile(rf"^[ \t]*(?=(?:{_HEADER}|{_TRAILER_START})[ \xa0]?:)", re.MULTILINE)
_EDITION = re.compile(
    r"(?:[\w-]+ ){0,3}(?:Edition|EDITION|Ausgabe)(?: \d+| - \w+)?;?|Correction Appended"
)
_MOST_BLOCKS_ABOVE_DATE = 4
_MOST_HEADLINE_BLOCKS = 3


def split_nexis(text: str) -> list[Article]:
    """The articles, without any cover page, or none if this is not the layout."""
    cover, *parts = OPENING.split(text)
    pieces = [_blocks(part) for part in parts]
    sound = sum(
        _date_position(blocks) is not None and any(map(_ANY_FIELD.match, blocks))
        for blocks in pieces
    )
    return [*notes_in(cover), *map(_article, pieces)] if 2 * sound > len(pieces) else []


def _blocks(text: str) -> list[str]:
    """The paragraphs, with each field apart even where no blank line comes before it."""
    return [part.strip() for block in blocks_of(text) for part in _OWN_BLOCK.split(block) if part]


def _date_position(blocks: Sequence[str]) -> int | None:
    heads = enumerate(blocks[: _MOST_BLOCKS_ABOVE_DATE + 1])
    return next((n for n, block in heads if any(map(is_date_line, block.split("\n")[:3]))), None)


def _article(blocks: list[str]) -> Article:
    published, publisher, start = None, "", 0
    if (position := _date_position(blocks)) is not None:
        lines = "\n".join(blocks[: position + 1]).split("\n")
        dated = next(n for n, line in enumerate(lines) if is_date_line(line))
        # Older exports put the copyright notice above the publication.
        publisher = next((line for line in lines[:dated] if not COPYRIGHT.match(line)), "")
        published, start = date_of(lines[dated]), position + 1
    while start + 1 < len(blocks) and _EDITION.fullmatch(blocks[start]):
        start += 1
    end = _trailer_start(blocks, start)
    title, fields, body = _split_header(blocks[start:end])
    name = ""
    for block in blocks[end:]:
        if found := _ANY_FIELD.match(block):
            name, block = found[1], block[found.end() :]
        elif COPYRIGHT.match(block):
            name = "COPYRIGHT"
        fields[name] = one_line(f"{fields.get(name, '')} {block}")
    return article(body, title, published, publisher, fields)


def _trailer_start(blocks: Sequence[str], start: int) -> int:
    ends = (n for n in range(start, len(blocks)) if _FIRST_OF_TRAILER.match(blocks[n]))
    # Some publications give the language above the text, ahead of the length.
    lengths = [n for n, block in enumerate(blocks[: start + 12]) if _LENGTH_FIELD.match(block)]
    end = next((n for n in ends if not lengths or n > lengths[0]), len(blocks))
    while end > start and (
        _TRAILER_FIELD.match(blocks[end - 1])
        or (end == len(blocks) and COPYRIGHT.match(blocks[end - 1]))
    ):
        end -= 1
    return end


def _split_header(blocks: list[str]) -> tuple[str, dict[str, str], list[str]]:
    """The headline, the fields under it, and the text."""
    heads = enumerate(blocks[: _MOST_HEADLINE_BLOCKS + 1])
    first = next((n for n, block in heads if _HEADER_FIELD.match(block)), min(1, len(blocks) - 1))
    first = max(0, first)
    title, fields, body = " ".join(blocks[:first]), {}, blocks[first:]
    while body and (found := _ANY_FIELD.match(body[0])):
        # A field of an unknown name is one only if a known one follows it.
        if not any(map(_HEADER_FIELD.match, body[:2])):
            break
        value = body.pop(0)[found.end() :].strip()
        if found[1] in ("BODY", "TEXT"):
            body.insert(0, value)
            break
        if _LENGTH_FIELD.match(found[0]) and "\n" in value:
            value, body[:0] = value.partition("\n")[0], [value.partition("\n")[2]]
        fields[found[1]] = one_line(value)
    return fields.pop("HEADLINE", title), fields, body
