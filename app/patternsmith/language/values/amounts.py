"""Find sums of money and percentages, in wire style too: "25 mln dlrs", "$4.5m", "51 pct"."""

import re

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.name_words import CURRENCIES, NUMBER_WORDS
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.patterns.frames import MONEY, PERCENT

_CURRENCY_SIGN = re.compile(r"[a-z.]{0,4}[$£€¥₹]|usd|eur|gbp|jpy|chf")
_SCALES = NUMBER_WORDS | {"m", "bn", "b", "k", "mn"}
_UNITS = CURRENCIES | {"percent", "pct", "%", "per"}


def find_amounts(t: Tokens) -> list[Name]:
    amounts: list[Name] = []
    done = 0
    for i in [i for i, tag in enumerate(t.tag) if tag == "CD" or t.word[i][0].isdigit()]:
        if i < done:
            continue
        first, limit = t.sentences[t.sentence[i]]
        signed = i > max(first, done) and _CURRENCY_SIGN.fullmatch(t.lower[i - 1])
        done = _end_of_number(t, i, limit)
        name_class, after = _unit(t, done, limit)
        if signed:
            done = after if name_class == MONEY else done
            amounts.append(Name(i - 1, done, MONEY))
        elif name_class:
            done = after
            amounts.append(Name(i, done, name_class))
    return amounts


def _end_of_number(t: Tokens, i: int, limit: int) -> int:
    i += 1
    while i < limit:
        if t.lower[i] in _SCALES:
            i += 1
        # A range or a fraction: "45-50", "24-1/8".
        elif t.word[i] == "-" and i + 1 < limit and t.tag[i + 1] == "CD" and t.touches_previous(i):
            i += 2
        else:
            break
    return i


def _unit(t: Tokens, i: int, limit: int) -> tuple[str, int]:
    """The class that the words from `i` on give to the number before them, and their end."""
    # "25 million Canadian dollars", "a 25-dollar fee"
    for skipped in range(i, min(i + 3, limit)):
        word = t.lower[skipped]
        if word in _UNITS:
            if word == "per":
                return (
                    (PERCENT, i + 2) if t.lower[i + 1 : min(i + 2, limit)] == ["cent"] else ("", i)
                )
            # "five pounds of flour" is a weight.
            if word.startswith("pound") and t.lower[skipped + 1 : skipped + 2] == ["of"]:
                break
            return MONEY if word in CURRENCIES else PERCENT, skipped + 1
        if word != "-" and t.word[skipped] == word:
            break
    return "", i
