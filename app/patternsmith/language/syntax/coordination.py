"""Mend the tree where the parser joined the wrong words at "and" or "instead of"."""

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.person_words import could_be_person
from patternsmith.language.syntax.governors import VERBS, words_with
from patternsmith.language.syntax.tokens import FINITE_TAGS, Tokens
from patternsmith.language.text.lexicon import Lexicon

_CLAUSE_TAKING = words_with(VERBS, "clause")
_PASSING_ON = frozenset(("say", "hear", "tell", "report", "learn", "confirm"))
_SUBJECTS = ("nsubj", "nsubjpass")
_SINGULAR_VERBS = frozenset(("was", "is", "has", "does"))
_PLURAL_VERBS = frozenset(("were", "are", "have", "do"))


def mend_joint(t: Tokens, joint: int, names: dict[int, Name], lexicon: Lexicon) -> None:
    """Mend "and" where a simple noun phrase and a verb follow it."""
    first, limit = t.sentences[t.sentence[joint]]
    after = t.end_of_phrase(joint + 1)
    finite = after + (after < limit and t.tag[after] == "RB")
    if after == joint + 1 or finite >= limit:
        return
    # A participle with an object of its own is a past tense.
    is_past = t.tag[finite] == "VBN" and t.child(finite, "dobj") is not None
    if t.tag[finite] not in FINITE_TAGS and not (is_past and t.dep[finite] in ("advcl", "conj")):
        return
    tops = t.tops(joint + 1, after)
    noun = tops[-1]
    verb = t.head[finite] if t.dep[finite] in ("aux", "auxpass") else finite
    if len(tops) > 1 or t.tag[noun][0] not in "NC" or t.is_below(verb, noun):
        return
    subjects = [i for i in t.children[verb] if t.dep[i] in _SUBJECTS and i < joint]
    earlier = next((i for i in range(joint - 1, first - 1, -1) if _is_main_verb(t, i)), None)
    if earlier is not None and t.tag[noun] == "NNS" and t.lower[finite] in _SINGULAR_VERBS:
        _mend_participle_clause(t, earlier, joint, noun, verb)
    if subjects and (earlier is None or subjects[0] < earlier):
        _mend_long_subject(t, joint, subjects[0], noun, finite, names, lexicon)
    elif earlier is not None and t.dep[earlier] != "acl":
        # A plural verb needs more than a singular noun for its subject.
        is_plural = t.tag[finite] == "VBP" or t.lower[finite] == "were"
        agrees = not is_plural or t.tag[noun] not in ("NN", "NNP") or t.lower[noun] == "police"
        if agrees and _is_new_clause(t, earlier, joint, verb, lexicon):
            _part_clauses(t, earlier, joint, noun, verb)


def _is_main_verb(t: Tokens, i: int) -> bool:
    return t.tag[i][0] == "V" and t.dep[i] not in ("amod", "acl", "aux", "auxpass")


def _is_new_clause(t: Tokens, earlier: int, joint: int, verb: int, lexicon: Lexicon) -> bool:
    """Whether "and" joins two clauses, though the parser joined the nouns around it."""
    lemma, between = lexicon.verb_lemma(t.lower[earlier]), range(earlier + 1, joint)
    if any(t.tag[i][0] == "W" or t.lower[i] in ("that", "both") for i in between):
        return False
    if t.child(verb, *_SUBJECTS) is None:
        # "seized guns and drugs hidden in a car" has no second clause.
        is_reduced = t.dep[verb] in ("acl", "relcl") and t.child(verb, "dobj") is None
        is_reported = t.dep[verb] == "ccomp" and lemma in _CLAUSE_TAKING
        is_first_whole = t.dep[earlier] != "relcl" and (
            t.dep[earlier] in ("xcomp", "pcomp") or t.child(earlier, *_SUBJECTS) is not None
        )
        return is_first_whole and not is_reduced and not is_reported and t.head[verb] != verb
    stolen = [i for i in between if t.head[i] > joint and t.tag[i][0] == "N"]
    if not stolen or "," in t.word[earlier:joint]:
        return False
    # In "said A and B resigned" both nouns are the second verb's.
    if lemma in _CLAUSE_TAKING:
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


