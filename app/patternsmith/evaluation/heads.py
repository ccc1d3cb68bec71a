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
ASIDE = re.compile(r"(?<=\w)\s*(?:[(\[<]|,\s|--)")


@lru_cache(maxsize=100_000)
def head_of(text: str) -> str:
    """An amount's number, else the last word of the phrase proper. Empty for a pronoun."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    number = NUMBER.search(plain)
    if number and (CURRENCY.search(plain) or BARE_AMOUNT.search(plain)):
        return number.group().replace(",", "")

    phrase = ASIDE.split(re.sub(r"['’]s\b|\.", "", plain), maxsplit=1)[0]
    words = [word for word in re.findall(r"\w+", phrase) if not ARTICLE.fullmatch(word)]
    if not words:
        return ""
    rest = takewhile(lambda word: not POSTMODIFIER.fullmatch(word), words[1:])
    head = next((w for w in reversed(list(rest)) if not LEGAL_FORM.fullmatch(w)), words[0])
    return "" if PRONOUN.fullmatch(head) else head
