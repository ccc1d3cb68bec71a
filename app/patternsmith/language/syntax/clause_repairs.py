"""Find the main verb of a sentence, and its subject, where the parser lost them."""

from patternsmith.language.syntax.governors import NOUNS
from patternsmith.language.syntax.headlines import find_headline_verb
from patternsmith.language.syntax.tokens import FINITE_TAGS, Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import word_set

_SUBJECTS, _OBJECTS = ("nsubj", "nsubjpass"), ("dobj", "pobj")
_CLAUSE_JOINTS = frozenset((",", "CC", ":", "WDT", "WP", "WRB", "``"))
# These nouns hardly ever modify another, so "the man police arrested" is no compound.
_NEVER_MODIFIERS = word_set("man person boy girl suspect teenager")
# These plurals often do: "the arms dealers arrested".
_PLURAL_MODIFIERS = word_set(
    """arms sales drugs rights sports weapons customs savings securities futures operations
    systems services communications relations affairs forces goods parts news"""
)


def repair_clauses(t: Tokens, lexicon: Lexicon) -> None:
    for subject in [i for i, dep in enumerate(t.dep) if dep in _SUBJECTS]:
        _mend_second_subject(t, subject)
    for number, (first, after) in enumerate(t.sentences):
        _mend_opening_noun(t, first, lexicon)
        tags = t.tag[first:after]
        if tags[-1] == "." and _find_main_verb(t, first, after, lexicon):
            continue
        if not FINITE_TAGS.isdisjoint(tags):
            _find_contact_clause(t, first, after)
        elif "VBN" in tags:
            _promote_participle(t, first, after)
        elif (number == 0 or number in t.recased) and "VB" not in tags:
            find_headline_verb(t, first, after, lexicon)


def _mend_second_subject(t: Tokens, second: int) -> None:
    """In "Ruiz, with a home in Cali, was held" the parser gives the verb two subjects."""
    verb = t.head[second]
    first = t.child(verb, *_SUBJECTS)
    if first is None or not first < second < verb:
        return
    before = min([second, *t.children[second]]) - 1
    if not t.is_below(before - (t.word[before] == ","), first):
        return
    if t.dep[before] == "prep" and not t.children[before]:
        t.attach(second, before, "pobj")
    # "A boy with a rifle, two guns and a knife was held"
    elif t.word[before] == "," and t.dep[before - 1] in _OBJECTS and t.child(second, "conj"):
        t.attach(second, before - 1, "conj")


def _mend_opening_noun(t: Tokens, first: int, lexicon: Lexicon) -> None:
    """ "Claims that he lied are false" opens with a noun, though it is tagged as a verb."""
    is_subject = t.tag[first] == "VBZ" and t.dep[first] in ("nsubj", "nsubjpass", "csubj")
    if is_subject and lexicon.noun_lemma(t.lower[first]) in NOUNS:
        t.tag[first], t.dep[first] = "NNS", t.dep[first].replace("csubj", "nsubj")


def _find_main_verb(t: Tokens, first: int, after: int, lexicon: Lexicon) -> bool:
    """In "The murder of Vega alarmed investors." the parser sees one long noun phrase."""
    root = first
    while t.head[root] != root:
        root = t.head[root]
    if t.tag[root][0] != "N" or t.child(root, "nsubj") is not None:
        return False
    verb = next((i for i in range(after - 3, first, -1) if _is_lost_verb(t, i, lexicon)), None)
    if verb is None:
        return False
    noun = t.head[verb]
    if noun > verb:
        # What stood before the verb takes the place that the noun had.
        above, dep = t.head[noun], t.dep[noun]
        t.attach(verb, verb, "ROOT")
        t.attach(noun, verb, "dobj")
        for child in [child for child in t.children[noun] if child < verb]:
            t.attach(
                child,
                child if above == noun else above,
                dep if t.tag[child][0] == "N" else t.dep[child],
            )
    t.attach(verb, verb, "ROOT")
    t.gather(first, verb, verb, "nsubj")
    t.tag[verb] = "VBZ" if t.tag[verb] == "VBZ" else "VBD"
    return True


