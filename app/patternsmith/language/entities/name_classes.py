"""Give a name its class, from its own words, the words around it and the parser's label."""

import re
from dataclasses import dataclass

from patternsmith.language.entities.known_names import (
    gender_of_first_name,
    is_first_name,
    is_surname,
)
from patternsmith.language.entities.name_words import (
    HONORIFICS,
    LEGAL_FORMS,
    ORG_WORDS,
    PERSON_SUFFIXES,
    PLACE_WORDS,
    TRADES,
    WEAK_LEGAL_FORMS,
)
from patternsmith.language.entities.person_words import (
    FEMALE,
    MALE,
    OFFICES,
    POSTS,
    could_be_person,
)
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.cleaning import ACRONYM, TICKER
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.patterns.frames import ORG, PERSON, PLACE

# How well a name's class is attested.
GUESSED, LABELLED, CERTAIN = 1, 4, 100
CLASS_OF_LABEL = {"PERSON": PERSON, "ORG": ORG, "GPE": PLACE, "LOC": PLACE}
_FOLLOWING_TICKER = re.compile(rf"\.?\s*(?:{TICKER})")
_FOLLOWING_ACRONYM = re.compile(rf"\s*{ACRONYM}")


@dataclass(slots=True)
class Name:
    first: int
    after: int
    name_class: str
    """Empty for the name of some other kind of thing, such as a building or a law."""
    evidence: int = CERTAIN
    words: tuple[str, ...] = ()
    """In lower case, without punctuation; none for an amount."""


def bare(t: Tokens, i: int) -> str:
    return t.lower[i].replace(".", "")


def words_of(t: Tokens, first: int, after: int) -> tuple[str, ...]:
    return tuple(w for word in t.lower[first:after] if (w := word.replace(".", ""))[:1].isalnum())


def is_strong_legal_form(t: Tokens, i: int) -> bool:
    word = bare(t, i)
    return word in LEGAL_FORMS and word not in WEAK_LEGAL_FORMS


def has_ticker(t: Tokens, i: int) -> bool:
    return _FOLLOWING_TICKER.match(t.text, t.end[i]) is not None


