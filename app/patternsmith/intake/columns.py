"""Guess which columns of a table hold the text, the id and the title."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from patternsmith.intake.documents import Columns, Record

_TEXT_NAME = re.compile(
    r"(full|main|raw|plain|body|article|story|news|doc|document|message)?(text|body|contents?)"
    r"|article|story|document"
)
# In order of preference.
_ID_NAMES = (
    *("id", "docid", "documentid", "articleid", "storyid", "newsid", "textid", "recordid"),
    *("docno", "identifier", "uid", "uuid", "guid"),
)
_TITLE_NAMES = ("title", "headline", "articletitle", "documenttitle", "heading", "subject")
# With no name to go by, the text is the column that is this many times as wordy as any other.
_CLEAR_LEAD = 3


def normal_name(name: str) -> str:
    """A column's name without case, spacing or punctuation: "Doc ID" is "docid"."""
    return re.sub(r"[\W_]+", "", name.casefold())


def is_text_name(name: str) -> bool:
    # "text (2)" is the second of two columns headed "text"; "fields.body" is a nested field.
    return bool(_TEXT_NAME.fullmatch(normal_name(re.sub(r"^(\w+\.)+| \(\d+\)$", "", name))))


def is_id_name(name: str) -> bool:
    return normal_name(name) in _ID_NAMES


def is_known_name(name: str) -> bool:
    return is_text_name(name) or normal_name(name) in (*_ID_NAMES, *_TITLE_NAMES, "relevant")


def column_names(sample: Sequence[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in sample for name in record.fields))


def find_column(wanted: str, names: Sequence[str]) -> str | None:
    """The column that `wanted` names, forgiving case and spacing."""
    if wanted in names:
        return wanted
    return next((name for name in names if normal_name(name) == normal_name(wanted)), None)


def guess_columns(sample: Sequence[Record], chosen: Columns) -> Columns:
    """Fill in the text, id and title. What the table lacks, or leaves in doubt, stays None."""
    names = column_names(sample)
    free = [name for name in names if name != find_column(chosen.text or "", names)]
    id_column = _pick(chosen.id, _ID_NAMES, names, free)
    title_column = _pick(chosen.title, _TITLE_NAMES, names, free)
    others = [name for name in names if name not in (id_column, title_column)]
    text_column = (
        find_column(chosen.text, names)
        if chosen.text
        else _guess_text(sample, others, title_column)
    )
    return replace(chosen, text=text_column, id=id_column, title=title_column)


def _pick(
    chosen: str | None, usual: Sequence[str], names: Sequence[str], free: Sequence[str]
) -> str | None:
    if chosen is not None:
        return find_column(chosen, names) if chosen else None
    return next((found for name in usual if (found := find_column(name, free))), None)


def _guess_text(sample: Sequence[Record], names: Sequence[str], title: str | None) -> str | None:
    words = {name: _mean_words(sample, name) for name in names}
    named = [name for name in names if is_text_name(name)]
    # A column "article" of numbers, or "document" of file names, is not the text.
    candidates = [name for name in named if words[name] > 1]
    if not candidates:
        if plain := [name for name in named if normal_name(name) in {"text", "body"}]:
            return plain[0]
        candidates = [name for name in names if words[name] > 2]
    if not candidates:
        return named[0] if named else title
    best, *rest = sorted(candidates, key=words.__getitem__, reverse=True)
    if best not in named and title and _mean_words(sample, title) > words[best]:
        return None
    return best if not rest or words[best] >= _CLEAR_LEAD * words[rest[0]] else None


def _mean_words(sample: Sequence[Record], name: str) -> float:
    counts = [len(text.split()) for record in sample if (text := text_in(record.fields.get(name)))]
    return fmean(counts) if counts else 0.0


def text_in(value: Any) -> str | None:
    """The text that a field holds, as a string or a list of paragraphs, or else None."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n\n".join(value)
    return value if isinstance(value, str) else None


def has_text_field(fields: dict[str, Any]) -> bool:
    return any(is_text_name(name) and text_in(value) is not None for name, value in fields.items())


def flatten(fields: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested fields as columns of their own, with names such as "fields.body"."""
    flat = {}
    for name, value in fields.items():
        nested = isinstance(value, dict)
        flat.update(flatten(value, f"{prefix}{name}.") if nested else {prefix + name: value})
    return flat
