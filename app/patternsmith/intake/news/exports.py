"""Tell a news archive's export from an ordinary document, whatever format it was saved in.

It takes two things to be one: the line that parts the articles, and a header in most of the parts.
"""

from patternsmith.intake import limits
from patternsmith.intake.news import factiva, nexis, nexis_uni
from patternsmith.intake.prose.article import Article

_LAYOUTS = (
    (nexis.OPENING, nexis.split_nexis),
    (nexis_uni.CLOSING, nexis_uni.split_nexis_uni),
    (factiva.CLOSING, factiva.split_factiva),
)


def split_export(text: str) -> list[Article]:
    """The articles in the text, or none if it is not an export."""
    if not _may_be_export(text):
        return []
    text = "\n".join(text.replace("\ufeff", "").splitlines())
    found = (split(text) for divider, split in _LAYOUTS if divider.search(text))
    return next(filter(None, found), [])


def looks_like_export(text: str) -> bool:
    """Whether lines that part articles stand in it several times over."""
    return _may_be_export(text) and any(len(d.findall(text)) > 2 for d, _ in _LAYOUTS)


def _may_be_export(text: str) -> bool:
    """Every dividing line has the word "document", so most texts need no closer look."""
    if max(map(text.count, "\n\r")) > limits.MAX_EXPORT_LINES:
        return False
    return any(word in text for word in ("ocument", "OCUMENT", "okument", "OKUMENT", "окумент"))
