"""A page's tree to the paragraphs that a reader sees."""

import re
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from patternsmith.intake.prose.article import is_note_mark, superscript
from patternsmith.intake.prose.styles import Styles

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog"),
    *("div", "dl", "dt", "fieldset", "figcaption", "figure", "form", "header", "hr", "legend"),
    *("li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul"),
    *_HEADINGS,
}
_NOT_CONTENT = {
    *("audio", "button", "canvas", "datalist", "del", "footer", "head", "iframe", "nav", "noembed"),
    *("noframes", "noscript", "rp", "rt", "script", "select", "style", "svg", "template"),
    *("textarea", "title", "video"),
}
_NOT_CONTENT_ROLES = {"navigation", "menu", "search", "contentinfo", "tooltip", "doc-noteref"}
_SIDE_BOX = re.compile(
    r"related|recommend|most-?(?:read|popular|viewed)|trending|teaser|promo|sidebar|"
    r"read-?(?:more|next|also)|more-?(?:on|from|stories)|complementary",
    re.IGNORECASE,
)
_RAISED = re.compile(r"vertical-align\s*:\s*super")
_GLUED = re.compile(r"[a-z\d.:][A-Z]")
_LINE_BREAK = "\u2028"


@dataclass
class Paragraph:
    text: str = ""
    heading_level: int = 0
    is_prose: bool = False
    """Whether the page marks it as a paragraph, and not as an item or a box."""
    side_box: int = 0
    """Tells apart the boxes that the page sets beside its text. It is 0 outside them."""
    links: list[tuple[str, str]] = field(default_factory=list)
    """Each linked piece of the text, after the address that it leads to."""


@dataclass(frozen=True)
class _Context:
    """What an element takes over from those around it."""

    block: str = ""
    side_box: int = 0
    address: str = ""
    keeps_lines: bool = False
    stacks_children: bool = False


def render(page: "LexborHTMLParser") -> list[Paragraph]:
    writer, styles = _Writer(), Styles(page)
    # A page can nest deeper than Python can recurse. A string is what follows an element's end.
    waiting: list[tuple[LexborNode | str, _Context]] = []
    if page.body:
        waiting += [(child, _Context()) for child in _children_last_first(page.body)]
    while waiting:
        node, context = waiting.pop()
        if isinstance(node, str):
            writer.separate(node)
        elif node.is_text_node:
            writer.write(node.text_content or "", context)
        elif node.is_element_node and (entered := _enter(node, context, styles, writer)):
            inner, gap = entered
            writer.separate(gap)
            waiting.append((gap, context))
            waiting += [(child, inner) for child in _children_last_first(node)]
    writer.separate("\n")
    return writer.paragraphs


def _children_last_first(node: "LexborNode") -> list["LexborNode"]:
    return list(node.iter(include_text=True))[::-1]


def _enter(
    node: "LexborNode", outer: _Context, styles: Styles, writer: "_Writer"
) -> tuple[_Context, str] | None:
    """The context inside an element and the gap around it, or None if nothing in it is shown."""
    tag, attributes = node.tag or "", node.attributes
    display = styles.display_of(node, attributes)
    if tag in _NOT_CONTENT or display == "none" or attributes.get("role") in _NOT_CONTENT_ROLES:
        return None
    address = (attributes.get("href") or "") if tag == "a" else ""
    if tag == "br":
        writer.separate(_LINE_BREAK)
        return None
    if tag == "sup" or _RAISED.search(attributes.get("style") or ""):
        is_linked = outer.address or node.css_first("a")
        if not (is_linked and len(node.text().strip()) <= 3):
            writer.write(superscript(writer.last_piece, node.text()), outer)
        return None
    if address.startswith("#") and is_note_mark(node.text()):
        return None
    if _follows_another_label(node, attributes.get("class"), writer):
        writer.separate("\n")
    is_block = outer.stacks_children or (
        not display.startswith(("inline", "contents")) if display else tag in _BLOCKS
    )
    names = " ".join(attributes.get(name) or "" for name in ("class", "id", "role"))
    is_side_box = is_block and (tag == "aside" or bool(_SIDE_BOX.search(names)))
    inner = replace(
        outer,
        block=tag if tag in _BLOCKS else outer.block,
        side_box=node.mem_id if is_side_box else outer.side_box,
        address=outer.address if address[:1] in ("", "#") else address,
        keeps_lines=outer.keeps_lines or tag == "pre",
        stacks_children=display in ("flex", "grid") and tag != "p",
    )
    return inner, "\n" if is_block else " " if tag in _BLOCKS or tag == "img" else ""


def _follows_another_label(node: "LexborNode", classes: str | None, writer: "_Writer") -> bool:
    """Whether, as in "2019</time><span class=lead>Norvex", a missing style sheet parted the two."""
    before = node.prev
    if not (before and before.is_element_node and {before.tag, node.tag} <= {"span", "time", "a"}):
        return False
    is_alike = before.tag == node.tag and before.attributes.get("class") == classes
    return not is_alike and bool(_GLUED.match(writer.last_piece[-1:] + node.text()[:1]))


class _Writer:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._current = Paragraph()
        self._pieces: list[str] = []

    @property
    def last_piece(self) -> str:
        return self._pieces[-1] if self._pieces else ""

    def write(self, text: str, context: _Context) -> None:
        if text:
            self._pieces.append(text.replace("\n", _LINE_BREAK) if context.keeps_lines else text)
        if text.strip():
            current = self._current
            current.heading_level = int(context.block[1]) if context.block in _HEADINGS else 0
            current.is_prose, current.side_box = context.block == "p", context.side_box
            if context.address:
                current.links.append((context.address, text.strip()))

    def separate(self, gap: str) -> None:
        """Add a space or a line break or, for a new line, end the paragraph."""
        if gap != "\n":
            self._pieces += filter(None, [gap])
        elif self._pieces:
            lines = "".join(self._pieces).split(_LINE_BREAK)
            self._current.text = "\n".join(" ".join(line.split()) for line in lines).strip()
            if self._current.text:
                self.paragraphs.append(self._current)
            self._current, self._pieces = Paragraph(), []
