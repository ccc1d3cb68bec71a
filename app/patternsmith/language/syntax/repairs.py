"""Mend the parser's commonest mistakes in the tree before any rule reads it."""

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.name_words import ORG_NOUNS, ORG_PARTS
from patternsmith.language.entities.person_words import RELATIVES, could_be_person
from patternsmith.language.syntax.clause_repairs import repair_clauses
from patternsmith.language.syntax.coordination import (
    mend_alternative,
    mend_inversion,
    mend_joint,
    mend_past_after_infinitive,
    mend_reported_sequel,
    mend_respectively,
)
from patternsmith.language.syntax.gapping import Gap, find_gaps
from patternsmith.language.syntax.governors import VERBS, words_with
from patternsmith.language.syntax.headlines import mend_last_word, mend_naming
from patternsmith.language.syntax.modifiers import mend_modifiers
from patternsmith.language.syntax.rare_nouns import mend_rare_nouns
from patternsmith.language.syntax.relatives import mend_attribution, mend_content_clause
from patternsmith.language.syntax.tokens import MODIFIER_DEPS, Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.patterns.frames import MONEY, ORG, PERSON

# The relation of a name's other tokens to the one that stands for it.
PART = "part"
_PARTICLES = frozenset(("aside", "down", "up", "out", "off"))
_JOINTS = frozenset(("and", "but", ";"))
_MEND_AT = {"that": mend_content_clause, "who": mend_attribution}
_MEND_LIST_AT = {
    "instead": mend_alternative,
    "rather": mend_alternative,
    "nor": mend_inversion,
    "respectively": mend_respectively,
}
_MARKERS = _PARTICLES.union(_JOINTS, _MEND_AT, _MEND_LIST_AT, ("her", "well"))
_SAYING = words_with(VERBS, "clause")
_NAMING = frozenset(("make", "name", "declare", "proclaim", "crown", "vote"))


def fuse(t: Tokens, name: Name) -> int:
    """Make a name or an amount one noun in the tree, and return the token that stands for it."""
    first, after = name.first, name.after
    root = first
    if after - first > 1:
        tops = t.tops(first, after)
        root = tops[0]
        if len(tops) > 1:
            root = min(tops, key=lambda i: (t.depth(i), t.dep[i] in MODIFIER_DEPS, -i))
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


def repair(t: Tokens, names: dict[int, Name], lexicon: Lexicon) -> list[Gap]:
    """Mend the tree in place, and return the clauses without a verb, which no tree can show."""
    has_headline = bool(t.sentences) and t.is_headline(0)
    if has_headline:
        mend_last_word(t)
    repair_clauses(t, lexicon)
    mend_rare_nouns(t, lexicon)
    mend_modifiers(t, lexicon)
    joints = _mend_at_markers(t, names, lexicon)
    _mend_around_names(t, names, lexicon)
    if has_headline:
        mend_naming(t, names)
    return find_gaps(t, names, joints)


def _mend_at_markers(t: Tokens, names: dict[int, Name], lexicon: Lexicon) -> list[int]:
    """Mend the tree around certain small words, and return the conjunctions among them."""
    joints = []
    for i in [i for i, word in enumerate(t.lower) if word in _MARKERS]:
        word = t.lower[i]
        if word in _MEND_AT:
            _MEND_AT[word](t, i, lexicon)
        elif word == "her":
            _part_pronoun_from_role(t, i, lexicon)
        elif word in _MEND_LIST_AT:
            _MEND_LIST_AT[word](t, i)
        elif word == "well":
            # The last word of "as well as".
            joints += [i + 1] * (t.lower[i + 1 : i + 2] == ["as"])
        elif word in _JOINTS:
            joints.append(i)
            if word == "and":
                mend_joint(t, i, names, lexicon)
                mend_past_after_infinitive(t, i)
                mend_reported_sequel(t, i, lexicon)
        elif t.head[i] == i - 1 and t.tag[i - 1][0] == "V":
            _mend_particle(t, i)
    return joints


def _mend_around_names(t: Tokens, names: dict[int, Name], lexicon: Lexicon) -> None:
    for i, name in names.items():
        if name.words and t.dep[i] in ("compound", "nmod"):
            _part_object_from_role(t, i, name)
        elif name.name_class in (PERSON, ORG) and _mend_stray_name(t, i, name, lexicon):
            continue
        elif name.name_class == MONEY:
            _mend_sum(t, i, name)
        elif name.words and name.first > 1 and t.word[name.first - 1] == ",":
            _attach_apposition(t, i, name, names)
            if name.name_class == PERSON:
                _raise_apposition(t, i, names)