def classify(t: Tokens, first: int, after: int, lexicon: Lexicon) -> Name | None:
    words = words_of(t, first, after)
    if not words or (len(words) == 1 and (words[0] in HONORIFICS or words[0] in LEGAL_FORMS)):
        return None
    if (words[-1] in LEGAL_FORMS and words[-1] != "spa") or has_ticker(t, after - 1):
        return Name(first, after, ORG, CERTAIN, words)
    if (first and bare(t, first - 1) in HONORIFICS) or words[-1] in PERSON_SUFFIXES - {"ii"}:
        return Name(first, after, PERSON, CERTAIN, words)
    labels = [label for label in t.label[first:after] if label]
    # A label that stops well short of the name's end is some other name's.
    label = labels[-1] if labels and any(t.label[max(first, after - 2) : after]) else ""
    designator = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
    if designator in ORG_WORDS and len(words) > 1:
        return Name(first, after, ORG, CERTAIN // 2, words)
    if designator in PLACE_WORDS and len(words) > 1:
        return Name(first, after, PLACE, 2 * LABELLED, words)
    if (shown := _shown_by_context(t, first, after, label, lexicon)) is not None:
        return Name(first, after, shown, 2 * LABELLED, words)
    if label != "PERSON" and _is_personal_name(t, first, words, label, lexicon):
        return Name(first, after, PERSON, LABELLED, words)
    if label in CLASS_OF_LABEL:
        return Name(first, after, CLASS_OF_LABEL[label], LABELLED, words)
    return _unlabelled(t, Name(first, after, "", GUESSED, words), label, lexicon)


def _is_personal_name(
    t: Tokens, first: int, words: tuple[str, ...], label: str, lexicon: Lexicon
) -> bool:
    """Whether it is a first name and a surname, though the parser took it for something else."""
    if len(words) != 2 or t.lower[first - 1] in ("the", "in") or label in ("GPE", "LOC"):
        return False
    if not is_first_name(words[0]) or (lexicon.is_common(words[1]) and not is_surname(words[1])):
        return False
    # Many a company has its founder's name, so the words around must show a person too.
    return label != "ORG" or _is_treated_as_person(t, first, gender_of_first_name(words[0]))


def _is_treated_as_person(t: Tokens, first: int, gender: str) -> bool:
    """Whether a name of two words follows a post and a comma, or is taken up by "He" or "She"."""
    start, end = t.sentences[t.sentence[first]]
    is_set_off = t.word[first - 1] == "," and t.word[first + 2 : first + 3] in ([","], ["."])
    if is_set_off and not POSTS.isdisjoint(t.lower[max(first - 7, start) : first]):
        return True
    is_acted_on = t.dep[first + 1] in ("dobj", "nsubjpass")
    return is_acted_on and t.lower[end : end + 1] == [{MALE: "he", FEMALE: "she"}.get(gender)]


def _shown_by_context(
    t: Tokens, first: int, after: int, label: str, lexicon: Lexicon
) -> str | None:
    """The class that the words around a name show more surely than the parser's label."""
    is_recased = t.sentence[first] in t.recased
    if first and t.lower[first - 1] in OFFICES and t.word[first - 1].istitle() and not is_recased:
        return PERSON
    following = t.lower[after : after + 2]
    if following[:1] in (["said"], ["says"]) and label not in ("GPE", "LOC"):
        if following[1:] in (["it"], ["its"]) and (label != "PERSON" or after - first == 1):
            return ORG
        if following[1:] in (["he"], ["she"]):
            return PERSON
    # A person is no acronym, and takes no article unless as a modifier: "the Reagan plan".
    has_article = "the" in t.lower[max(first - 2, 0) : first]
    # Without capitals to go by, the parser takes many a person for an organisation.
    if label == "ORG" and len(t.recased) == len(t.sentences) and not has_article:
        words = t.word[first:after]
        is_foreign = not any(lexicon.is_common(word.lower()) for word in words[-2:])
        if is_foreign and 1 < len(words) < 5 and all(word.istitle() for word in words):
            return PERSON
    if label == "PERSON":
        if _FOLLOWING_ACRONYM.match(t.text, t.end[after - 1]) and after - first > 2:
            return ORG
        is_acronym = after - first == 1 and t.word[first].isupper()
        before = [word for word in t.lower[max(first - 2, 0) : first] if word not in '"“']
        if is_acronym or (
            before[-1:] == ["the"] and t.dep[after - 1] not in ("compound", "poss", "nmod", "amod")
        ):
            return ORG
    return None


def _unlabelled(t: Tokens, name: Name, label: str, lexicon: Lexicon) -> Name | None:
    """A capitalised run that the parser did not take for a person, an organisation or a place."""
    last = name.after - 1
    # "Kestrel Mining"
    if len(name.words) > 1 and name.words[-1] in TRADES and t.dep[last] in ("nsubj", "dobj"):
        name.name_class = ORG
        return name
    # An adjective, or a common noun with a capital: "Peruvian", "Prime Minister".
    if all(lexicon.is_common(word) for word in name.words):
        return name if label in ("FAC", "PRODUCT", "WORK_OF_ART", "EVENT", "LAW") else None
    if label == "NORP" and (t.tag[last] != "NNP" or t.dep[last] in ("amod", "compound")):
        return None
    if label == "FAC" or t.dep[last] in ("amod", "compound") or not t.word[last].isalpha():
        return name
    if len(name.words) > 1 and lexicon.is_common(name.words[-1]):
        if could_be_person(name.words[-1]):
            return None
        # "Huron Dressed Beef", but not "the Ebola Virus".
        if len(name.words) > 2 and not label and t.child(last, "det") is None:
            name.name_class = ORG
        return name
    before = t.lower[name.first - 1] if name.first else ""
    if before in ("in", "near"):
        name.name_class = PLACE
    elif len(name.words) in (2, 3) and before != "the" and not t.word[last].isupper():
        name.name_class = PERSON
    else:
        name.name_class = ORG
    return name
