"""Find whole names.

The parser's named entities are a good witness to the class but a poor one to the extent, so a
name here is a run of capitalised words, cut where a title ends and joined where it goes on.
"""

import re

from patternsmith.language.entities.joined_names import is_inner_and, spelled_out_names
from patternsmith.language.entities.name_classes import (
    CERTAIN,
    CLASS_OF_LABEL,
    GUESSED,
    LABELLED,
    Name,
    bare,
    classify,
    has_ticker,
    is_strong_legal_form,
    words_of,
)
from patternsmith.language.entities.name_words import (
    LEGAL_FORMS,
    MONTHS_AND_DAYS,
    NAME_PARTICLES,
    ORG_WORDS,
)
from patternsmith.language.entities.posts import is_field_of_post
from patternsmith.language.entities.titled_names import split_run
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS, word_set
from patternsmith.patterns.frames import ORG, PERSON

_NOT_NAMES = frozenset(("DATE", "TIME", "MONEY", "PERCENT", "CARDINAL", "ORDINAL", "QUANTITY"))
_LINKS = frozenset(("of", "for", "and", "the", "'s", "’s", "'", "on"))
_NOT_IN_NAMES = re.compile(r'["“”?]')
_NO_SYLLABLES = FUNCTION_WORDS - {"a", "an", "in", "on", "do", "so", "he", "i"} | {"said"}
_NEVER_FIRST = word_set(
    """former ex rival troubled struggling bankrupt yesterday today later earlier meanwhile however
    unnamed several"""
)
_OF_SOURCES = word_set("anonymous senior top local leading retired current")
# These go on with a name wherever they stand in it: "Royal Children's Hospital".
_SERVED = word_set("children women men people workers")
_OF_A_PERSON = word_set("nsubj nsubjpass dobj pobj poss conj")
_NEVER_INSIDE = word_set("following according meanwhile however")
_BRACKETED = re.compile(r"(?:(?<=<)|(?<=&lt;))[A-Z][^<>]{2,90}?(?=>|&gt;)")


def find_names(t: Tokens, lexicon: Lexicon) -> list[Name]:
    names: list[Name] = []
    done = 0
    spelled_out = spelled_out_names(t)
    for i in [i for i, word in enumerate(t.word) if word != t.lower[i]]:
        if i < done:
            continue
        if after := _end_of_bracketed_name(t, i):
            names.append(Name(i, after, ORG, CERTAIN, words_of(t, i, after)))
            done = after
        elif i in spelled_out:
            done = spelled_out[i]
            name = classify(t, i, done, lexicon)
            kind = name.name_class if name and name.name_class in (ORG, "") else ORG
            names.append(Name(i, done, kind, 2 * LABELLED, words_of(t, i, done)))
        elif _opens_name(t, i, lexicon):
            done = _end_of_run(t, i)
            first = _start_of_run(t, i, names[-1].after if names else 0)
            is_whole = _ends_in_legal_form(t, done)
            for start, after in [(first, done)] if is_whole else split_run(t, first, done, lexicon):
                is_name = not is_field_of_post(t, start, after)
                if is_name and (name := classify(t, start, after, lexicon)):
                    names.append(name)
    return names + _missed_surnames(t, names)


def _missed_surnames(t: Tokens, names: list[Name]) -> list[Name]:
    """A surname that is also a word is often read as that word: "Baker has left"."""
    people = (name for name in names if name.name_class == PERSON and name.words[1:])
    surnames = {t.word[name.after - 1] for name in people}
    taken = {i for name in names for i in range(name.first, name.after)}
    return [
        Name(i, i + 1, PERSON, GUESSED, words_of(t, i, i + 1))
        for i, word in enumerate(t.word)
        if word in surnames and word.istitle() and i not in taken
        if t.tag[i][0] == "N" and t.dep[i] in _OF_A_PERSON and t.child(i, "det", "nummod") is None
        # "Banks are closed" is about banks.
        if t.lower[i + 1 : i + 2] not in (["are"], ["were"], ["have"], ["of"])
        if not _continues_name(t, i + 1) and (i == 0 or _is_first(t, i) or t.word[i - 1].islower())
    ]