def _mend_stray_name(t: Tokens, i: int, name: Name, lexicon: Lexicon) -> bool:
    """Give a name to the verb beside it, if that lacks an object or a subject. Say if it moved."""
    before, after = name.first - 1, name.after
    if t.dep[i] == "npadvmod" and t.head[i] == before and t.tag[before][0] == "V":
        if t.child(before, "dobj", "auxpass", "ccomp") is None:
            t.dep[i] = "dobj"
            return True
    # "Norvex bought Tamber, Quillon said."
    elif t.dep[i] in ("conj", "appos") and after < len(t.word) and t.word[before] == ",":
        is_saying = t.dep[after] == "ROOT" and lexicon.verb_lemma(t.lower[after]) in _SAYING
        if is_saying and t.child(after, "nsubj", "nsubjpass") is None:
            t.attach(i, after, "nsubj")
            return True
    return False


def _part_object_from_role(t: Tokens, i: int, name: Name) -> None:
    """In "elected Tomas Berg chairman" the name is the object, and does not modify the noun."""
    role = t.head[i]
    verb = t.head[role]
    if verb != name.first - 1 or t.tag[verb][0] != "V" or t.tag[role] not in ("NN", "NNP"):
        return
    is_person = name.name_class == PERSON and (could_be_person(t.lower[role]) or name.words[1:])
    is_role = t.dep[role] in ("oprd", "ccomp") or (t.dep[role] == "dobj" and is_person)
    if is_role and t.child(verb, "auxpass") is None:
        t.attach(i, verb, "dobj")
        t.dep[role] = "oprd"


def _part_pronoun_from_role(t: Tokens, i: int, lexicon: Lexicon) -> None:
    """In "made her treasurer" the pronoun is the object, and no possessor."""
    role = t.head[i]
    if t.dep[role] != "dobj" or t.head[role] != i - 1 or t.tag[role] != "NN":
        return
    if lexicon.verb_lemma(t.lower[i - 1]) in _NAMING and could_be_person(t.lower[role]):
        t.attach(i, i - 1, "dobj")
        t.dep[role] = "oprd"


def _mend_particle(t: Tokens, i: int) -> None:
    """The particles of "stepped aside" and "gunned down a lawyer", read as something else."""
    if t.dep[i] == "advmod":
        t.dep[i] = "prt"
    elif t.dep[i] in ("prep", "prt") and (obj := t.child(i, "pobj")) is not None:
        t.attach(obj, i - 1, "dobj")
        t.dep[i] = "prt"


def _mend_sum(t: Tokens, i: int, amount: Name) -> None:
    # "jewels worth about $5 million": "worth" serves as a preposition.
    worth = t.head[i]
    if t.lower[worth] == "worth" and worth < i and t.head[worth] != worth:
        t.dep[i], t.dep[worth], t.tag[worth] = "pobj", "prep", "IN"
    # "a $5 million estimated loss": the sum modifies the noun, and is not the participle's subject.
    verb, noun = amount.after, amount.after + 1
    if t.tag[verb : noun + 1] in (["VBD", "NN"], ["VBN", "NN"]) and t.head[verb] == i:
        if t.is_below(noun, i):
            t.attach(noun, noun if t.head[i] == i else t.head[i], t.dep[i])
        for child in t.children[verb].copy():
            t.attach(child, noun, t.dep[child])
        t.attach(verb, noun, "amod")
        t.attach(i, noun, "nmod")


def _attach_apposition(t: Tokens, i: int, name: Name, names: dict[int, Name]) -> None:
    """In "closed its courier unit, Gelco Ltd, in May" the name is the unit's."""
    noun, word = name.first - 2, t.lower[name.first - 2]
    if (
        noun in names
        or t.tag[noun] != "NN"
        or t.child(i, "conj") is not None
        or t.is_below(noun, i)
    ):
        return
    fits = (
        could_be_person(word)
        if name.name_class == PERSON
        else word in ORG_PARTS or word in ORG_NOUNS
    )
    is_closed = t.word[name.after : name.after + 1] in ([","], ["."], [])
    is_subject = t.dep[i] in ("nsubj", "nsubjpass")
    if fits and (is_closed or t.dep[i] in ("conj", "npadvmod", "dep")) and not is_subject:
        t.attach(i, noun, "appos")


def _raise_apposition(t: Tokens, i: int, names: dict[int, Name]) -> None:
    """In "the mayor of Cali, Carlos Vega," the person is the mayor, and not Cali."""
    inner = t.head[i]
    is_listed = t.dep[i] == "conj" and t.child(i, "conj", "cc") is not None
    if t.dep[i] not in ("appos", "conj") or is_listed or t.dep[inner] != "pobj":
        return
    is_someone = could_be_person(t.lower[inner])
    if inner in names:
        is_someone = names[inner].name_class == PERSON and len(names[inner].words) > 1
    noun = t.head[t.head[inner]]
    # "the wife of Paul Reed, Jane Reed,": one person has no second full name.
    if (
        (not is_someone or (inner in names and t.dep[i] == "appos" and t.lower[noun] in RELATIVES))
        and t.tag[noun] in ("NN", "NNP")
        and noun not in names
        and could_be_person(t.lower[noun])
    ):
        t.attach(i, noun, "appos")
