"""Find the tokens of each sum of money and percentage: "25 mln dlrs", "$4.5m", "51 pct"."""

from bisect import bisect_left, bisect_right

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.values.numbers import FIRST_DIGIT, read_amount
from patternsmith.patterns.frames import NUMBER


def find_amounts(t: Tokens) -> list[Name]:
    starts = {digit.start() for digit in FIRST_DIGIT.finditer(t.text)}
    for i in [i for i, tag in enumerate(t.tag) if tag == "CD" and t.word[i].isalpha()]:
        # "half a million dollars" begins before its numeral.
        opening = [j for j in (i - 2, i - 1) if j >= 0 and t.lower[j] in ("half", "a")]
        starts.update(t.start[j] for j in (*opening, i))
    amounts: list[Name] = []
    done = 0
    for at in sorted(starts):
        amount = read_amount(t.text, at) if at >= done else None
        if amount is None or amount.name_class == NUMBER:
            continue
        done = amount.end
        first, after = bisect_right(t.end, amount.start), bisect_left(t.start, amount.end)
        first = max(first, amounts[-1].after if amounts else 0)
        if first < after:
            after = min(after, t.sentences[t.sentence[first]][1])
            amounts.append(Name(first, after, amount.name_class))
    return amounts