def _opens_name(t: Tokens, i: int, lexicon: Lexicon) -> bool:
    word, tag, label = t.lower[i], t.tag[i], t.label[i]
    if label in _NOT_NAMES and (tag != "NNP" or word in MONTHS_AND_DAYS or "$" in word):
        return False
    if (word in ("will", "may") and _opens_question(t, i)) or _NOT_IN_NAMES.search(word):
        return False
    if word.endswith(("-based", "-led", "-owned")) or (word in _NEVER_FIRST and _is_first(t, i)):
        return False
    # "Anonymous FBI sources", "Senior UN officials"
    if word in _OF_SOURCES and _is_first(t, i) and "".join(t.word[i + 1 : i + 2]).isupper():
        return False
    if word in FUNCTION_WORDS:
        # "WHO" and "US" among lower-case words.
        is_acronym = len(word) > 1 and t.word[i].isupper() and word in ("who", "us", "it")
        return is_acronym or (tag == "NNP" and label in CLASS_OF_LABEL and word != "the")
    if tag.startswith("NNP"):
        return word not in MONTHS_AND_DAYS or label in CLASS_OF_LABEL
    if tag in ("VBD", "VBZ", "VBP") and lexicon.is_common(word) and not _continues_name(t, i + 1):
        return False
    if _is_first(t, i):
        if label in CLASS_OF_LABEL or not lexicon.is_common(word):
            return tag != "NNS" or not lexicon.is_common(word) or _continues_name(t, i + 1)
        return tag in ("JJ", "NN", "VBN") and _ends_in_legal_form(t, _end_of_run(t, i))
    return word not in MONTHS_AND_DAYS


def _is_first(t: Tokens, i: int) -> bool:
    """Any word has a capital at the start of a sentence or a quotation."""
    return i == t.sentences[t.sentence[i]][0] or t.tag[i - 1] in ("``", ":")


def _opens_question(t: Tokens, i: int) -> bool:
    after = t.sentences[t.sentence[i]][1]
    return _is_first(t, i) and "?" in t.word[after - 2 : after]


def _end_of_bracketed_name(t: Tokens, first: int) -> int | None:
    """Wires write a company that has no ticker as "<Butcher and Singer Inc>"."""
    at = t.start[first]
    if t.text[at - 1 : at] not in ("<", ";") or not (name := _BRACKETED.match(t.text, at)):
        return None
    limit = t.sentences[t.sentence[first]][1]
    return next((i for i in range(first + 1, limit) if t.end[i] > name.end()), limit)


def _continues_name(t: Tokens, i: int) -> bool:
    if i >= len(t.word) or t.sentence[i] != t.sentence[i - 1] or t.word[i] == t.lower[i]:
        return False
    # Text that the parser never saw, such as a web address, parts two names.
    if "/" in t.text[t.end[i - 1] : t.start[i]] or _NOT_IN_NAMES.search(t.word[i]):
        return False
    if t.lower[i] in _NEVER_INSIDE:
        return False
    if t.follows_bracket(i):
        # "Kestrel (UK) Holding Ltd"
        rest = range(i, min(i + 2, len(t.word)))
        return "(" in t.text[t.end[i - 1] : t.start[i]] and any(
            is_strong_legal_form(t, j) for j in rest
        )
    if t.lower[i] in MONTHS_AND_DAYS or t.lower[i] in FUNCTION_WORDS:
        return t.tag[i] == "NNP" and t.label[i] not in ("DATE", "TIME") and t.continues[i]
    return t.label[i] != "MONEY"


def _start_of_run(t: Tokens, i: int, limit: int) -> int:
    limit = max(limit, t.sentences[t.sentence[i]][0])
    # "al-Rashid"
    if i - 2 >= limit and t.word[i - 1] == "-" and t.lower[i - 2] in NAME_PARTICLES:
        return i - 2
    if i == limit or not t.continues[i] or t.label[i] not in ("ORG", "PERSON"):
        return i
    # "de Klerk", "20th Century"
    before = t.lower[i - 1]
    return i - 1 if before in NAME_PARTICLES or (before[0].isdigit() and "," not in before) else i


