"""Restore ordinary capitals to all-capital text and Title Case headlines.

The parser leans on capitals, and reads lower case far better than upper case. So a first guess
spells each word as the rest of the document or the dictionary has it, and a first pass of the
tagger over that guess says which other words are names.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from patternsmith.language.layout import is_title_case
from patternsmith.language.lexicon import FUNCTION_WORDS, Lexicon

if TYPE_CHECKING:
    from spacy.tokens import Doc

Stretch = tuple[int, int]

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+|(?<=\b[OoDd]['’])[^\W\d_]{3,}")
_INNER_WORD = re.compile(r"(?<=[\w,] )[^\W\d_]+")
_SHOUTED = re.compile(r"\b[A-Z][A-Z'’-]+(?:[ ,]+(?:[A-Z][A-Z'’-]*|\d+)\b){2,}")
_INITIALS = re.compile(r"\b(?:[a-z]\.){2,}|\b[b-z]\b(?<!['’].)|\b[a-z]+-?\d\w*", re.ASCII)
_SENTENCE_START = re.compile(r"""(?:^|(?<!\b\w)[.!?]["”’)]? |: (?=["“]))["“‘(]*([^\W\d_])""")
_NAME_PARTICLES = frozenset("de del la las los van von der da y el al bin".split())
_LONGEST_HEADLINE = 200


def capitalised_stretches(text: str, lexicon: Lexicon) -> list[Stretch]:
    """The parts of a passage whose capitals say nothing about names."""
    if text.isupper():
        return [(0, len(text))]
    if len(text) < _LONGEST_HEADLINE and not text.endswith(".") and is_title_case(text):
        return [(0, len(text))]
    return [
        match.span()
        for match in _SHOUTED.finditer(text)
        if sum(lexicon.is_common(word) for word in match[0].lower().split() if word.isalpha()) > 2
    ]


def usual_spellings(ordinary_texts: Iterable[str], document: str) -> dict[str, str]:
    """How the document spells each word where its capitals can be trusted."""
    spellings = {word.lower(): word for word in re.findall(r"\(([A-Z]{2,6})\)", document)}
    counts: Counter[str] = Counter()
    for text in ordinary_texts:
        # The first word of a paragraph is a poor witness, but it is often the subject's name.
        spellings.update((w.lower(), w) for w in _WORD.findall(text)[:2] if not w.istitle())
        counts.update(_INNER_WORD.findall(text))
    spellings.update((word.lower(), word) for word, _ in reversed(counts.most_common()))
    return {w: spelling for w, spelling in spellings.items() if w not in FUNCTION_WORDS}


def first_guess(
    text: str, stretches: Sequence[Stretch], spellings: dict[str, str], lexicon: Lexicon
) -> str:
    """The text, of the same length, with capitals where a dictionary would put them."""

    def respell(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word in spellings:
            spelled = spellings[word]
        elif lexicon.is_common(word) or word in _NAME_PARTICLES:
            spelled = "I" if word == "i" else word
        elif not (text.isupper() or match[0].istitle()):
            spelled = match[0]
        else:
            spelled = word.upper() if _looks_like_acronym(word) else word.capitalize()
        return spelled if len(spelled) == len(match[0]) else match[0]

    guess = text
    for start, end in stretches:
        stretch = _WORD.sub(respell, text[start:end])
        stretch = re.sub(r"(?<=\w['’])[A-Z]{1,2}\b|(?<=\d)(?:ST|ND|RD|TH|S)\b", _lower, stretch)
        guess = guess[:start] + _INITIALS.sub(_upper, stretch) + guess[end:]
    return guess


def second_guess(guess: str, stretches: Sequence[Stretch], tagged: "Doc", known: set[str]) -> str:
    """The first guess, with capitals also on the names that the tagger found in it."""
    letters = list(guess)
    for token in tagged:
        word = token.text
        if not word.islower() or not any(start <= token.idx < end for start, end in stretches):
            continue
        is_name = token.tag_ in ("NNP", "NNPS") or (
            token.ent_type_ in _NAME_LABELS and word not in FUNCTION_WORDS
        )
        if is_name and word not in known and word not in _NAME_PARTICLES:
            letters[token.idx] = _capital(word[0])
    for match in _SENTENCE_START.finditer(guess):
        if any(start <= match.start(1) < end for start, end in stretches):
            letters[match.start(1)] = _capital(match[1])
    return "".join(letters)


_NAME_LABELS = frozenset(("PERSON", "ORG", "GPE", "LOC", "FAC", "NORP"))


def _looks_like_acronym(word: str) -> bool:
    return len(word) < 3 or (len(word) < 6 and not re.search("[aeiouy]", word))


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter


def _lower(match: re.Match[str]) -> str:
    return match[0].lower()


def _upper(match: re.Match[str]) -> str:
    return match[0].upper()
