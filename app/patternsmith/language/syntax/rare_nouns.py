"""Technical nouns are new to the tagger, which takes them for adjectives, adverbs or verbs."""

from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon

_MISTAKEN_TAGS = frozenset(("JJ", "RB", "VB"))


def mend_rare_nouns(t: Tokens, lexicon: Lexicon) -> None:
    for i in [i for i, tag in enumerate(t.tag) if tag in _MISTAKEN_TAGS]:
        is_plain = t.word[i].islower() or i == t.sentences[t.sentence[i]][0]
        if is_plain and lexicon.is_only_a_noun(t.lower[i]) and _place_as_noun(t, i):
            t.tag[i] = "NN"


def _place_as_noun(t: Tokens, i: int) -> bool:
    """Hang the word where a noun would hang, and say whether there is such a place."""
    dep, head = t.dep[i], t.head[i]
    is_hyphenated = t.word[i + 1 : i + 2] == ["-"]
    # "a polysilicon wafer", "a graphene-coated wire"
    if dep in ("amod", "compound") and not is_hyphenated:
        t.dep[i] = "compound"
    elif is_hyphenated:
        return dep in ("advmod", "npadvmod", "amod") and t.lower[head].endswith("ed")
    # "began mining coltan"
    elif dep == "advmod" and t.tag[head][0] == "V" and head == i - 1:
        if t.child(head, "dobj", "auxpass") is not None:
            return False
        t.dep[i] = "dobj"
    # "was exposed to toluene"
    elif dep == "xcomp" and t.lower[i - 1] == "to" and t.child(i, "dobj") is None:
        t.attach(i - 1, head, "prep")
        t.attach(i, i - 1, "pobj")
        t.tag[i - 1] = "IN"
    else:
        return dep in ("dobj", "pobj", "nsubj") or (dep == "conj" and t.tag[head][0] == "N")
    return True
