"""Build a Phrase for each noun, name, pronoun and predicative adjective."""

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.name_words import LEGAL_FORMS, MONTHS_AND_DAYS, PERSON_SUFFIXES
from patternsmith.language.syntax.repairs import PART
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.cleaning import WIRE_WORDS
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PERSON, PLACE, Phrase

RELATIVE_TAGS = frozenset(("WDT", "WP", "WP$"))
_NOUN_TAGS = frozenset(("NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "CD"))
_NOUN_DEPS = frozenset(("nsubj", "nsubjpass", "dobj", "pobj", "attr", "oprd", "acomp", "dative"))
_PREMODIFIERS = frozenset(("compound", "amod", "nummod", "nmod"))
_PREFIXES = frozenset(("co", "ex", "anti", "non", "pro", "vice", "pre", "post", "sub", "mid"))
_OUTER_DEPS = frozenset(("prep", "det", "poss", "relcl"))
_NEVER_PHRASES = frozenset((PART, "punct", "quantmod", "case", "prep", "aux", "det", "cc"))
# A base noun phrase does not reach back past any of these.
_BREAKS = frozenset((",", "(", ")", "--", ";", ":", '"', "“", "”", "of", "for", "'s", "’s"))


def build_phrases(
    t: Tokens, names: dict[int, Name], lexicon: Lexicon
) -> tuple[list[Phrase], dict[int, int]]:
    """The phrases in the order of their heads, and the place of each head token's phrase."""
    phrases: list[Phrase] = []
    place: dict[int, int] = {}
    tag, dep = t.tag, t.dep
    for i in range(len(tag)):
        if i in names:
            phrase = _name_phrase(t, names[i], len(phrases), lexicon)
        elif (tag[i] in _NOUN_TAGS or dep[i] in _NOUN_DEPS or dep[i] == "conj") and _heads(t, i):
            phrase = _common_phrase(t, i, len(phrases), names, lexicon)
        else:
            continue
        place[i] = len(phrases)
        phrases.append(phrase)
    return phrases, place


def _heads(t: Tokens, i: int) -> bool:
    dep, tag = t.dep[i], t.tag[i]
    if dep in _NEVER_PHRASES or tag in RELATIVE_TAGS or not t.word[i][0].isalnum():
        return False
    if tag in _NOUN_TAGS:
        # "25" in "25 million", "co" in "co-founder"
        is_prefix = t.word[i + 1 : i + 2] == ["-"] and t.head[i] > i and t.lower[i] in _PREFIXES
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
    sign = t.lower[name.first]
    if not sign[-1].isalnum():
        return {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen"}.get(sign[-1], sign)
    unit = WIRE_WORDS.get(t.lower[name.after - 1], t.lower[name.after - 1])
    return "percent" if name.name_class == PERCENT else lexicon.noun_lemma(unit)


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
    last = i
    if (t.label[i] in ("DATE", "TIME") and t.lower[i + 1 : i + 2] != ["-"]) or (
        word in MONTHS_AND_DAYS and tag == "NNP"
    ):
        name_class = DATE
        last = _end_of_date(t, i)
    elif tag == "CD":
        name_class = NUMBER
    term = head if first == i else _term(t, first, i, head)
    return Phrase(t.start[first], t.end[last], t.sentence[i], head, term, name_class, place)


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
