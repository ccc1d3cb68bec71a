"""Find the main verb of a sentence in which the parser lost it."""

from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import FUNCTION_WORDS, Lexicon

FINITE_TAGS = frozenset(("VBD", "VBZ", "VBP", "MD"))
MODIFIER_DEPS = frozenset(("compound", "amod", "nmod", "nummod", "punct", "quantmod", "det"))
_CLAUSE_JOINTS = frozenset((",", "CC", ":", "WDT", "WP", "WRB", "``"))
_LONGEST_HEADLINE = 14


def repair_clauses(t: Tokens, lexicon: Lexicon) -> None:
    for number, (first, after) in enumerate(t.sentences):
        tags = t.tag[first:after]
        if tags[-1] == "." and _find_main_verb(t, first, after, lexicon):
            continue
        if not FINITE_TAGS.isdisjoint(tags):
            _find_contact_clause(t, first, after)
        elif "VBN" in tags:
            _promote_participle(t, first, after)
        elif (number == 0 or number in t.recased) and "VB" not in tags and "VBG" not in tags:
            _find_headline_verb(t, first, after, lexicon)


def _gather(t: Tokens, first: int, after: int, head: int, dep: str) -> int:
    """Make a stretch one noun phrase under `head`, which must not hang on any of it."""
    *others, main = t.tops(first, after)
    t.attach(main, head, dep)
    for i in others:
        t.attach(i, main, t.dep[i] if t.dep[i] in MODIFIER_DEPS else "compound")
    return main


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
    _gather(t, first, verb, verb, "nsubj")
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
    if tag[start - 1] not in ("NN", "NNS") or tag[start] not in ("DT", "NNP", "PRP"):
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
    _gather(t, start, verb, verb, "nsubj")
    noun = _gather(
        t, first, start, main, "nsubj" if t.child(main, "auxpass") is None else "nsubjpass"
    )
    t.attach(verb, noun, "relcl")
    tag[verb] = "VBD"


def _next_main_verb(t: Tokens, verb: int, after: int) -> int | None:
    """A later finite verb that has no subject unless it is the sentence's first noun."""
    for i in range(verb + 1, after):
        if t.tag[i] in _CLAUSE_JOINTS or t.dep[i] in ("nsubj", "nsubjpass", "mark", "expl"):
            return None
        if t.tag[i] in FINITE_TAGS:
            main = t.head[i] if t.dep[i] in ("aux", "auxpass") else i
            return main if main >= i and t.dep[main] not in ("acl", "amod") else None
    return None


def _find_headline_verb(t: Tokens, first: int, after: int, lexicon: Lexicon) -> None:
    """Find the verb that the tagger took for a noun in "Police raid bank offices"."""
    if after - first > _LONGEST_HEADLINE:
        return
    for verb in range(first + 1, after - 1):
        if t.tag[verb - 1][0] not in "NJ":
            return
        if _could_be_headline_verb(t, verb, lexicon):
            t.attach(verb, verb, "ROOT")
            t.tag[verb] = "VBZ" if t.lower[verb].endswith("s") else "VBP"
            _gather(t, first, verb, verb, "nsubj")
            end = next((i for i in range(verb + 1, after) if t.tag[i] in ("IN", "TO", ".")), after)
            _gather(t, verb + 1, end, verb, "dobj")
            for i in t.tops(end, after):
                t.attach(i, verb, t.dep[i])
            return


def _could_be_headline_verb(t: Tokens, i: int, lexicon: Lexicon) -> bool:
    word = t.lower[i]
    if t.tag[i] not in ("NN", "NNS") or t.tag[i - 1][0] != "N" or word in FUNCTION_WORDS:
        return False
    if t.tag[i + 1][0] not in "NJD" or lexicon.verb_lemma(word) not in lexicon.verbs:
        return False
    # The verb agrees with its subject.
    return (t.tag[i - 1][-1] == "S") != (t.tag[i] == "NNS")
