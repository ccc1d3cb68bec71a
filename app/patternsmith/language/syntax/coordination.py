"""Mend the tree where the parser joined the wrong words at "and" or "instead of"."""

from patternsmith.language.entities.name_classes import Name, could_be_person
from patternsmith.language.syntax.governors import VERBS, words_with
from patternsmith.language.syntax.tokens import FINITE_TAGS, Tokens
from patternsmith.language.text.lexicon import Lexicon

_CLAUSE_TAKING = words_with(VERBS, "clause")
_SUBJECTS = ("nsubj", "nsubjpass")
_PHRASE_TAGS = frozenset(("DT", "JJ", "NN", "NNS", "NNP", "NNPS", "CD", "PRP$", "POS", "HYPH"))
_SINGULAR_VERBS = frozenset(("was", "is", "has", "does"))
_PLURAL_VERBS = frozenset(("were", "are", "have", "do"))


def mend_joint(t: Tokens, joint: int, names: dict[int, Name], lexicon: Lexicon) -> None:
    """Mend "and" where a simple noun phrase and a verb follow it."""
    first, limit = t.sentences[t.sentence[joint]]
    after = _end_of_phrase(t, joint + 1, limit)
    finite = after + (after < limit and t.tag[after] == "RB")
    if after == joint + 1 or finite >= limit or t.tag[finite] not in FINITE_TAGS:
        return
    tops = t.tops(joint + 1, after)
    noun = tops[-1]
    verb = t.head[finite] if t.dep[finite] in ("aux", "auxpass") else finite
    if len(tops) > 1 or t.tag[noun][0] not in "NC" or t.is_below(verb, noun):
        return
    subjects = [i for i in t.children[verb] if t.dep[i] in _SUBJECTS and i < joint]
    earlier = next((i for i in range(joint - 1, first - 1, -1) if _is_main_verb(t, i)), None)
    if subjects and (earlier is None or subjects[0] < earlier):
        _mend_long_subject(t, joint, subjects[0], noun, finite, names, lexicon)
    elif earlier is not None and _is_new_clause(t, earlier, joint, verb, lexicon):
        _part_clauses(t, earlier, joint, noun, verb)


def _end_of_phrase(t: Tokens, i: int, limit: int) -> int:
    while i < limit and t.tag[i] in _PHRASE_TAGS:
        i += 1
    return i


def _is_main_verb(t: Tokens, i: int) -> bool:
    return t.tag[i][0] == "V" and t.dep[i] not in ("amod", "acl", "aux", "auxpass")


def _is_new_clause(t: Tokens, earlier: int, joint: int, verb: int, lexicon: Lexicon) -> bool:
    """Whether "and" joins two clauses, though the parser joined the nouns around it."""
    subject = t.child(verb, *_SUBJECTS)
    # "seized guns and drugs hidden in a car" has no second clause.
    if subject is None:
        is_reduced = t.dep[verb] in ("acl", "relcl") and t.child(verb, "dobj") is None
        return not is_reduced and t.head[verb] != verb and t.dep[earlier] != "relcl"
    stolen = [i for i in range(earlier + 1, joint) if t.head[i] > joint and t.tag[i][0] == "N"]
    if not stolen or "," in t.word[earlier:joint]:
        return False
    # In "said A and B resigned" both nouns are the second verb's.
    lemma = lexicon.verb_lemma(t.lower[earlier])
    if lemma in _CLAUSE_TAKING or "that" in t.lower[earlier:joint]:
        return False
    if lemma == lexicon.verb_lemma(t.lower[verb]):
        return True
    has_complement = t.child(earlier, "dobj", "acomp", "attr", "prep") is not None
    is_joined = t.head[verb] == earlier and t.dep[verb] in ("conj", "ccomp")
    return is_joined and not has_complement and t.child(verb, "mark") is None


def _part_clauses(t: Tokens, earlier: int, joint: int, noun: int, verb: int) -> None:
    """Make the noun after "and" the second verb's subject, and those before it the first's."""
    if t.is_below(earlier, verb):
        t.attach(earlier, earlier if t.head[verb] == verb else t.head[verb], t.dep[verb])
    # The second clause joins the nearest one that has a tense.
    main = earlier
    while t.dep[main] in ("xcomp", "pcomp", "prep") and t.head[main] < main:
        main = t.head[main]
    main = main if t.tag[main][0] == "V" else earlier
    t.attach(verb, main, "conj")
    t.attach(noun, verb, "nsubj" if t.child(verb, "auxpass") is None else "nsubjpass")
    t.attach(joint, main, "cc")
    for i in range(earlier + 1, joint):
        if t.head[i] > joint and not t.is_below(earlier, i):
            t.attach(i, earlier, "dobj" if t.tag[i][0] == "N" else t.dep[i])


def _mend_long_subject(
    t: Tokens,
    joint: int,
    subject: int,
    noun: int,
    finite: int,
    names: dict[int, Name],
    lexicon: Lexicon,
) -> None:
    """In "A student armed with a rifle and two handguns was arrested" there is one suspect."""
    if t.dep[noun] not in _SUBJECTS and t.head[noun] != subject:
        return
    inner = joint - 1
    while inner > subject and t.dep[inner] not in ("pobj", "dobj", "conj"):
        inner -= 1
    if inner == subject or not t.is_below(inner, subject) or t.is_below(inner, noun):
        return
    word = t.lower[finite]
    if word in _SINGULAR_VERBS or t.tag[finite] == "VBZ":
        is_inner = True
    elif word in _PLURAL_VERBS and t.tag[subject] in ("NN", "NNP"):
        is_inner = False
    elif t.dep[noun] in _SUBJECTS or t.child(subject, "acl") is not None:
        is_inner = noun not in names and not could_be_person(lexicon.noun_lemma(t.lower[noun]))
    else:
        return
    t.attach(noun, inner if is_inner else subject, "conj")


def mend_alternative(t: Tokens, i: int) -> None:
    """Put what follows "instead of" or "rather than" below those words, where it fills no slot."""
    prep, limit = i + 1, t.sentences[t.sentence[i]][1]
    if prep + 1 >= limit or t.lower[prep] not in ("of", "than"):
        return
    is_verb = t.tag[prep + 1] in ("VB", "VBG")
    after = prep + 2 if is_verb else _end_of_phrase(t, prep + 1, limit)
    for top in t.tops(prep + 1, after)[-1:]:
        if t.dep[top] not in ("ROOT", *_SUBJECTS) and not t.is_below(prep, top):
            t.attach(top, prep, "pcomp" if is_verb else "pobj")
        elif t.head[prep] == top and t.head[top] != top and is_verb:
            t.attach(prep, t.head[top], "prep")
            t.attach(top, prep, "pcomp")


def mend_respectively(t: Tokens, i: int) -> None:
    """In "resigned as, respectively, chairman and treasurer" the posts are the preposition's."""
    limit = t.sentences[t.sentence[i]][1]
    if i < 2 or t.word[i - 1] != "," or t.tag[i - 2] not in ("IN", "TO"):
        return
    for top in t.tops(i + 2, _end_of_phrase(t, i + 2, limit))[-1:]:
        if not t.is_below(i - 2, top):
            t.attach(top, i - 2, "pobj")
