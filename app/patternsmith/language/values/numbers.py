"""Read sums of money, percentages and counts from plain text, with no parser."""

import re
from decimal import Decimal
from typing import NamedTuple

from text_to_num import text2num

from patternsmith.language.values.currencies import (
    Currency,
    currency_names,
    currency_signs,
    plain_name,
)
from patternsmith.patterns.frames import MONEY, NUMBER, PERCENT
from patternsmith.patterns.values import Value

_SCALES = {
    "dozen": 12,
    "hundred": 100,
    **dict.fromkeys(("thousand", "k"), 10**3),
    **dict.fromkeys(("lakh", "lakhs", "lac", "lacs"), 10**5),
    **dict.fromkeys(("million", "millions", "mln", "mil", "mio", "mn", "mm", "m"), 10**6),
    **dict.fromkeys(("crore", "crores", "cr"), 10**7),
    **dict.fromkeys(("billion", "billions", "bln", "bil", "bn", "b"), 10**9),
    **dict.fromkeys(("trillion", "trln", "trn", "tln", "tn", "t"), 10**12),
}
# Without a currency these may be metres, tonnes or part of a name.
_DOUBTFUL_SCALES = frozenset(("k", "m", "mm", "b", "t", "cr", "mil"))
_FRACTIONS = {"½": "1/2", "¼": "1/4", "¾": "3/4"}
_NUMBER_WORD = (
    "(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b"
)
_DIGITS = re.compile(
    r"""(?: (?P<grouped> \d{1,3} (?:,\d\d){0,4} (?:[,\xa0\u202f]\d{3}|[ ]000){1,5} (?:\.\d{1,9})? )
          | (?P<dotted>  \d{1,3} (?:\.\d{3}){2,5} (?:,\d\d?)? | \d{1,3} (?:\.\d{3})? ,\d\d? )
          | (?P<plain>   \d{1,18} (?:\.\d{1,9})? | \.\d{1,9} ) )
        (?P<fraction> [- ]\d\d?/[1-9]\d?\b | [ ]?[½¼¾] )? (?![.,]?\d)""",
    re.VERBOSE,
)
_WORDS = re.compile(
    rf"""(?P<words> {_NUMBER_WORD}
            (?: (?:\s(?:hundred|thousand)(?:\sand)?)? [-\s] {_NUMBER_WORD} ){{0,6}} )
         (?P<half> \sand\sa\shalf )?
       | (?P<share> (?:a\s)? (?:half|quarter) (?:\sof)? (?:[-\s]a)? | a )
         (?=[-\s](?:dozen|hundred|thousand|lakh|crore|[mb]illion|trillion)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_SCALE = re.compile(rf"(\s*|-)({'|'.join(_SCALES)})(?![\w&'’])", re.IGNORECASE)
_SIGN = re.compile(
    r"(?:(?<![A-Za-z.])(?:[A-Z][A-Za-z.]{0,3})?[$£¥¢₵]|\$[A-Z]{1,2}|[$£€¥৳฿\u20a0-\u20bf]"
    r"|\b(?:[A-Z][A-Za-z]{0,3}\.?|kr))\s?\Z"
)
_PERCENT = re.compile(r"(?:\s*|-)(?:%|(?:per\s*cent|pct|pc)\b)", re.IGNORECASE)
_UNIT = re.compile(r"(?:\s*|-)(U\.S\.|[^\W\d_]+|[$£€¥])")
_WEIGHED = re.compile(r"\bweigh\w*\s(?:\w+\s){0,2}\Z", re.IGNORECASE)
_WEIGHT = re.compile(r"-pound|\spounds?\s+of\b", re.IGNORECASE)
_RANGE = re.compile(r"\s?[-–]\s?|(?:\s+|-)(to|and|or)(?:\s+|-)", re.IGNORECASE)
_HEDGE = (
    "(?:about|around|roughly|nearly|almost|approximately|some|over|under|only|just|another|further"
    r"|estimated|at\sleast|at\smost|(?:more|less|fewer)\sthan|up\sto|as\s(?:many|much)\sas)\s+"
)
_BETWEEN = re.compile(rf"\bbetween\s+(?:{_HEDGE})?\Z", re.IGNORECASE)
# After these words, "5 to 9" gives a change or a starting point, and then the result.
_CHANGE = re.compile(
    r"\b(?:from|by|up|down|r[io]s(?:e[ns]?|ing)|f[ae]ll\w*|gr[eo]w\w*|(?:gain|climb|jump|drop|slip"
    rf"|increas|decreas|declin|advanc|surg|plung|eas)\w*|slid|lost|added|shed)\s+(?:{_HEDGE})?\Z",
    re.IGNORECASE,
)
_WIDEST_RANGE = 10
_OPENING = re.compile(rf"\s*(?:(?:the|an?|all|between|no)\s+|{_HEDGE})*", re.IGNORECASE)
_NOT_COUNTED = re.compile(
    r"[\w/:]|-\w|\s+(?:(?:year|month|week|day)s?[-\s]old\b|mm\b|[ap]\.?m\b|o.clock|calib|gauge)",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_PLURAL = re.compile(r"(?:s|men|people|children|police|staff|personnel)\Z", re.IGNORECASE)
FIRST_DIGIT = re.compile(r"\d(?<![\d,]\d)(?<!\d\.\d)")


class Amount(NamedTuple):
    start: int
    end: int
    name_class: str
    """MONEY, PERCENT or NUMBER."""
    value: Value


class _Term(NamedTuple):
    """One number with its sign, scale and unit: a whole amount, or one end of a range."""

    start: int
    end: int
    number: Decimal
    scale: int
    name_class: str
    currency: Currency | None
    has_sign: bool


def value_of(text: str) -> Value | None:
    """The number in an amount or a count: "$40m", "51 pct", "at least 25 guerrillas".

    A number that counts nothing gives None: "13-year-old", "Boeing 747", "COVID-19".
    """
    text = " ".join(text.split())
    opening = _OPENING.match(text)
    assert opening
    # The article in "a dozen" is part of the number.
    for at in (opening.end(), max(opening.end() - 2, 0)):
        amount = read_amount(text, at)
        if amount and (amount.name_class != NUMBER or _is_count(text, amount)):
            return amount.value
    sums = (read_amount(text, digit.start()) for digit in FIRST_DIGIT.finditer(text))
    return next((found.value for found in sums if found and found.name_class == MONEY), None)


def read_amount(text: str, at: int) -> Amount | None:
    """The amount whose first number begins at `at`. Its span takes in a sign before that."""
    if text[at - 1 : at] == "." and text[max(at - 2, 0) : at - 1] in (" ", "$", "£", "€", ""):
        at -= 1
    low = _read_term(text, at)
    if low is None:
        return None
    return _read_range(text, low) or Amount(
        low.start, low.end, low.name_class, _value(low.number * low.scale, None, low.currency)
    )


def _is_count(text: str, amount: Amount) -> bool:
    number, rest = text[amount.start : amount.end], text[amount.end :]
    if number.startswith(".") or _NOT_COUNTED.match(rest):
        return False
    # "2016 election" and "Three Mile Island" count nothing, but "three Americans" does.
    is_label = _YEAR.fullmatch(number) or (rest.istitle() and amount.value.amount != 1)
    return not is_label or _PLURAL.search(rest) is not None


def _value(amount: Decimal, up_to: Decimal | None, currency: Currency | None) -> Value:
    code, worth = (currency.code, Decimal(str(currency.worth))) if currency else (None, Decimal(1))
    return Value(float(amount * worth), code, None if up_to is None else float(up_to * worth))


def _read_range(text: str, low: _Term) -> Amount | None:
    """Read "$40m to $50m", "3-4 billion euros" or "between 5 and 10 percent"."""
    link = _RANGE.match(text, low.end)
    if link is None:
        return None
    word, before = (link[1] or "").lower(), max(low.start - 30, 0)
    between = _BETWEEN.search(text, before, low.start)
    is_change = word == "to" and _CHANGE.search(text, before, low.start)
    if is_change or (word == "and" and not between):
        return None
    digit = FIRST_DIGIT.search(text, link.end(), link.end() + 7)
    is_sum = low.name_class == MONEY
    # The upper end may be in words only after a word: "7-Eleven" is no range.
    high = _read_term(text, link.end(), is_sum) if word else None
    if high is None and digit:
        high = _read_term(text, digit.start(), is_sum)
    if not high or high.start != link.end() or not _have_one_unit(low, high, bool(word)):
        return None
    bottom, top = low.number * low.scale, high.number * high.scale
    if low.scale == 1 and low.number < high.number:
        bottom *= high.scale
    if not bottom < top <= bottom * _WIDEST_RANGE:
        return None
    unit = high if low.name_class == NUMBER else low
    start = between.start() if between else low.start
    return Amount(start, high.end, unit.name_class, _value(bottom, top, unit.currency))


def _have_one_unit(low: _Term, high: _Term, is_worded: bool) -> bool:
    if low.name_class == NUMBER:
        return not high.has_sign
    # "$40-50" and "$40 to 50 million" are ranges, but "paid $40 to 50 workers" holds none.
    if high.name_class == NUMBER:
        return low.has_sign and (high.scale > 1 or not is_worded)
    return (low.name_class, low.currency) == (high.name_class, high.currency)


def _read_term(text: str, at: int, is_sum: bool = False) -> _Term | None:
    found = _read_number(text, at)
    if found is None:
        return None
    number, number_end = found
    scale, end, is_doubtful = _read_scale(text, number_end)
    is_large = scale > 1 or number >= 10_000
    start, signed = _read_sign(text, at, is_large)
    if not signed and text[at - 1 : at].isalnum():
        return None
    named, unit_end = _read_unit(text, at, end, is_large)
    if signed:
        # In "$5 million Canadian dollars" the name says more than the sign.
        currency, end = (named, unit_end) if named and text[start] == "$" else (signed, end)
        return _Term(start, end, number, scale, MONEY, currency, True)
    if named:
        return _Term(at, unit_end, number, scale, MONEY, named, False)
    if percent := _PERCENT.match(text, number_end):
        return _Term(at, percent.end(), number, 1, PERCENT, None, False)
    # "5m people" is a count, but "100m sprint" and "3M" are not.
    counted = _UNIT.match(text, end)
    is_count = text[end - 1] in "mk" and counted and _PLURAL.search(counted[1])
    if is_doubtful and not (is_sum or is_count):
        scale, end = 1, number_end
    return _Term(at, end, number, scale, NUMBER, None, False)


def _read_number(text: str, at: int) -> tuple[Decimal, int] | None:
    if digits := _DIGITS.match(text, at):
        # Much of Europe writes "1.200.000" and "2,5".
        dotted = (digits["dotted"] or "").replace(".", "").replace(",", ".")
        number = Decimal(digits["plain"] or dotted or re.sub(r"[,\s]", "", digits["grouped"]))
        if fraction := (digits["fraction"] or "").strip("- "):
            above, below = _FRACTIONS.get(fraction, fraction).split("/")
            number += Decimal(above) / Decimal(below)
        return number, digits.end()
    words = _WORDS.match(text, at)
    if words is None:
        return None
    if share := (words["share"] or "").lower():
        return Decimal(0.5 if "half" in share else 0.25 if "quarter" in share else 1), words.end()
    try:
        whole = text2num(" ".join(words["words"].lower().split()), "en")
    except ValueError:
        return None
    return whole + Decimal(0.5 if words["half"] else 0), words.end()


def _read_scale(text: str, at: int) -> tuple[int, int, bool]:
    """The factor of "m" or "lakh crore", its end, and whether it may mean something else."""
    scale, is_doubtful = 1, False
    while (found := _SCALE.match(text, at)) and (word := found[2].lower()) in _SCALES:
        is_stray_letter = bool(found[1]) and len(word) == 1 and word != "m"
        if is_stray_letter or _SCALES[word] <= scale:
            break
        scale, at, is_doubtful = scale * _SCALES[word], found.end(), word in _DOUBTFUL_SCALES
    return scale, at, is_doubtful


def _read_sign(text: str, at: int, is_large: bool) -> tuple[int, Currency | None]:
    found = _SIGN.search(text, max(at - 6, 0), at)
    if found is None:
        return at, None
    sign = found[0].rstrip()
    currency = currency_signs().get(sign)
    if currency is None:
        # "Z$" is some country's dollar.
        return (at, None) if sign[-1].isalpha() or "." in sign else (found.start(), Currency(None))
    if currency.needs_scale and (not is_large or (len(sign) == 1 and sign != found[0])):
        return at, None
    return found.start(), currency


def _read_unit(text: str, start: int, at: int, is_large: bool) -> tuple[Currency | None, int]:
    """The currency that is named from `at` on, after a number at `start`, and the name's end."""
    words: list[str] = []
    found: tuple[Currency | None, int] = None, at
    end = at
    while len(words) < 4 and (unit := _UNIT.match(text, end)):
        word, end = unit[1], unit.end()
        words.append(word)
        if word == "p" and unit[0] == word:
            return currency_names()["pence"], end
        currency = currency_names().get(plain_name(" ".join(words)))
        # "40 million EUR" and "40€", but not the "$" of the next sum.
        is_sign = not word.isalpha() or (len(word) == 3 and word.isupper())
        if len(words) == 1 and is_sign and not text[end : end + 1].isdigit():
            currency = currency or currency_signs().get(word)
        # "Rhodesian dollars" are not American.
        if not currency and len(words) == 2 and words[0].istitle() and word.islower():
            currency = currency_names().get(plain_name(word))
            currency = currency and currency._replace(code=None)
        if currency and (is_large or not currency.needs_scale):
            found = currency, end
        elif word.islower():
            break
    is_pounds = found[0] is not None and words[0].lower().startswith("pound")
    if is_pounds and not is_large and _WEIGHED.search(text, max(start - 30, 0), start):
        return None, at
    weight = _WEIGHT.match(text, at)
    return (None, at) if weight and (not is_large or weight[0][0] != "-") else found
