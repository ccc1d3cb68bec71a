"""Plain words for the parser to read in place of those that it would break up or misread.

Each is given as a start, an end and the stand-in. Phrases keep the words of the text.
"""

import re
from collections.abc import Iterator

from patternsmith.language.entities.person_words import is_person_noun
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS
from patternsmith.language.values.numbers import FIRST_DIGIT, read_amount
from patternsmith.patterns.frames import MONEY, PERCENT

AGE = re.compile(r"(?i)(?:\d{1,3}|(?:[a-z]+ty-)?[a-z]+)[- ](?:year|month|week|day)[- ]olds?")
FOR_AN_AGE = "man"

_AFTER_A_NOUN = FUNCTION_WORDS - {"and", "or"} | {"beat", "cost", "hit", "hurt", "put", "quit"}
_FOR_AN_AMOUNT = {MONEY: "$5", PERCENT: "5%"}
# The forms of amount that the parser knows from its training.
_PLAIN_AMOUNT = re.compile(r"\$[\d,.]+(?:\s+[a-z]+illion)?|[\d,.]+%|[\d,.]+(?:\s+[^\s\d]+)+")
_AGE_AFTER_ARTICLE = re.compile(
    r"\b(?:[Tt]he|[Aa]n?)\s+([\w-]{1,12}[- ](?:year|month)[- ]old)(?=\s+([a-z]+)\b\s*(\w*))"
)


def plain_amounts(text: str) -> Iterator[tuple[int, int, str]]:
    """For "HK$3.2bn" and "5 to 10 pct"."""
    for digit in FIRST_DIGIT.finditer(text):
        amount = read_amount(text, digit.start())
        if amount and (stand_in := _FOR_AN_AMOUNT.get(amount.name_class)):
            is_plain = _PLAIN_AMOUNT.fullmatch(text, amount.start, amount.end)
            if amount.value.up_to or not is_plain:
                yield amount.start, amount.end, stand_in


def plain_ages(text: str, lexicon: Lexicon) -> Iterator[tuple[int, int, str]]:
    """For the subject of "The 24-year-old fled", whose verb the parser takes for a noun."""
    for found in _AGE_AFTER_ARTICLE.finditer(text) if "-old" in text or "r old" in text else ():
        age, word, following = found.groups()
        lemma = lexicon.verb_lemma(word)
        is_verb = lemma != word and lemma in lexicon.verbs and not word.endswith("ing")
        is_noun = is_verb or word in _AFTER_A_NOUN
        if is_noun and AGE.fullmatch(age) and not is_person_noun(following):
            yield *found.span(1), FOR_AN_AGE
