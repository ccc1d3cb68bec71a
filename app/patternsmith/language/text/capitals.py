"""Restore ordinary capitals to all-capital text and Title Case headlines.

The parser leans on capitals, and reads lower case far better than upper case. So a first guess
spells each word as the rest of the document or the dictionary has it, and a first pass of the
tagger over that guess says which other words are names.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile, pairwise
from typing import TYPE_CHECKING

from patternsmith.language.entities.name_words import (
    HONORIFICS,
    LEGAL_FORMS,
    MONTHS_AND_DAYS,
    NAME_PARTICLES,
)
from patternsmith.language.text.layout import is_title_case
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Stretch = tuple[int, int]

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+|(?<=\b[OoDd]['’])[^\W\d_]{3,}")
_INNER_WORD = re.compile(r"(?<=[\w,] )[^\W\d_]+")
_OPENING_NAME = re.compile(r"[A-Z]\w*[A-Z]\w*|[A-Z]\w+(?= [A-Z]|['’]s| (?:said|has|will)\b)")
_SHOUTED = re.compile(r"\b[A-Z][A-Z'’-]+(?:[ ,]+(?:[A-Z][A-Z'’-]*|\d+)\b){2,}")
_INITIALS = re.compile(r"\b(?:[a-z]\.){2,}|\b[b-z]\b(?<!['’].)|\b[a-z]+-?\d\w*", re.ASCII)
_SENTENCE_START = re.compile(r"""(?:^|(?<!\b\w)[.!?]["”’)]? |: )["“‘(]*([^\W\d_])""")
_ENDING = re.compile(r"(?<=\w['’])[A-Z]{1,2}\b|(?<=\d)(?:ST|ND|RD|TH|S)\b")
_DERIVED = re.compile(r"...(?:ing|ed|ly|tions?|ments?|ships?|isms?|ists?|ness|ous|ities|est)$")
_PRONOUNCEABLE = re.compile(
    r"(?:[^aeiouy]?|[bcfgkps]l|[bcdfgkpt]r|[cgkpstwz]h|s[cmnptw]|s[ct][hr]|thr|[dkt]w)"
    r"[aeiouy](?:.*[aeiouy])?(?:[^aeiouy]?|[lnr][^aeiouyn]+|[^aeiouy][hkstz]|mp|ff|nn|[hr]n)"
)
_NAME_LABELS = frozenset(("PERSON", "ORG", "GPE", "LOC", "FAC", "NORP"))
_ABBREVIATION = re.compile(r"(?<=[\w\"]\s)[(\[]([A-Z]{2,5})[)\]]")
_EXPANSION = re.compile(r"\bTHE\s+[A-Z]{2,5}\s+[(\[]([A-Z\s]{10,80})[)\]]")
_MOST_NAMES = 100
LONGEST_HEADLINE = 200


def capitalised_stretches(text: str, lexicon: Lexicon) -> list[Stretch]:
    """The parts of a passage whose capitals say nothing about names."""
    if text.isupper():
        return [(0, len(text))]
    if len(text) < LONGEST_HEADLINE and text.rstrip()[-1:] != "." and is_title_case(text):
        return [(0, len(text))]
    return [
        match.span()
        for match in _SHOUTED.finditer(text)
        if sum(lexicon.is_common(word) for word in match[0].lower().split() if word.isalpha()) > 2
    ]


def usual_spellings(ordinary_texts: Iterable[str], document: str) -> dict[str, str]:
    """How the document spells each word where its capitals can be trusted."""
    spellings = {word.lower(): word for word in _ABBREVIATION.findall(document)}
    counts: Counter[str] = Counter()
    for text in ordinary_texts:
        # A paragraph's first word is a witness only where its capital cannot be the sentence's.
        if opening := _OPENING_NAME.match(text):
            spellings[opening[0].lower()] = opening[0]
        counts.update(_INNER_WORD.findall(text))
    spellings.update((word.lower(), word) for word, _ in reversed(counts.most_common()))
    return {w: spelling for w, spelling in spellings.items() if w not in FUNCTION_WORDS}


def spelled_out_names(document: str) -> list[str]:
    """The names that an acronym stands beside, such as "national liberation army (ELN)"."""
    names = [match[1].lower() for match in _EXPANSION.finditer(document)]
    for match in _ABBREVIATION.finditer(document):
        words = re.split(r"[^\w\s]", document[max(0, match.start() - 90) : match.start()])[-1]
        names.append(" ".join(_last_words(words.lower().split(), len(match[1]))))
    return sorted({" ".join(name.split()) for name in names if " " in name})[:_MOST_NAMES]


def _last_words(words: list[str], letters: int) -> list[str]:
    """As many words as the acronym has letters, or fewer after a word that is in no name."""
    taken: list[str] = []
    for word in reversed(words):
        if not letters or (word in FUNCTION_WORDS and word not in ("of", "for", "and")):
            break
        taken.insert(0, word)
        letters -= word not in FUNCTION_WORDS
    return list(dropwhile(FUNCTION_WORDS.__contains__, taken))


def first_guess(
    text: str,
    stretches: Sequence[Stretch],
    spellings: dict[str, str],
    names: Sequence[str],
    lexicon: Lexicon,
) -> str:
    """The text, of the same length, with capitals where a dictionary would put them."""
    is_shouted = text.isupper() or _SHOUTED.search(text)

    def respell(match: re.Match[str]) -> str:
        word = match[0].lower()
        # In a Title Case headline, "NATO" and "eBay" are spelled as they should be.
        if not is_shouted and not match[0].istitle():
            return match[0]
        spelled = spellings.get(word) or _dictionary_spelling(word, lexicon)
        return spelled if len(spelled) == len(match[0]) else match[0]

    guess = text
    for start, end in stretches:
        stretch = _WORD.sub(respell, text[start:end])
        stretch = _ENDING.sub(lambda match: match[0].lower(), stretch)
        stretch = _INITIALS.sub(lambda match: match[0].upper(), stretch)
        for name in names:
            if name in stretch.lower():
                stretch = re.sub(re.escape(name), _title_case, stretch, flags=re.IGNORECASE)
        guess = guess[:start] + stretch + guess[end:]
    return guess


def _title_case(match: re.Match[str]) -> str:
    words = match[0].split(" ")
    titled = " ".join(w if w in FUNCTION_WORDS else w[:1].upper() + w[1:] for w in words)
    return titled if len(titled) == len(match[0]) else match[0]


def _dictionary_spelling(word: str, lexicon: Lexicon) -> str:
    if word == "i" or word in MONTHS_AND_DAYS - {"may", "march", "mar"}:
        return word.capitalize()
    if lexicon.is_common(word) or word in NAME_PARTICLES or _DERIVED.search(word):
        return word
    return _as_name(word)


def _as_name(word: str) -> str:
    if word in LEGAL_FORMS or word in HONORIFICS or word in ("jr", "sr", "st"):
        return word.upper() if word in ("ag", "sa", "nv", "bv", "ab", "llc") else word.capitalize()
    if len(word) < 3 or (len(word) < 6 and not _PRONOUNCEABLE.fullmatch(word)):
        return word.upper()
    return "Mc" + word[2:].capitalize() if word.startswith("mc") else word.capitalize()


def second_guess(
    guesses: Sequence[str],
    stretches: Sequence[Sequence[Stretch]],
    tagged: Iterable["Doc"],
    spellings: dict[str, str],
) -> list[str]:
    """The first guesses, with capitals also on the names that the tagger found in them."""
    passages = [
        [(token.idx, token.text, _is_name(token)) for token in doc if _within(token.idx, found)]
        for doc, found in zip(tagged, stretches, strict=True)
    ]
    # Two words that are a name in one place are a name wherever they stand together.
    pairs = {(a[1], b[1]) for words in passages for a, b in pairwise(words) if a[2] and b[2]}
    restored = []
    for guess, words in zip(guesses, passages, strict=True):
        paired = {w for a, b in pairwise(words) if (a[1], b[1]) in pairs for w in (a, b)}
        letters = list(guess)
        for at, word, is_name in words:
            is_open = word.islower() and word not in spellings
            if is_open and (is_name or (at, word, is_name) in paired):
                name = _as_name(word)
                letters[at : at + len(word)] = name if len(name) == len(word) else word
        restored.append("".join(letters))
    return restored


def start_sentences(guess: str, stretches: Sequence[Stretch]) -> str:
    letters = list(guess)
    for match in _SENTENCE_START.finditer(guess):
        at = match.start(1)
        if _within(at, stretches) and len(letters[at].upper()) == 1:
            letters[at] = letters[at].upper()
    return "".join(letters)


def _within(offset: int, stretches: Sequence[Stretch]) -> bool:
    return any(start <= offset < end for start, end in stretches)


def _is_name(token: "Token") -> bool:
    word = token.text
    if word in NAME_PARTICLES or not word[0].isalpha():
        return False
    if word in FUNCTION_WORDS:
        return word in ("us", "may", "will") and token.tag_ == "NNP"
    follows_legal_form = token.i > 0 and token.nbor(-1).lower_ in ("inc", "corp", "ltd", "plc")
    if token.tag_ == "VBD" or (follows_legal_form and word not in LEGAL_FORMS):
        return False
    return token.tag_ in ("NNP", "NNPS") or token.ent_type_ in _NAME_LABELS
