"""HTML: whole pages, and markup inside a table's cell."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html.entities import html5
from typing import TYPE_CHECKING, Any

from patternsmith.intake import limits
from patternsmith.intake.dates import read_date
from patternsmith.intake.files import File
from patternsmith.intake.prose.article import Article
from patternsmith.intake.prose.rendering import render
from patternsmith.intake.prose.teasers import without_teasers
from patternsmith.intake.sources import web_address
from patternsmith.intake.text import declared_encoding, decode, storable
from patternsmith.patterns.documents import Source

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

_CHARSET = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=["'\s]*([\w:-]+)""",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET_WITHIN_BYTES = 64 * 1024
# The names of <meta> elements, in lower case and in order of preference.
_TITLE_NAMES = ("citation_title", "og:title")
_DATE_NAMES = (
    *("article:published_time", "og:article:published_time", "og:published_time", "datepublished"),
    *("citation_publication_date", "citation_date", "parsely-pub-date", "dc.date.issued"),
    *("dcterms.issued", "originalpublicationdate", "pubdate", "publishdate", "publish-date"),
    *("publish_date", "publication_date", "published", "dc.date", "dcterms.date", "date"),
)
_PUBLISHER_NAMES = ("og:site_name", "citation_journal_title", "dc.publisher", "publisher")
_BYLINE_TIMES = (
    "[itemprop~=datePublished], time[pubdate], time.published, time.entry-date, "
    "article header time, article > time, .byline time"
)

_TAG_NAMES = (
    "a|article|b|blockquote|body|br|center|div|em|figure|font|h[1-6]|head|hr|html|i|img|li|mark|"
    "ol|p|script|section|small|span|strong|style|sub|sup|table|td|text|title|tr|u|ul"
)
# A lone "<A>" may be a ticker, so it takes an end tag, an attribute, or a break to prove markup.
_MARKUP = re.compile(
    rf"<(?:p|(?i:/(?:{_TAG_NAMES})|br ?/?|(?:{_TAG_NAMES}) [\w-]+=[^<>]{{1,2000}}))>"
)
_NOT_A_TAG = re.compile(rf"<(?![a-z][\w:-]*(?:/?>|\s+[\w:-]+=)|[/!?]|(?i:{_TAG_NAMES})[\s/>])")
# The parser reads the "&lt;NVX>" of old news wires as it stands.
_ENTITY = re.compile(r"&(?!lt;[A-Z])(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_NESTING = re.compile(r"<(/?)(?:div|table|ul|ol|section|blockquote)\b", re.IGNORECASE)


def read_html(file: File) -> Iterator[Article]:
    data = file.read()
    labels = filter(None, _CHARSET.findall(data, 0, _CHARSET_WITHIN_BYTES))
    yield page_from(decode(data, declared_encoding(next(labels, b"").decode())), file.source)


def page_from(markup: str, source: str) -> Article:
    """A page's paragraphs as a browser shows them, without its menus and teasers."""
    page = _parse(markup, source)
    details = _source(page)
    paragraphs = render(page)
    text, unabridged = (
        "\n\n".join(paragraph.text for paragraph in kept)
        for kept in (without_teasers(paragraphs), paragraphs)
    )
    return Article(text, details, unabridged=unabridged)


def without_markup(text: str, source: str) -> str:
    """A cell as it would be shown, if it holds tags or entities. Any other comes back exactly."""
    if "&" in text and not _MARKUP.search(text) and _ENTITY.search(text):
        text = storable(_ENTITY.sub(_character, text).replace("&lt;", "<"))
    if "<" not in text or not _MARKUP.search(text):
        return text
    markup = _NOT_A_TAG.sub("&lt;", text)
    if not re.search(r"<(?:p|div)[\s>]", markup, re.IGNORECASE):
        markup = re.sub(r"\n\s*\n", "<p>", markup)
    paragraphs = without_teasers(render(_parse(markup, source)))
    return "\n\n".join(paragraph.text for paragraph in paragraphs)


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name[0] == "#" or name in html5 else entity[0]


def _parse(markup: str, source: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    limits.check_count(markup.count("<"), limits.MAX_TAGS, "tags", source)
    # Building the tree takes the square of its depth.
    ends = _NESTING.findall(markup)
    limits.check_nesting((not end for end in ends), source)
    return LexborHTMLParser(storable(markup))


def _source(page: "LexborHTMLParser") -> Source:
    metas: dict[str, str] = {}
    for meta in page.css("meta[content]"):
        for name in filter(None, map(meta.attributes.get, ("property", "name", "itemprop"))):
            metas.setdefault(name.lower(), meta.attributes["content"] or "")
    linked = next(_linked_articles(page), {})

    def stated(names: tuple[str, ...]) -> list[str]:
        return [metas[name] for name in names if name in metas]

    def shown(selector: str, attribute: str = "") -> str:
        node = page.css_first(selector)
        return (node.attributes.get(attribute) or node.text()) if node else ""

    def first(*values: Any) -> str:
        texts = (" ".join(storable(value).split()) for value in values if isinstance(value, str))
        return next(filter(None, texts), "")

    dates = [linked.get("datePublished"), *stated(_DATE_NAMES), shown(_BYLINE_TIMES, "datetime")]
    urls = [shown("link[rel=canonical]", "href"), metas.get("og:url"), linked.get("url")]
    publisher = linked.get("publisher")
    return Source(
        first(*stated(_TITLE_NAMES), linked.get("headline"), shown("head title"), shown("h1")),
        next(filter(None, (read_date(first(date)) for date in dates)), None),
        first(*(web_address(first(url)) for url in urls)),
        first(
            *stated(_PUBLISHER_NAMES),
            publisher.get("name") if isinstance(publisher, dict) else publisher,
        ),
    )


def _linked_articles(page: "LexborHTMLParser") -> Iterator[dict[str, Any]]:
    """What the page says of itself in JSON-LD, as news sites do for search engines."""
    for script in page.css('script[type="application/ld+json"]'):
        with suppress(ValueError, RecursionError):
            data = json.loads(script.text(), strict=False)
            items = data.get("@graph", [data]) if isinstance(data, dict) else data
            for item in items if isinstance(items, list) else []:
                if isinstance(item, dict) and "datePublished" in item:
                    yield item
