"""The head-word rule by which a filler is compared with an answer key."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile

PRONOUN = re.compile(r"i|me|we|us|you|he|him|she|her|it|they|them|whom?|which|that|this|th[eo]se")
POSTMODIFIER = re.compile(r"of|in|at|on|for|from|with|by|to|near|who|which|that")
LEGAL_FORM = re.compile(r"inc|corp|co|ltd|plc|ag|sa|nv|llc|lp|jr|sr")
ARTICLE = re.compile(r"an?|the")
CURRENCY = re.compile(r"[$£€]|\b(?:dlrs?|dollars?|stg|yen|euros?|francs|marks|bitcoins?|btc)\b")
BARE_AMOUNT = re.compile(r"(?:mln|illion|^[\d.,]+)$")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
UNSAID = re.compile(r"['’]s\b|\.")
ASIDE = re.compile(r"(?<=\w)\s*(?:[(\[<]|,\s|--)")


@lru_cache(maxsize=100_000)
def head_of(text: str) -> str:
    """An amount's number, else the last word of the phrase proper. Empty for a pronoun."""
    plain = _plain(text)
    if (number := NUMBER.search(plain)) and _is_amount(plain):
        return number.group().replace(",", "")

    phrase = ASIDE.split(UNSAID.sub("", plain), maxsplit=1)[0]
    words = [word for word in re.findall(r"\w+", phrase) if not ARTICLE.fullmatch(word)]
    if not words:
        return ""
    rest = takewhile(lambda word: not POSTMODIFIER.fullmatch(word), words[1:])
    head = next((w for w in reversed(list(rest)) if not LEGAL_FORM.fullmatch(w)), words[0])
    return "" if PRONOUN.fullmatch(head) else head


def words_of(text: str) -> set[str]:
    words = re.findall(r"\w+", UNSAID.sub("", _plain(text)))
    return {word for word in words if not (ARTICLE.fullmatch(word) or LEGAL_FORM.fullmatch(word))}


def is_mention(filler: str, mention: str) -> bool:
    """The stricter rule for rows: one head, and the words of one all in the other."""
    head, ours, theirs = head_of(filler), words_of(filler), words_of(mention)
    if not head or head != head_of(mention):
        return False
    return ours <= theirs or theirs <= ours or (head[0].isdigit() and _is_amount(_plain(filler)))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _is_amount(plain: str) -> bool:
    return bool(CURRENCY.search(plain) or BARE_AMOUNT.search(plain))
