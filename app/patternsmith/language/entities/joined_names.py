"""Tell one name with "and" or "of" in it from two names: "Parker and Wick Petroleum Co"."""

import re
from bisect import bisect_left

from patternsmith.language.entities.known_names import is_surname
from patternsmith.language.entities.name_classes import bare, is_strong_legal_form
from patternsmith.language.entities.name_words import NAME_LINKS, ORG_WORDS, TRADES
from patternsmith.language.entities.person_words import FIELDS
from patternsmith.language.entities.spellings import in_headline
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.cleaning import find_asides
from patternsmith.language.text.word_lists import word_set

_NEVER_ALONE = word_set(
    "co company sons son daughters associates partners herzegovina tobago barbuda nevis caicos"
)
_FIELDS_OF_WORK = TRADES | FIELDS | word_set("food drug securities exchange fire rescue customs")
_BEFORE_TWO = frozenset(("both", "between", "companies", "firms", "rivals"))
_AFTER_TWO = frozenset(("are", "were", "have", "both", "each", "jointly", "merged", "say"))
_AFTER_ONE = frozenset(("is", "was", "has", "does", "says"))
_LONGEST_HALF = 5


def spelled_out_names(t: Tokens) -> dict[int, int]:
    """The first token of each name whose initials follow it in brackets, and the one after it.

    The initials show how far "Islamic State of Iraq and the Levant (ISIL)" reaches.
    """
    found: dict[int, int] = {}
    for aside in find_asides(t.text):
        letters = list((aside["acronym"] or "").lower())
        first = after = bisect_left(t.start, aside.start())
        while letters and first and t.sentence[first - 1] == t.sentence[after - 1]:
            first -= 1
            if t.lower[first][0] == letters[-1] and (
                t.word[first][0].isupper() or (len(letters) > 1 and t.lower[first] in NAME_LINKS)
            ):
                letters.pop()
            elif t.lower[first] not in NAME_LINKS or first == after - 1:
                break
        has_link = not NAME_LINKS.isdisjoint(t.lower[first:after])
        if not letters and has_link and t.word[after - 1][0].isupper():
            found[first] = after
    return found


def is_inner_and(t: Tokens, first: int, following: int) -> bool:
    """Whether the name that began at `first` goes on, after "and", at `following`."""
    conjunction = following - 1
    if bare(t, following) in _NEVER_ALONE:
        return True
    if t.lower[conjunction] != "and" or is_strong_legal_form(t, conjunction - 1):
        return False
    after = _end_of_half(t, following)
    rest = t.lower[after : t.sentences[t.sentence[first]][1]]
    if t.lower[first - 1] in _BEFORE_TWO or "respectively" in rest:
        return False
    # Only a subject's verb shows its number.
    is_subject = any(dep.startswith("nsubj") for dep in t.dep[first:after])
    if is_subject and rest and (rest[0] in _AFTER_TWO or rest[:2] == ["said", "they"]):
        return False
    # "World Bank and International Monetary Fund", but "First Bank and Trust Co"
    is_whole_already = t.lower[conjunction - 1] in ORG_WORDS and t.lower[following] not in TRADES
    if is_whole_already or _stands_alone_elsewhere(t, following, after):
        return False
    if t.continues[conjunction] and t.continues[following] and t.label[first] == "ORG":
        return True
    if is_subject and rest and (rest[0] in _AFTER_ONE or rest[:2] == ["said", "it"]):
        return t.label[first] != "PERSON" or conjunction - first == 1
    return _halves_belong_together(t, first, conjunction, after)


def _end_of_half(t: Tokens, first: int) -> int:
    limit = min(t.sentences[t.sentence[first]][1], first + _LONGEST_HALF)
    for i in range(first, limit):
        if is_strong_legal_form(t, i):
            return i + 1
        if t.word[i] == t.lower[i]:
            return i
    return limit


def _stands_alone_elsewhere(t: Tokens, first: int, after: int) -> bool:
    """Whether the text also has the second half with no "and" before it."""
    if after - first > 1 and is_strong_legal_form(t, after - 1):
        after -= 1
    words = t.text[t.start[first] : t.end[after - 1]]
    if all(word in _FIELDS_OF_WORK or word in ORG_WORDS for word in t.lower[first:after]):
        return False
    nearby = t.text[max(t.start[first] - 5000, 0) : t.start[first] + 5000]
    return nearby.count(words) > sum(
        nearby.startswith(words, link.end()) for link in re.finditer(r"(?:and|AND|&)\s+", nearby)
    )


def _halves_belong_together(t: Tokens, first: int, conjunction: int, after: int) -> bool:
    left, right = t.lower[conjunction - 1], t.lower[conjunction + 1]
    has_legal_form = is_strong_legal_form(t, after - 1)
    if not (has_legal_form or t.lower[after - 1] in ORG_WORDS) or left in ORG_WORDS:
        return False
    # "Pacific Gas and Electric Co", "Food and Drug Administration"
    if right in _FIELDS_OF_WORK:
        return left in _FIELDS_OF_WORK or (has_legal_form and after == conjunction + 3)
    if conjunction - first > 1 or not has_legal_form:
        return False
    # An initial, an adjective or a founder's surname is no company alone: "D and K Corp".
    is_founder = is_surname(left) or (t.label[first] == "PERSON" and is_surname(right))
    if len(left) == 1 or t.label[first] == "NORP" or is_founder:
        return not _was_named_before(t, first)
    # A writer who gives other companies their legal forms would have given this one its own.
    start, end = t.sentences[t.sentence[first]]
    others = (*range(max(start, first - 40), first), *range(after, min(end, after + 40)))
    is_formal = any(is_strong_legal_form(t, i) for i in others)
    is_plain_word = t.word[first].istitle() and t.label[first] not in ("GPE", "LOC")
    return is_formal and is_plain_word and not _was_named_before(t, first)


def _was_named_before(t: Tokens, i: int) -> bool:
    """Whether the word stood earlier, below the headline, with no "and" after it."""
    earlier = range(max(i - 1000, 0), i)
    return len(t.word[i]) > 1 and any(
        t.word[j] == t.word[i] and t.lower[j + 1] not in ("and", "&") and not in_headline(t, j)
        for j in earlier
    )
