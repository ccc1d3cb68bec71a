"""Build a Phrase for each noun, name, pronoun and predicative adjective."""

import re

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.name_words import (
    LEGAL_FORMS,
    MONTHS_AND_DAYS,
    PERSON_SUFFIXES,
    UNITS_OF_TIME,
)
from patternsmith.language.entities.person_words import POSTS, is_person_noun
from patternsmith.language.entities.posts import end_of_post
from patternsmith.language.syntax.repairs import PART
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.cleaning import SIGN_NAMES, WIRE_WORDS
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.stand_ins import AGE, FOR_AN_AGE
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, ORG, PERCENT, PERSON, PLACE, Phrase

RELATIVE_TAGS = frozenset(("WDT", "WP", "WP$"))
_NOUN_TAGS = frozenset(("NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "CD"))
_NOUN_DEPS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "attr", "oprd", "acomp", "dative"))
_PREMODIFIERS = frozenset(("compound", "amod", "nummod", "nmod"))
_PREFIXES = frozenset(("co", "ex", "anti", "non", "pro", "vice", "pre", "post", "sub", "mid"))
_OUTER_DEPS = frozenset(("prep", "det", "poss", "relcl"))
_NEVER_PHRASES = frozenset((PART, "punct", "quantmod", "case", "prep", "aux", "det", "cc"))
# A base noun phrase does not reach back past any of these.
_BREAKS = frozenset((",", "(", ")", "--", ";", ":", '"', "“", "”", "of", "for", "'s", "’s"))
# These say nothing without what follows them: "involvement in a plot".
_INCOMPLETE = frozenset(
    ("involvement", "participation", "complicity", "membership", "possession", "misuse", "lack")
)
_CLOCK = re.compile(
    r"(?i)(?:\d\d?(?:[:.]\d\d)?|[a-z]+(?= ))\s?(?:[ap]\.m\.|[ap]m\b|o['’]clock)"
    r"|(?:\d\d?:\d\d|noon|midnight)\b"
)


def build_phrases(
    t: Tokens, names: dict[int, Name], lexicon: Lexicon
) -> tuple[list[Phrase], dict[int, int]]:
    """The phrases in the order of their heads, and the place of each head token's phrase."""
    phrases: list[Phrase] = []
    place: dict[int, int] = {}
    tag, dep = t.tag, t.dep
    ages = _ages(t)
    for i in range(len(tag)):
        if i in names:
            phrase = _name_phrase(t, names[i], len(phrases), lexicon)
        elif i in ages:
            if not (age := ages[i]):
                continue
            start, end = t.start[age[0]], t.end[age[-1]]
            term = t.text[start:end].lower().replace(" ", "-").removesuffix("s")
            phrase = Phrase(start, end, t.sentence[i], "year-old", term, "", len(phrases))
        elif (tag[i] in _NOUN_TAGS or dep[i] in _NOUN_DEPS or dep[i] == "conj") and _heads(t, i):
            phrase = _common_phrase(t, i, len(phrases), names, lexicon)
        else:
            continue
        place[i] = len(phrases)
        phrases.append(phrase)
    return phrases, place


def _ages(t: Tokens) -> dict[int, range]:
    """The tokens of each "13-year-old". As a noun, its head gives the range of them all."""
    ages: dict[int, range] = {}
    for last in [i for i, word in enumerate(t.lower) if word.endswith(("old", "olds", FOR_AN_AGE))]:
        first = last
        while t.touches_previous(first) and (t.word[first] == "-" or t.word[first - 1] == "-"):
            first -= 1
        if AGE.fullmatch(t.text, t.start[first], t.end[last]):
            ages |= dict.fromkeys(range(first, last + 1), range(0))
            head = min(t.tops(first, last + 1), key=t.depth)
            is_modifier = t.dep[head] in _PREMODIFIERS and t.tag[t.head[head]][0] == "N"
            if not is_modifier and t.sentence[first] == t.sentence[last]:
                ages[head] = range(first, last + 1)
    return ages


