"""Rewrite a block as the plain prose that the parser was trained on, keeping its offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from patternsmith.language.text.layout import Block
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.stand_ins import plain_ages, plain_amounts

# "<NVX>", "<NVX.N>", "(NYSE: NVX)", "(NVX.N)"
TICKER = (
    r"(?:<|&lt;)[A-Z][A-Z0-9]{0,5}[a-z]?(?:[.\-][A-Za-z]{1,3}){0,2}\.?(?:>|&gt;)"
    r"|\((?:[A-Z][A-Za-z]{1,9}\s?:\s*[A-Z0-9.]{1,8}|[A-Z0-9]{1,6}[a-z]?\.[A-Z]{1,2})\)"
)
# "(FMLN)", "[WHO]"
ACRONYM = r"[(\[](?P<acronym>[A-Z][A-Z0-9&\-]{1,9})[)\]]"

# "re-elect" is one word to the parser only as "reelect"; but to re-sign is not to resign.
PREFIX_HYPHEN = r"(?<=\b(?i:re|co))-(?=(?i:(?!sign|cover|form|lease|op\b|own|based)[a-z]{2}))"

SIGN_NAMES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "₹": "rupee"}
WIRE_WORDS = {
    "mln": "million",
    "bln": "billion",
    "dlr": "dollar",
    "dlrs": "dollars",
    "cts": "cents",
    "pct": "percent",
    "stg": "pounds",
}
_RANKS = "Sgt Lt Capt Col Maj Cpl Pvt Pfc Spc Cmdr Brig Det Insp Supt Const Ofc Atty Msgr Fr Hon"
_AFTER_RANK = "|".join(rf"(?<=\b{rank}\.)" for rank in _RANKS.split())
_NOISE = (
    r"[\x00-\x08\x0e-\x1b\x7f\u200b-\u200f\u2600-\u27bf\ud800-\udfff\ufe0f\ufeff\ufffd"
    r"\U0001f000-\U0001faff®™*_]"
)
# No edit begins inside a word or at a plain space, and saying so first saves most of the search.
_WORTH_TRYING = r"(?!(?<=[a-z])[a-gi-z]| [a-z])"
_KINDS_OF_EDIT = "|".join(
    (
        # Editors' tags, bullets and heading marks before the first word.
        r"(?P<lead>\A(?:\s*\[[^\]a-z]{3,200}\]|\s*(?:[-•·▪>]+|#+)(?=\s))+\s*)",
        # Editors' notes between sentences: "[passage omitted]".
        r"(?P<note>(?<=[.!?])(?:\s+\[[^\[\]a-z]{3,80}\])+(?=\s|$))",
        r"(?P<unreadable><?https?://\S+|(?<!\S)\S{100,})",
        f"(?P<prefix_hyphen>{PREFIX_HYPHEN})",
        rf"(?P<aside>\s*(?:{TICKER}|(?=\(){ACRONYM}|(?<=[A-Z]\s)\[[A-Z]{{2,4}}\]))",
        rf"(?P<space>(?:\s|{_NOISE}){{2,}}|[^\S ]|{_NOISE})",
        r"(?P<wrapped_hyphen>(?<=[^\W\d_])-[ \t]*[\r\n]+\s*(?=[^\W\d_]))",
        # A faulty export has turned a hard space into a hyphen: "years ago.-Ruiz said".
        r"(?P<false_hyphen>(?<=[a-z]{3}[.,!?])-(?:(?=[A-Z\"])|\s+(?=[A-Z\"])))",
        rf"(?P<wire>\b(?i:{'|'.join(WIRE_WORDS)})\b(?![$£]))",
        # Brackets round an inserted word or a company's name, and soft hyphens.
        r"(?P<mark>\[(?=[\w'-]{1,30}\])|(?:<|&lt;)(?=[A-Z])|(?<=[\w.)])(?:>|&gt;)|\xad)",
        r"(?P<bracket>[\[\]])",
        # The parser ends a sentence at the full stop of a title that it does not know.
        rf"(?P<title_stop>\.(?:(?:{_AFTER_RANK})(?=\s+[A-Z])|(?<=\bSr\.)(?=,|\s+[a-z(])))",
        # The parser takes the verb that opens "Will Norvex buy it?" for a first name.
        r"(?P<question>Will(?<![\w,] Will)(?= [A-Z][^?!:;\"“”]{5,200}\?))",
    )
)
_EDITS = re.compile(f"{_WORTH_TRYING}(?:{_KINDS_OF_EDIT})")
_ENDED_SENTENCE = re.compile(r"[a-z]{4}\.\s")
_OPENING = re.compile(r"[(\[<&]")
_ASIDE = re.compile(f"{TICKER}|{ACRONYM}")
_LAST_WORD = re.compile(r"\w{1,30}$")
_FIRST_WORD = re.compile(r"\w{1,30}")


@dataclass
class Passage:
    """What the parser reads of one block."""

    text: str
    origin: list[int]
    """Each character's offset in the document."""


def find_asides(text: str) -> Iterator[re.Match[str]]:
    """Each ticker and bracketed acronym."""
    for opening in _OPENING.finditer(text):
        if aside := _ASIDE.match(text, opening.start()):
            yield aside


def clean(document: str, block: Block, lexicon: Lexicon) -> Passage:
    source = document[block.start : block.end]
    parts: list[str] = []
    origin: list[int] = []
    done = 0
    edits = [(*match.span(), _replacement(match, lexicon)) for match in _EDITS.finditer(source)]
    stand_ins = [*plain_amounts(source), *plain_ages(source, lexicon)]
    for start, end, replacement in sorted(stand_ins + edits, key=itemgetter(0)):
        if start < done:
            continue
        parts.append(source[done:start])
        origin += range(block.start + done, block.start + start)
        if replacement:
            parts.append(replacement)
            last = start if replacement == "-" else end - 1
            origin += [block.start + start] * (len(replacement) - 1) + [block.start + last]
        done = end
    parts.append(source[done:])
    origin += range(block.start + done, block.end)
    return Passage("".join(parts), origin)


def _replacement(match: re.Match[str], lexicon: Lexicon) -> str:
    source, (start, end) = match.string, match.span()
    match match.lastgroup:
        case "space":
            at_edge = start == 0 or end == len(source)
            return (
                "" if at_edge or (match[0] in ("*", "**", "_") and source[end] in ".,;:") else " "
            )
        case "aside":
            return " " if source[end : end + 1].isalnum() or source.startswith("--", end) else ""
        case "false_hyphen":
            return " "
        case "wire":
            word = WIRE_WORDS.get(match[0].casefold(), match[0])
            return word.upper() if match[0].isupper() else word
        case "question":
            is_one_question = not _ENDED_SENTENCE.search(source, start, source.index("?", start))
            return match[0].lower() if is_one_question else match[0]
        case "bracket" if match[0] == "[":
            return "("
        case "bracket":
            return "" if re.search(r"\[[\w'-]{1,30}$", source[max(0, start - 31) : start]) else ")"
        case "wrapped_hyphen":
            before = _LAST_WORD.search(source, max(0, start - 30), start)
            after = _FIRST_WORD.match(source, end)
            is_one_word = before and after and lexicon.is_common((before[0] + after[0]).lower())
            return "" if is_one_word else "-"
    return ""
