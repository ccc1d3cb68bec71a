"""Whether a verb's event is denied, and whether it is only planned or supposed."""

from patternsmith.language.frames.subjects import Subjects
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.lexicon import word_set

_NEGATIVE_WORDS = frozenset(("nobody", "none", "nothing", "neither", "noone"))
_NEGATING = word_set(
    "fail refuse decline deny neglect avoid unable refusal failure prevent bar refrain"
)
# "managed to escape" and "is believed to have fled" report the event.
_REPORTING = word_set(
    """manage begin start continue cease stop happen use seem appear believe think report say
    allege know find prove force compel help come proceed finish keep admit deny fail first last
    see hear suspect understand confirm show claim"""
)
_SUPPOSING = word_set(
    """plan consider propose hope expect want wish demand urge recommend suggest intend aim
    contemplate explore study discuss interested possibility prospect"""
)
_CONDITIONS = frozenset(("if", "unless", "whether", "until", "lest"))
PLANNING_ADJECTIVES = word_set(
    """proposed planned possible potential pending prospective intended expected future
    contemplated eventual hypothetical"""
)
_LONGEST_CHAIN = 8


def is_denied_noun(t: Tokens, noun: int) -> bool:
    """ "no passengers", "nobody", "neither Ruiz nor Vega"."""
    if t.lower[noun] in _NEGATIVE_WORDS:
        return True
    return any(
        child < noun and t.lower[child] in ("no", "neither") and t.dep[child] in ("det", "preconj")
        for child in t.children[noun]
    )


def is_negated(t: Tokens, subjects: Subjects, verb: int, depth: int = 0) -> bool:
    has_own_tense = False
    for child in t.children[verb]:
        dep = t.dep[child]
        if dep == "neg" or t.lower[child] in ("never", "neither"):
            # "not only bought"
            is_emphasis = t.lower[child + 1 : child + 2] in (["only"], ["just"], ["merely"])
            # "killed not the mayor but his driver"
            is_contrast = (
                child > verb
                and t.tag[verb] == "VBD"
                and t.lower[verb] not in ("was", "were", "had")
            )
            if not is_emphasis and not is_contrast:
                return True
        elif dep in ("nsubj", "nsubjpass", "dobj", "attr"):
            if is_denied_noun(t, child):
                return True
            has_own_tense |= dep.startswith("nsubj")
        elif dep == "advmod" and t.lower[child - 1 : child + 1] == ["no", "longer"]:
            return True
        elif dep in ("aux", "auxpass") and t.tag[child] != "TO":
            has_own_tense |= t.tag[child] not in ("VB", "VBG", "VBN")
    return depth < _LONGEST_CHAIN and _inherits_negation(
        t, subjects, verb, has_own_tense, depth + 1
    )


def _inherits_negation(
    t: Tokens, subjects: Subjects, verb: int, has_own_tense: bool, depth: int
) -> bool:
    dep, head = t.dep[verb], t.head[verb]
    if dep == "conj":
        # "did not buy or sell", "neither bought nor sold"; but "did not buy but leased"
        joints = {t.lower[child] for child in t.children[head] if t.dep[child] == "cc"}
        if "nor" in joints:
            return True
        shares_tense = not has_own_tense and t.tag[verb] == t.tag[head] and "but" not in joints
        if not shares_tense or (t.tag[verb] in ("VBD", "VBZ") and "or" not in joints):
            return False
        return is_negated(t, subjects, head, depth)
    if dep == "pcomp":
        # "without killing anyone", "prevented them from leaving"
        word = t.lower[head]
        if word == "from":
            return subjects.lemma(t.head[head]) in _NEGATING | {"stop", "keep", "ban", "block"}
        return word == "without" or (word == "of" and is_denied_noun(t, t.head[head]))
    if dep == "ccomp":
        return subjects.lemma(head) == "deny" and not is_negated(t, subjects, head, depth)
    if dep == "xcomp":
        # "failed to kill", "did not agree to buy"; "did not fail to" cancels out
        negating = subjects.lemma(head) in _NEGATING or subjects.lemma(head) == "hesitate"
        governor = t.head[head] if t.dep[head] == "acomp" else head
        denied = is_negated(t, subjects, governor, depth)
        return denied != negating and not (subjects.lemma(head) == "hesitate" and not denied)
    # "no plans to buy", "its refusal to sell"
    if dep in ("acl", "relcl") and subjects.is_infinitive(verb):
        return is_denied_noun(t, head) or subjects.lemma(head) in _NEGATING
    return False


def is_planned(t: Tokens, subjects: Subjects, verb: int, depth: int = 0) -> bool:
    has_own_tense = t.tag[verb] in ("VBD", "VBZ", "VBP")
    is_infinitive = False
    for child in t.children[verb]:
        tag = t.tag[child]
        # "will buy", "could have died", "if it buys"
        if tag == "MD" or (t.dep[child] == "mark" and t.lower[child] in _CONDITIONS):
            return t.lower[child] != "until" or t.tag[verb] != "VBD"
        if t.dep[child] in ("aux", "auxpass"):
            is_infinitive |= tag == "TO"
            has_own_tense |= tag in ("VBD", "VBZ", "VBP")
    dep, head = t.dep[verb], t.head[verb]
    if head == verb or depth >= _LONGEST_CHAIN:
        return is_infinitive or t.word[t.sentences[t.sentence[verb]][1] - 1] == "?"
    if is_infinitive:
        return subjects.lemma(head) not in _REPORTING or is_planned(t, subjects, head, depth + 1)
    if dep == "conj":
        return not has_own_tense and is_planned(t, subjects, head, depth + 1)
    # "is considering selling", "is interested in buying", "demanded that he resign"
    if dep in ("xcomp", "ccomp", "pcomp"):
        governor = t.head[head] if dep == "pcomp" else head
        if subjects.lemma(governor) in _SUPPOSING:
            return t.tag[verb] != "VBD" and head < verb
        return not has_own_tense and is_planned(t, subjects, governor, depth + 1)
    return False
