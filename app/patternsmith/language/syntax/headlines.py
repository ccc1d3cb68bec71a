"""Mend the trees of headlines, which the parser was hardly trained on."""

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import FUNCTION_WORDS
from patternsmith.patterns.frames import PERSON

_LONGEST_HEADLINE = 14


def mend_last_word(t: Tokens) -> None:
    """The headline "Man arrested in Denver stabbing" ends in a noun."""
    last = t.sentences[0][1] - 1
    if t.tag[last] == "VBG" and "IN" in t.tag[:last] and t.tag[last - 1][0] in "NJ":
        t.tag[last] = "NN"
    # It is no object, either, where it follows a preposition's name.
    before = t.head[last - 1] if t.dep[last - 1] == "part" else last - 1
    if t.lower[last].endswith("ing") and (t.dep[last], t.dep[before]) == ("dobj", "pobj"):
        t.dep[last] = "dep"


def mend_naming(t: Tokens, names: dict[int, Name]) -> None:
    """The headline "Ana Ruiz named Norvex chairman" is a passive, and does not name Norvex."""
    after = t.sentences[0][1]
    for i, name in names.items():
        if i >= after:
            break
        verb, post = t.head[i], name.after
        is_post = post < after and t.dep[post] == "oprd" and t.head[post] == verb
        if is_post and t.dep[i] == "dobj" and t.tag[verb] in ("VBD", "VBN"):
            subject = t.head[verb] if t.dep[verb] == "acl" else t.child(verb, "nsubj")
            is_person = subject in names and len(names[subject].words) > 1
            if is_person and (name.name_class != PERSON or len(name.words) == 1):
                t.attach(i, post, "compound")


def find_headline_verb(t: Tokens, first: int, after: int, lexicon: Lexicon) -> None:
    """Find the verb that the tagger took for a noun in "Police raid bank offices"."""
    if after - first > _LONGEST_HEADLINE:
        return
    end = next((i for i in range(first, after) if t.tag[i] in ("IN", "TO", ".")), after)
    if "VBG" in t.tag[first:end]:
        return
    for verb in range(first + 1, after - 1):
        if t.tag[verb - 1][0] not in "NJ":
            return
        if _could_be_headline_verb(t, verb, lexicon):
            t.attach(verb, verb, "ROOT")
            t.tag[verb] = "VBZ" if t.lower[verb].endswith("s") else "VBP"
            t.gather(first, verb, verb, "nsubj")
            t.gather(verb + 1, end, verb, "dobj")
            for i in t.tops(end, after):
                t.attach(i, verb, "dep" if t.dep[i] == "ROOT" else t.dep[i])
            return


def _could_be_headline_verb(t: Tokens, i: int, lexicon: Lexicon) -> bool:
    word = t.lower[i]
    if t.tag[i] not in ("NN", "NNS") or t.tag[i - 1][0] != "N" or word in FUNCTION_WORDS:
        return False
    if t.tag[i + 1][0] not in "NJD" or lexicon.verb_lemma(word) not in lexicon.verbs:
        return False
    # The verb agrees with its subject.
    has_plural_subject = t.tag[i - 1][-1] == "S" or t.lower[i - 1] == "police"
    return has_plural_subject != (t.tag[i] == "NNS")