def _heads(t: Tokens, i: int) -> bool:
    dep, tag = t.dep[i], t.tag[i]
    if dep in _NEVER_PHRASES or tag in RELATIVE_TAGS or not t.word[i][0].isalnum():
        return False
    if tag in _NOUN_TAGS:
        # "25" in "25 million", "co" in "co-founder"
        is_prefix = t.word[i + 1 : i + 2] == ["-"] and t.lower[i] in _PREFIXES
        return not (tag == "CD" and dep == "compound") and not is_prefix
    if dep == "conj":
        return tag.startswith("JJ") and t.dep[t.head[i]] in _NOUN_DEPS
    return tag not in ("IN", "TO", "EX", "WRB") and not (tag[:2] == "VB" and dep == "oprd")


def _name_phrase(t: Tokens, name: Name, place: int, lexicon: Lexicon) -> Phrase:
    first, last = name.first, name.after - 1
    end = t.end[last]
    # The sentence's full stop, which the tokeniser leaves on "GmbH."
    if t.word[last].count(".") == 1 and t.word[last][-2:-1].isupper() and len(t.word[last]) > 2:
        end -= t.word[last].endswith(".")
    term = " ".join(t.text[t.start[first] : end].lower().split())
    head = _name_head(t, name, lexicon) if name.words else _amount_head(t, name, lexicon)
    return Phrase(t.start[first], end, t.sentence[first], head, term, name.name_class, place)


def _name_head(t: Tokens, name: Name, lexicon: Lexicon) -> str:
    words = name.words
    end = next((i for i, w in enumerate(words) if i and w in ("of", "for", "on")), len(words))
    while end > 1 and (
        words[end - 1] in LEGAL_FORMS
        or words[end - 1] in PERSON_SUFFIXES
        or words[end - 1] == "and"
    ):
        end -= 1
    head = words[end - 1]
    if head.isdigit() and end > 1:
        return f"{words[end - 2]}-{head}"
    if name.name_class in (PERSON, PLACE) or t.word[name.after - 1].isupper():
        return head
    # "the Extraditables" is a plural, and "Siemens" is not.
    before = t.lower[max(name.first - 2, 0) : name.first]
    if "the" in before and t.tag[name.after - 1] in ("NNP", "NNPS") and head.endswith("s"):
        return lexicon.noun_lemma(head, True)
    return lexicon.noun_lemma(head) if end > 1 else head


def _amount_head(t: Tokens, name: Name, lexicon: Lexicon) -> str:
    if name.name_class == PERCENT:
        return "percent"
    text = t.text[t.start[name.first] : t.end[name.after - 1]].lower().removeprefix("between")
    if sign := next((letter for letter in text if letter in SIGN_NAMES), ""):
        return SIGN_NAMES[sign]
    # The currency stands before the number or after it: "CHF 40m", "40m francs".
    code = re.match(r"\s*([^\d\s.]+)[. ]*\d", text)
    unit = code[1] if code else re.split(r"[\d\s-]", text)[-1]
    return lexicon.noun_lemma(WIRE_WORDS.get(unit, unit))


def _common_phrase(
    t: Tokens, i: int, place: int, names: dict[int, Name], lexicon: Lexicon
) -> Phrase:
    tag, word = t.tag[i], t.lower[i]
    if tag in ("PRP", "PRP$"):
        return Phrase(t.start[i], t.end[i], t.sentence[i], word, word, "", place, "", True)
    head = word
    if tag[0] == "N" and not (t.word[i].isupper() and len(word) <= 4):
        head = lexicon.noun_lemma(word, tag[-1] == "S")
    name_class = ""
    first = _first_modifier(t, i, names) if t.children[i] else i
    if first > 1 and t.word[first - 1] == "-" and t.lower[first - 2] in _PREFIXES:
        first = max(first - 2, t.sentences[t.sentence[i]][0])
    last = i
    # The age in "Brandt, 61," is no date.
    is_set_off = tag == "CD" and len(word) < 3 and t.word[i - 1] in (",", "(")
    if is_set_off and (t.head[i] in names or is_person_noun(t.lower[t.head[i]])):
        name_class = NUMBER
    elif (t.label[i] in ("DATE", "TIME") and t.lower[i + 1 : i + 2] != ["-"]) or (
        word in MONTHS_AND_DAYS and tag == "NNP"
    ):
        name_class = DATE
        last = _end_of_date(t, i)
    elif _is_time(t, first, i, head):
        name_class = DATE
    elif tag == "CD":
        name_class = NUMBER
    term = head if first == i else _term(t, first, i, head)
    if head in POSTS and not name_class:
        first, term = _without_organisation(t, first, i, term, names)
        last = end_of_post(t, i)
    elif head in _INCOMPLETE and not name_class:
        last = _end_of_complement(t, i, names)
    return Phrase(t.start[first], t.end[last], t.sentence[i], head, term, name_class, place)