def _end_of_run(t: Tokens, first: int) -> int:
    limit = min(t.sentences[t.sentence[first]][1], first + 20)
    i = first + 1
    while i < limit:
        # Nothing follows a legal form or a ticker, except another legal form: "Co Ltd".
        closed = (i - 1 > first and is_strong_legal_form(t, i - 1)) or has_ticker(t, i - 1)
        step = _joined(t, first, i, limit)
        if not step or (closed and not _may_follow_legal_form(t, i, i + step)):
            break
        i += step
    return i


def _may_follow_legal_form(t: Tokens, i: int, after: int) -> bool:
    return bare(t, after - 1) in LEGAL_FORMS or (t.lower[i] == "of" and t.continues[i])


def _joined(t: Tokens, first: int, i: int, limit: int) -> int:
    """How many tokens from `i` on belong to the name that began at `first`."""
    if _continues_name(t, i):
        return 1
    word = t.lower[i]
    # "Bryson plc", "Channel 4"
    if is_strong_legal_form(t, i) and t.lower[i + 1 : i + 2] != ["-"]:
        return 1
    if word.isdigit() and t.continues[i] and t.label[i] == "ORG":
        return 1
    following = i + 1
    while following < min(limit, i + 3) and t.lower[following] in ("the", "la", "los", "der"):
        following += 1
    if following >= limit:
        return 0
    if word in ("-", "/") and t.touches_previous(i) and t.touches_previous(i + 1):
        # "Hewlett-Packard", "M-19", "Ban Ki-moon"; but not "Dallas-based".
        is_part = t.word[i + 1] != t.lower[i + 1] or t.word[i + 1].isdigit()
        is_part |= i + 2 < limit and is_strong_legal_form(t, i + 2)
        # "Co-op Bank"
        is_part |= t.lower[i - 1] == "co" and t.lower[i + 1] in ("op", "operative")
        is_syllable = t.continues[i + 1] and t.label[i] == "PERSON"
        return 2 if is_part or (is_syllable and t.lower[i + 1] not in _NO_SYLLABLES) else 0
    if word == "(":
        return _bracketed_part(t, i, limit)
    if _continues_name(t, following) and _is_link(t, first, i, following):
        return following + 1 - i
    if word in NAME_PARTICLES and t.lower[i + 1] == "-" and _continues_name(t, i + 2):
        return 3
    return 0


def _bracketed_part(t: Tokens, i: int, limit: int) -> int:
    """ "Norvex (Holdings) Ltd" is one name."""
    for close in range(i + 2, min(i + 4, limit - 1)):
        rest = range(close + 1, min(close + 3, limit))
        if (
            t.word[close] == ")"
            and any(is_strong_legal_form(t, j) for j in rest)
            and _continues_name(t, close + 1)
        ):
            return close + 2 - i
    return 0


def _is_link(t: Tokens, first: int, i: int, following: int) -> bool:
    """Whether the word at `i` joins the capitalised words on either side of it."""
    word, before, after = t.lower[i], bare(t, i - 1), bare(t, following)
    if word == "&" or word in NAME_PARTICLES:
        return True
    if word == ",":
        return is_strong_legal_form(t, following) or after in ("jr", "sr")
    if word == ".":
        return len(before) == 1 or after in LEGAL_FORMS
    if word not in _LINKS:
        return False
    in_one_entity = t.continues[i] and t.continues[following]
    if word == "and":
        return is_inner_and(t, first, following)
    if word == "of" and before in ORG_WORDS and not is_strong_legal_form(t, i - 1):
        return in_one_entity or i - first == 1 or before == "bank"
    if word in ("'s", "’s", "'"):
        # "People's Bank", but "Brazil's Central Bank".
        is_inner = i - first == 1 or before in _SERVED
        return in_one_entity and t.label[i] == "ORG" and is_inner and before not in LEGAL_FORMS
    return in_one_entity and t.label[i] != "PERSON"


def _ends_in_legal_form(t: Tokens, after: int) -> bool:
    return is_strong_legal_form(t, after - 1) or has_ticker(t, after - 1)
