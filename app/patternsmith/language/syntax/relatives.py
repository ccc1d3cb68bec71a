"""Mend clauses that the parser wrongly took, or failed to take, for relative clauses."""

from patternsmith.language.syntax.governors import ADJECTIVES, NOUNS, VERBS, words_with
from patternsmith.language.syntax.tokens import FINITE_TAGS, Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import word_set

_CLAUSE_NOUNS = words_with(NOUNS, "clause") - {"time", "way"}
_CLAUSE_VERBS = words_with(VERBS, "clause")
_VERDICTS = words_with(ADJECTIVES, "content")
# A report or an event can be the object of these: "the story that the paper published".
_HANDLING_CONTENT = word_set(
    """publish spread write file receive bring level raise run print circulate release cite attend
    host organize organise share express voice read take use handle investigate carry post air"""
) | words_with(VERBS, "object", "content", "indefinite", "clause")


def mend_content_clause(t: Tokens, that: int, lexicon: Lexicon) -> None:
    """In "the rumour that Ruiz quit", "that" is a conjunction, and Ruiz did not quit a rumour."""
    verb = t.head[that]
    if t.dep[that] == "mark" and t.dep[verb] == "acl":
        _mend_verdict(t, verb, lexicon)
    if t.dep[that] != "dobj" or t.dep[verb] != "relcl":
        return
    if lexicon.noun_lemma(t.lower[t.head[verb]]) not in _CLAUSE_NOUNS:
        return
    has_object = any(t.dep[i] == "dobj" and i > verb for i in t.children[verb])
    if has_object or lexicon.verb_lemma(t.lower[verb]) not in _HANDLING_CONTENT:
        t.tag[that], t.dep[that], t.dep[verb] = "IN", "mark", "acl"


def _mend_verdict(t: Tokens, verb: int, lexicon: Lexicon) -> None:
    """In "said reports that he met officials are false" it is the reports that are false."""
    noun, copula = t.head[verb], t.child(verb, "ccomp")
    if copula is None or t.dep[noun] != "dobj" or lexicon.verb_lemma(t.lower[copula]) != "be":
        return
    subject, verdict = t.child(copula, "nsubj"), t.child(copula, "acomp")
    if subject is None or verdict is None or t.lower[verdict] not in _VERDICTS:
        return
    if lexicon.verb_lemma(t.lower[verb]) not in _CLAUSE_VERBS:
        t.attach(copula, t.head[noun], "ccomp")
        t.attach(subject, verb, "dobj")
        t.attach(noun, copula, "nsubj")


def mend_attribution(t: Tokens, who: int, lexicon: Lexicon) -> None:
    """In "the man who police say fired the gun" it is the man who fired."""
    after = t.end_of_phrase(who + 1)
    if who < 2 or after == who + 1 or after + 1 >= t.sentences[t.sentence[who]][1]:
        return
    # The tagger may take the verb of saying for the last noun of the phrase.
    saying = after if t.tag[after + 1] in FINITE_TAGS else after - 1
    finite = saying + 1
    if saying == who + 1 or t.tag[finite] not in FINITE_TAGS:
        return
    if t.dep[saying] in ("aux", "auxpass") or t.tag[saying - 1][0] != "N":
        return
    if lexicon.verb_lemma(t.lower[saying]) not in _CLAUSE_VERBS:
        return
    verb = t.head[finite] if t.dep[finite] in ("aux", "auxpass") else finite
    top = next((i for i in (saying, verb) if t.dep[i] == "relcl" and t.head[i] < who), None)
    if top is None or verb < saying or t.is_below(t.head[top], verb):
        return
    t.attach(verb, t.head[top], "relcl")
    t.attach(saying, verb, "parataxis")
    t.attach(who, verb, "nsubj" if t.child(verb, "auxpass") is None else "nsubjpass")
    t.gather(who + 1, saying, saying, "nsubj")
    t.tag[saying] = t.tag[saying] if t.tag[saying] in FINITE_TAGS else "VBP"