def _mend_participle_clause(t: Tokens, earlier: int, joint: int, noun: int, verb: int) -> None:
    """In "A boy found with a gun and two knives was held", "found" is not the main verb."""
    subject = t.child(earlier, "nsubj")
    if subject is None or t.head[earlier] != earlier or t.head[noun] != verb:
        return
    if t.child(earlier, "dobj", "ccomp") is None and t.dep[joint - 1] == "pobj":
        t.attach(verb, verb, "ROOT")
        t.attach(subject, verb, t.dep[noun])
        t.attach(earlier, subject, "acl")
        t.attach(noun, joint - 1, "conj")
        t.tag[earlier] = "VBN"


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
        # A singular noun may be the true subject of a clause of its own.
        has_companion = (
            t.child(subject, "acl", "relcl") is not None or "with" in t.lower[subject:joint]
        )
        if t.tag[noun] != "NNS" and (t.word[joint - 1] == "," or not has_companion):
            return
        is_inner = True
    elif word in _PLURAL_VERBS and t.tag[subject] in ("NN", "NNP"):
        is_inner = False
    elif t.dep[noun] in _SUBJECTS or t.child(subject, "acl") is not None:
        is_inner = noun not in names and not could_be_person(lexicon.noun_lemma(t.lower[noun]))
    else:
        return
    t.attach(noun, inner if is_inner else subject, "conj")


def mend_past_after_infinitive(t: Tokens, joint: int) -> None:
    """In "came to end a strike and arrested ten", "arrested" goes on from "came"."""
    verb = joint + 1
    if verb == len(t.tag) or t.dep[verb] != "conj" or t.tag[verb] not in ("VBD", "VBN"):
        return
    infinitive = t.head[verb]
    if t.tag[infinitive] == "VB" and t.dep[infinitive] in ("xcomp", "advcl"):
        t.attach(verb, t.head[infinitive], "conj")
        t.attach(joint, t.head[infinitive], "cc")


def mend_reported_sequel(t: Tokens, joint: int, lexicon: Lexicon) -> None:
    """In "Jurors heard he fled and was caught" it is he who was caught."""
    report = t.head[joint]
    clause, verb = t.child(report, "ccomp"), t.child(report, "conj")
    if clause is None or verb is None or not report < clause < joint < verb:
        return
    subject = t.child(clause, *_SUBJECTS)
    is_someone = subject is not None and t.lower[subject] in ("he", "she")
    goes_on = t.child(verb, *_SUBJECTS) is None and t.child(verb, "ccomp") is None
    if is_someone and goes_on and lexicon.verb_lemma(t.lower[report]) in _PASSING_ON:
        t.attach(verb, clause, "conj")
        t.attach(joint, clause, "cc")


def mend_alternative(t: Tokens, i: int) -> None:
    """Put what follows "instead of" or "rather than" below those words, where it fills no slot."""
    prep, limit = i + 1, t.sentences[t.sentence[i]][1]
    if prep + 1 >= limit or t.lower[prep] not in ("of", "than"):
        return
    is_verb = t.tag[prep + 1] in ("VB", "VBG")
    after = prep + 2 if is_verb else t.end_of_phrase(prep + 1)
    for top in t.tops(prep + 1, after)[-1:]:
        if t.dep[top] not in ("ROOT", *_SUBJECTS) and not t.is_below(prep, top):
            t.attach(top, prep, "pcomp" if is_verb else "pobj")
        elif t.head[prep] == top and t.head[top] != top and is_verb:
            t.attach(prep, t.head[top], "prep")
            t.attach(top, prep, "pcomp")


def mend_inversion(t: Tokens, nor: int) -> None:
    """In "nor has Ruiz resigned", "has" is no verb of its own."""
    auxiliary = nor + 1
    if t.lower[auxiliary : auxiliary + 1] not in (["has"], ["have"], ["had"], ["did"]):
        return
    if t.head[auxiliary] != auxiliary and (verb := t.child(auxiliary, "ccomp")) is not None:
        t.attach(verb, t.head[auxiliary], t.dep[auxiliary])
        t.attach(auxiliary, verb, "aux")


def mend_respectively(t: Tokens, i: int) -> None:
    """In "resigned as, respectively, chairman and treasurer" the posts are the preposition's."""
    if i < 2 or t.word[i - 1] != "," or t.tag[i - 2] not in ("IN", "TO"):
        return
    for top in t.tops(i + 2, t.end_of_phrase(i + 2))[-1:]:
        if not t.is_below(i - 2, top):
            t.attach(top, i - 2, "pobj")