def _end_of_complement(t: Tokens, i: int, names: dict[int, Name]) -> int:
    prep = t.child(i, "prep")
    is_own = prep == i + 1 and t.lower[prep] in ("of", "in")
    inner = t.child(i + 1, "pobj") if is_own else None
    if inner is None or inner < i:
        return i
    return names[inner].after - 1 if inner in names else inner


def _is_time(t: Tokens, first: int, i: int, head: str) -> bool:
    """A length of time, a time of day or an occasion: "216 days", "9.30pm", "the second time"."""
    if t.lower[i + 1 : i + 2] == ["-"]:
        return False
    if head in UNITS_OF_TIME or head == "time":
        return first < i or t.tag[i] == "NNS" or head not in ("second", "quarter", "time")
    clock = _CLOCK.match(t.text, t.start[first])
    return clock is not None and clock.end() >= t.end[i] - 1


def _without_organisation(
    t: Tokens, first: int, i: int, term: str, names: dict[int, Name]
) -> tuple[int, str]:
    """The first token and the term of "President" in "Norvex Corp President"."""
    for j in range(i - 1, first - 1, -1):
        if j in names and names[j].name_class == ORG and names[j].after <= i:
            name = names[j]
            spelled = " ".join(t.text[t.start[name.first] : t.end[name.after - 1]].lower().split())
            return name.after, " ".join(term.replace(spelled, "", 1).split())
    return first, term


def _first_modifier(t: Tokens, i: int, names: dict[int, Name]) -> int:
    """Where the base noun phrase begins, leaving out its determiner and its possessor."""
    first = i
    for child in t.children[i]:
        if child < i and t.dep[child] in _PREMODIFIERS:
            first = _left_edge(t, child, names)
            break
    for j in range(i - 1, first - 1, -1):
        # The sum in "a $5 million bid" is a phrase of its own.
        amount = names.get(t.head[j] if t.dep[j] == PART else j)
        if amount and amount.name_class == MONEY:
            first = min(i, amount.after)
            break
        if (
            t.lower[j] in _BREAKS
            or t.dep[j] in _OUTER_DEPS
            or t.tag[j] == "WRB"
            or t.follows_bracket(j + 1)
        ):
            # Start after the break, but never in the middle of a name.
            first = min(i, names[t.head[j]].after) if t.dep[j] == PART else j + 1
            break
    while first < i and (not t.word[first][0].isalnum() or t.tag[first] == "CC"):
        if t.dep[first] == PART or first in names:
            break
        first += 1
    return first


def _left_edge(t: Tokens, i: int, names: dict[int, Name]) -> int:
    while True:
        for child in t.children[i]:
            # "at least" and "more than" are not part of a count.
            if child < i and not (t.tag[i] == "CD" and t.tag[child] != "CD"):
                i = child
                break
        else:
            return names[i].first if i in names else i


def _end_of_date(t: Tokens, i: int) -> int:
    """The last token of "May 4, 1987"."""
    last = i
    for j in range(i + 1, min(i + 4, t.sentences[t.sentence[i]][1])):
        if not t.continues[j] or t.tag[j] not in ("CD", ","):
            break
        last = j if t.tag[j] == "CD" else last
    return last


def _term(t: Tokens, first: int, i: int, head: str) -> str:
    """The words up to the head, without a leading count."""
    while first < i and t.tag[first] == "CD" and not t.touches_previous(first + 1):
        first += 1
    before = " ".join(t.text[t.start[first] : t.start[i]].lower().split())
    return before + head if t.touches_previous(i) or not before else f"{before} {head}"
