"""Mend the words before a noun, where the parser confuses verbs, nouns and adjectives."""

from patternsmith.language.syntax.governors import VERBS, words_with
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import word_set

# What follows these words and their preposition is a deed: "fined for dumping waste".
_BLAMING = words_with(VERBS, "for_doing", "with_doing") | word_set(
    "accuse suspect acquit suspicion guilty"
)
_KINDS_OF_DEED = word_set("offences offenses charges crimes violations activities purposes")


def mend_modifiers(t: Tokens, lexicon: Lexicon) -> None:
    for i in [i for i, dep in enumerate(t.dep) if dep in ("amod", "compound") or t.tag[i] == "VBG"]:
        if t.lower[i].endswith("ed"):
            _mend_participle(t, i, lexicon)
        elif t.lower[i].endswith("ing") and t.tag[i - 1] == "IN":
            _mend_gerund(t, i, lexicon)
        if t.tag[i] == "VBG":
            _mend_after_article(t, i)


def _mend_after_article(t: Tokens, i: int) -> None:
    """In "the rising sun" there is no verb with an object."""
    if i and t.lower[i - 1] in ("the", "a", "an") and t.child(i, "dobj") == i + 1:
        t.attach(
            i + 1,
            i + 1 if t.head[i] == i else t.head[i],
            "pobj" if t.dep[i] == "pcomp" else t.dep[i],
        )
        for child in t.children[i].copy():
            t.attach(child, i + 1, t.dep[child])
        t.attach(i, i + 1, "amod")


def _mend_participle(t: Tokens, i: int, lexicon: Lexicon) -> None:
    """Give the participle of "valproic acid-induced pancreatitis" its whole doer."""
    noun, is_hyphenated = t.head[i], t.word[i - 1] == "-"
    doer = i - 1 - is_hyphenated
    if t.dep[doer] == "part":
        doer = t.head[doer]
    if doer < 0 or noun < i or t.tag[doer][0] != "N" or t.head[doer] not in (i, noun):
        return
    # "blue-eyed" has no verb, and "Norvex limited edition" no doer.
    if lexicon.verb_lemma(t.lower[i]) not in lexicon.verbs or not (
        is_hyphenated
        or t.lower[i] in ("induced", "associated", "related", "owned", "backed", "led")
    ):
        return
    t.tag[i], t.dep[i] = "VBN", "amod"
    t.attach(doer, i, "npadvmod")
    before = doer - 1
    if before >= 0 and t.head[before] == noun and t.dep[before] in ("amod", "compound"):
        is_unknown = t.tag[before] == "JJ" and not lexicon.is_common(t.lower[before])
        if t.tag[before] == "NN" or (is_unknown and t.lower[before].endswith("ic")):
            t.attach(before, doer, t.dep[before])


def _mend_gerund(t: Tokens, i: int, lexicon: Lexicon) -> None:
    """In "arrested for smuggling rifles" the rifles are smuggled, and are no kind of rifle."""
    prep, noun = i - 1, t.head[i]
    if t.dep[noun] != "pobj" or t.head[noun] != prep or t.lower[noun] in _KINDS_OF_DEED:
        return
    governor = t.head[prep]
    if t.dep[governor] == "dobj" and t.lower[prep] != "of":
        governor = t.head[governor]
    is_blamed = lexicon.verb_lemma(t.lower[governor]) in _BLAMING
    is_verb = lexicon.verb_lemma(t.lower[i]) != t.lower[i]
    if is_blamed and is_verb and t.lower[prep] in ("for", "of", "with"):
        t.tag[i] = "VBG"
        t.attach(i, prep, "pcomp")
        t.attach(noun, i, "dobj")
