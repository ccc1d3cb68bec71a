"""How a page's own style sheets lay out its elements: hidden, as a block, or in the line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_DISPLAY = re.compile(r"(?<![\w-])display\s*:\s*([\w-]+)\s*(!important)?", re.IGNORECASE)
_INVISIBLE = re.compile(r"(?<![\w-])visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
# Style sheets that were not saved with the page nearly always hide these.
_HIDDEN_CLASS = re.compile(
    r"\A(?:hidden|hide|d-none)\Z|(?<!\S)(?:sr-only|visually-?hidden|screen-reader-text)(?!\S)"
)
_MOST_RULES = 2000


class Styles:
    def __init__(self, page: "LexborHTMLParser") -> None:
        from selectolax.lexbor import SelectolaxError

        self._displays: dict[int, str] = {}
        rules = (rule for sheet in page.css("style") for rule in _display_rules(sheet))
        for _, selector, display in sorted(islice(rules, _MOST_RULES), key=lambda rule: rule[0]):
            with suppress(SelectolaxError):
                self._displays.update((node.mem_id, display) for node in page.css(selector))

    def display_of(self, node: "LexborNode", attributes: dict[str, str | None]) -> str:
        """The value of CSS's `display`, or nothing if the page leaves it to the browser."""
        stated = _display(attributes.get("style") or "") or self._displays.get(node.mem_id, "")
        is_hidden = (
            ("hidden" in attributes and attributes["hidden"] != "until-found")
            or (node.tag == "dialog" and "open" not in attributes)
            or (not stated and _HIDDEN_CLASS.search(attributes.get("class") or ""))
        )
        return "none" if is_hidden else stated


def _display(declarations: str) -> str:
    if _INVISIBLE.search(declarations):
        return "none"
    found = _DISPLAY.findall(declarations)
    return found[-1][0].lower() if found else ""


def _display_rules(sheet: "LexborNode") -> Iterator[tuple[tuple[int, ...], str, str]]:
    """Each rule that sets `display` on a wide screen, as its precedence, selector and value."""
    if not _is_for_screens(sheet.attributes.get("media") or ""):
        return
    pieces = _BRACE.split(_COMMENT.sub("", sheet.text()))
    opened: list[str] = []
    for piece, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            opened.append(piece.rpartition(";")[2].strip())
        elif opened:
            selectors = opened.pop()
            if (display := _display(piece)) and all(map(_is_for_screens, opened)):
                for selector in selectors.split(","):
                    classes = sum(map(selector.count, ".[:"))
                    yield ("!important" in piece, selector.count("#"), classes), selector, display


def _is_for_screens(media: str) -> bool:
    return not re.search(r"print|max-width|keyframes", media, re.IGNORECASE)
