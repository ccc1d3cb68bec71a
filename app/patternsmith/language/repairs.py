"""Mend the parser's commonest mistakes in the tree before any rule reads it."""

from patternsmith.language.lexicon import FUNCTION_WORDS, Lexicon
from patternsmith.language.name_classes import Name, could_be_person
from patternsmith.language.tokens import Tokens
from patternsmith.patterns.frames import PERSON

# The relation of a name's other tokens to the one that stands for it.
PART = "part"
FINITE_TAGS = frozenset(("VBD", "VBZ", "VBP", "MD"))
_MODIFIER_DEPS = frozenset(("compound", "amod", "nmod", "nummod", "punct", "quantmod", "det"))
_CLAUSE_JOINTS = frozenset((",", "CC", ":", "WDT", "WP", "WRB", "``"))
_PARTICLES = frozenset(("aside", "down", "up", "out", "off"))
_LONGEST_HEADLINE = 14


def fuse(t: Tokens, name: Name) -> int:
    """Make a name or an amount one noun in the tree, and return the token that stands for it."""
    first, after = name.first, name.after
    root = first
    if after - first > 1:
        tops = _tops(t, first, after)
        root = tops[0]
        if len(tops) > 1:
            root = min(tops, key=lambda i: (t.depth(i), t.dep[i] in _MODIFIER_DEPS, -i))
        parts = [i for i in range(first, after) if i != root]
        for i in parts:
            if t.head[i] != root:
                t.attach(i, root, PART)
            t.dep[i] = PART
        for i in parts:
            for child in t.children[i].copy():
                t.attach(child, root, t.dep[child])
    t.tag[first:after] = ["NNPS" if t.tag[root] == "NNPS" else "NNP"] * (after - first)
    return root


def repair(t: Tokens, names: dict[int, Name], lexicon: Lexicon) -> None:
    for number, (first, after) in enumerate(t.sentences):
        tags = t.tag[first:after]
        if not FINITE_TAGS.isdisjoint(tags):
            _find_contact_clause(t, first, after)
        elif "VBN" in tags:
            _promote_participle(t, first, after)
        elif (number == 0 or number in t.recased) and "VB" not in tags and "VBG" not in tags:
            _find_headline_verb(t, first, after, lexicon)
    for i in [i for i, tag in enumerate(t.tag) if tag in ("JJ", "VBG", "RB")]:
        _mend_modifier(t, i, lexicon)
    for i, name in names.items():
        if name.words and t.dep[i] == "compound":
            _part_object_from_role(t, i, name)
        elif name.name_class == PERSON and t.word[name.first - 1] == ",":
            _raise_apposition(t, i, names)


def _tops(t: Tokens, first: int, after: int) -> list[int]:
    """The tokens of a stretch that hang on nothing else in it."""
    head = t.head
    return [i for i in range(first, after) if head[i] == i or not first <= head[i] < after]


def _gather(t: Tokens, first: int, after: int, head: int, dep: str) -> int:
    """Make a stretch one noun phrase under `head`, which must not hang on any of it."""
    *others, main = _tops(t, first, after)
    t.attach(main, head, dep)
    for i in others:
        t.attach(i, main, t.dep[i] if t.dep[i] in _MODIFIER_DEPS else "compound")
    return main


def _mend_modifier(t: Tokens, i: int, lexicon: Lexicon) -> None:
    word = t.lower[i]
    # "a dynamite attack": a noun, though tagged as an adjective.
    if t.tag[i] == "JJ":
        if t.dep[i] == "amod" and word in lexicon.nouns and word not in lexicon.adjectives:
            t.tag[i], t.dep[i] = "NN", "compound"
    # "stepped aside": a particle, though tagged as an adverb.
    elif t.tag[i] == "RB":
        if (
            word in _PARTICLES
            and t.head[i] == i - 1
            and t.tag[i - 1][0] == "V"
            and t.dep[i] == "advmod"
        ):
            t.dep[i] = "prt"
    # "the rising sun": after an article, this is no verb with an object.
    elif i and t.lower[i - 1] in ("the", "a", "an") and t.child(i, "dobj") == i + 1:
        t.attach(
            i + 1,
            i + 1 if t.head[i] == i else t.head[i],
            "pobj" if t.dep[i] == "pcomp" else t.dep[i],
        )
        for child in t.children[i].copy():
            t.attach(child, i + 1, t.dep[child])
        t.attach(i, i + 1, "amod")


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


def _part_object_from_role(t: Tokens, i: int, name: Name) -> None:
    """In "elected Tomas Berg chairman" the name is the object, and does not modify the noun."""
    role = t.head[i]
    verb = t.head[role]
    if verb != name.first - 1 or t.tag[verb][0] != "V" or t.tag[role] not in ("NN", "NNP"):
        return
    is_person = name.name_class == PERSON and (could_be_person(t.lower[role]) or name.words[1:])
    is_role = t.dep[role] == "oprd" or (t.dep[role] == "dobj" and is_person)
    if is_role and t.child(verb, "auxpass") is None:
        t.attach(i, verb, "dobj")
        t.dep[role] = "oprd"


def _raise_apposition(t: Tokens, i: int, names: dict[int, Name]) -> None:
    """In "the mayor of Cali, Carlos Vega," the person is the mayor, and not Cali."""
    inner = t.head[i]
    is_listed = t.dep[i] == "conj" and t.child(i, "conj", "cc") is not None
    if t.dep[i] not in ("appos", "conj") or is_listed or t.dep[inner] != "pobj":
        return
    is_someone = (
        names[inner].name_class == PERSON if inner in names else could_be_person(t.lower[inner])
    )
    noun = t.head[t.head[inner]]
    if (
        not is_someone
        and t.tag[noun] in ("NN", "NNP")
        and noun not in names
        and could_be_person(t.lower[noun])
    ):
        t.attach(i, noun, "appos")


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
            for i in _tops(t, end, after):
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