def _is_lost_verb(t: Tokens, i: int, lexicon: Lexicon) -> bool:
    tag, dep, word = t.tag[i], t.dep[i], t.lower[i]
    if dep == "acl":
        return tag == "VBD" and t.child(i, "dobj") is not None
    if dep not in ("amod", "compound") or t.head[i] < i:
        return False
    is_past = tag in ("JJ", "VBN", "VBD") and word.endswith("ed") and t.tag[i - 1][0] == "N"
    return (is_past or tag == "VBZ") and lexicon.verb_lemma(word) in lexicon.verbs


def _promote_participle(t: Tokens, first: int, after: int) -> None:
    """In "The board named Ruiz president." the only verb is the main verb, and no participle."""
    noun = next(i for i in range(first, after) if t.head[i] == i)
    verb = t.child(noun, "acl")
    if verb is None or t.tag[verb] != "VBN" or t.tag[noun][0] != "N":
        return
    if (obj := t.child(verb, "dobj", "oprd")) is None:
        return
    # Not so in "Ruiz named president".
    has_object = t.dep[obj] == "dobj" or "NNP" in t.tag[verb + 1 : obj + 1]
    if has_object and (t.tag[noun] != "NNP" or t.lower[after - 1] == "."):
        t.attach(verb, verb, "ROOT")
        t.attach(noun, verb, "nsubj")
        t.tag[verb], t.dep[obj] = "VBD", "dobj"


def _find_contact_clause(t: Tokens, first: int, after: int) -> None:
    """Find the relative clause in "The plant Norvex bought last year has closed"."""
    tag = t.tag
    if tag[first] != "DT":
        return
    start = first + 1
    while start < after - 3 and tag[start] in ("JJ", "NN", "NNS", "CD"):
        start += 1
    # "firm" and "rival" are often tagged as adjectives.
    if tag[start - 1] not in ("NN", "NNS") and (tag[start - 1], tag[start]) != ("JJ", "NNP"):
        return
    if tag[start] in ("VBD", "VBN") and _is_bare_subject(t, start - 1, after):
        start -= 1
    elif tag[start] not in ("DT", "NNP", "PRP"):
        return
    verb = start + 1
    while verb < after - 1 and tag[verb] in ("JJ", "NN", "NNS", "NNP") and tag[start] != "PRP":
        verb += 1
    if (
        verb >= after
        or tag[verb] not in ("VBD", "VBN")
        or t.dep[verb] in ("relcl", "aux", "auxpass")
    ):
        return
    if (main := _next_main_verb(t, verb, after)) is None or t.child(verb, "dobj") is not None:
        return
    t.attach(main, main, "ROOT")
    t.attach(verb, main, "dep")
    for i in [i for i in t.children[main] if verb < i < main and t.dep[i] in ("prep", "npadvmod")]:
        t.attach(i, verb, t.dep[i])
    t.gather(start, verb, verb, "nsubj")
    noun = t.gather(
        first, start, main, "nsubj" if t.child(main, "auxpass") is None else "nsubjpass"
    )
    t.attach(verb, noun, "relcl")
    tag[noun] = "NN" if tag[noun] == "JJ" else tag[noun]
    tag[verb] = "VBD"


def _is_bare_subject(t: Tokens, noun: int, after: int) -> bool:
    """As "police" is in "The man police arrested has confessed"."""
    before = noun - 1
    is_plural = t.tag[noun] == "NNS" or t.lower[noun] == "police"
    if not is_plural or t.tag[before] not in ("NN", "NNS"):
        return False
    if t.tag[before] == "NNS":
        return t.lower[before] not in _PLURAL_MODIFIERS and t.lower[before] != "police"
    # A singular main verb cannot belong to the plural noun.
    finite = next((i for i in range(noun + 2, after) if t.tag[i] in FINITE_TAGS), None)
    is_singular = finite is not None and (t.tag[finite] == "VBZ" or t.lower[finite] == "was")
    return is_singular or t.lower[before] in _NEVER_MODIFIERS


def _next_main_verb(t: Tokens, verb: int, after: int) -> int | None:
    """A later finite verb that has no subject unless it is the sentence's first noun."""
    for i in range(verb + 1, after):
        if t.tag[i] in _CLAUSE_JOINTS or t.dep[i] in ("nsubj", "nsubjpass", "mark", "expl"):
            return None
        if t.tag[i] in FINITE_TAGS:
            main = t.head[i] if t.dep[i] in ("aux", "auxpass") else i
            return main if main >= i and t.dep[main] not in ("acl", "amod") else None
    return None
