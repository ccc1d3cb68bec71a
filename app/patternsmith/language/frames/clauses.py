"""What a clause's own words say of its verb: its tense, and any denial, modal or question."""

from dataclasses import dataclass

from patternsmith.language.syntax.governors import ADVERBS, CONJUNCTIONS, NOUNS, words_with
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import Tense

DOUBTFUL_SOURCES = words_with(NOUNS, "source")
_NEGATIVE_NOUNS = word_set("nobody none nothing neither noone")
# "not only bought", "no fewer than five" and "none other than Ruiz" deny nothing.
_AFTER_EMPHATIC_NEGATIVE = word_set(
    "only just merely fewer less more other but sooner surprisingly wonder"
)
# "at no time" denies its verb, and "for no reason" does not.
_OCCASIONS = word_set("time point stage way means circumstances occasion case")
# After these, a subject follows its auxiliary in a plain statement: "Only then did he resign".
_INVERTING = word_set("only not never nor neither so no hardly scarcely barely rarely seldom as")
_PRESUPPOSING_QUESTIONS = word_set("why when where how")
# "almost doubled" reports a rise.
_DEGREE_VERBS = ("doubl", "tripl", "trebl", "quadrupl", "halv", "match", "equal")
_HAVE = word_set("have has had having 've ’ve")
_BEFORE_NOT = _HAVE | word_set("am is are was were be 's ’s 'm ’m 're ’re do does did need dare")
_TENSE_OF_TAG: dict[str, Tense] = {"VBD": "past", "VBZ": "present", "VBP": "present"}
_ARGUMENTS = frozenset(("nsubj", "nsubjpass", "dobj", "attr"))


@dataclass(slots=True)
class Clause:
    tense: Tense = ""
    finite: bool = False
    negated: bool = False
    """By "not" or the like, which a conjoined verb may share."""
    lacks_argument: bool = False
    """As in "killed nobody"."""
    planned: bool = False
    alleged: bool = False
    subject: int | None = None
    auxiliary: int | None = None
    """The first one, unless it is "to"."""
    to: int | None = None
    opener: int | None = None
    """The conjunction or question word that opens the clause: "that", "if", "why"."""
    aside: int | None = None
    """The verb of an inserted clause: "Ruiz, it is alleged, took the money"."""


def is_denied_noun(t: Tokens, noun: int) -> bool:
    """As in "no passengers", "nobody", "not one bank" and "neither Ruiz nor Vega"."""
    lower = t.lower
    if lower[noun] in _NEGATIVE_NOUNS:
        return _is_true_negative(t, noun)
    # "Few doubt that", unlike "a few escaped"
    if lower[noun] == "few" and not t.children[noun]:
        return t.child(t.head[noun], "ccomp") is not None
    for child in t.children[noun]:
        if child > noun:
            break
        word = lower[child]
        if word in ("no", "neither", "zero") and t.tag[child] != "NNP":
            return _is_true_negative(t, child) and "-" not in (lower[child - 1], lower[child + 1])
        # "little doubt"
        if word == "little" and t.tag[noun] == "NN" and t.child(noun, "det") is None:
            return lower[noun] in NOUNS
        if word in ("one", "single") and "not" in lower[max(child - 2, 0) : child]:
            return t.dep[noun] != "dobj"
    return False


def _is_true_negative(t: Tokens, i: int) -> bool:
    return i + 1 == len(t.lower) or t.lower[i + 1] not in _AFTER_EMPHATIC_NEGATIVE


def read_clause(t: Tokens, verb: int) -> Clause:
    tense = _TENSE_OF_TAG.get(t.tag[verb], "")
    # "There is no denying it."
    clause = Clause(tense, bool(tense), negated=t.lower[verb - 1] == "no" and t.tag[verb] == "VBG")
    # "all but bought" is no purchase, and "all but ruled out buying" is hardly one.
    is_short_of = t.lower[verb - 2 : verb] == ["all", "but"]
    clause.negated |= is_short_of and t.child(verb, "xcomp", "ccomp") is None
    deps = t.dep
    for child in t.children[verb]:
        dep = deps[child]
        if dep in _ARGUMENTS:
            clause.subject = child if dep[0] == "n" else clause.subject
            # "Blast hits plant, no risk" denies no blast.
            is_apart = child > verb and "," in t.word[verb:child]
            clause.lacks_argument |= not is_apart and is_denied_noun(t, child)
        elif dep in ("prep", "agent"):
            _read_preposition(t, clause, child)
        elif dep in ("aux", "auxpass"):
            _read_auxiliary(t, clause, child)
        elif dep in ("neg", "advmod", "preconj"):
            _read_adverb(t, clause, verb, child)
        elif dep == "mark" and (clause.opener is None or t.lower[child] in CONJUNCTIONS):
            clause.opener = child
        elif dep == "parataxis":
            clause.aside = child
    if clause.negated and clause.tense != "present" and _is_only_delayed(t, verb):
        clause.negated = False
    if clause.finite or clause.subject is not None:
        clause.planned |= _is_asked_or_supposed(t, verb, clause)
    return clause


def _read_auxiliary(t: Tokens, clause: Clause, auxiliary: int) -> None:
    tag, word = t.tag[auxiliary], t.lower[auxiliary]
    if tag == "TO":
        clause.to, clause.finite, clause.tense = auxiliary, False, ""
        return
    if clause.auxiliary is None and clause.to is None:
        clause.auxiliary = auxiliary
        clause.tense = _TENSE_OF_TAG.get(tag, "")
        clause.finite = bool(clause.tense) or tag == "MD"
    if tag == "MD":
        # "would later resign" looks back on what did happen.
        around = t.lower[max(auxiliary - 1, 0) : auxiliary + 4]
        if word == "would" and ("later" in around[:3] or around[2:] == ["go", "on", "to"]):
            clause.tense = "past"
        else:
            clause.planned, clause.tense = True, "future"
    elif word in _HAVE:
        # "has resigned" and "may have resigned", but not "will have resigned".
        is_future = t.lower[auxiliary - 1] in ("will", "shall")
        clause.tense = "future" if is_future else "past"


def _read_adverb(t: Tokens, clause: Clause, verb: int, adverb: int) -> None:
    word = t.lower[adverb]
    if t.dep[adverb] == "neg" or word in ("never", "neither", "nor", "nowhere"):
        # "killed not the mayor but his driver"
        is_contrast = adverb > verb and word == "not" and t.lower[verb] not in _BEFORE_NOT
        # "Not until May did he resign", "whether or not he resigns"
        is_idiom = t.lower[adverb + 1 : adverb + 2] == ["until"] or t.lower[adverb - 1] == "or"
        clause.negated |= _is_true_negative(t, adverb) and not is_contrast and not is_idiom
    elif word == "longer":
        clause.negated |= t.lower[adverb - 1] == "no"
    elif t.tag[adverb] == "WRB" or word == "once":
        if adverb < verb and clause.subject is None:
            clause.opener = adverb
    elif word in ADVERBS and (rule := ADVERBS[word].get("verb")):
        if rule.affirmed == "denied":
            is_next = all(t.dep[i] in ("aux", "auxpass") for i in range(adverb + 1, verb))
            is_degree = t.lower[verb].startswith(_DEGREE_VERBS)
            clause.negated |= adverb < verb and is_next and not is_degree
        clause.alleged |= rule.affirmed == "alleged"
        clause.planned |= rule.affirmed == "open"


def _read_preposition(t: Tokens, clause: Clause, prep: int) -> None:
    following = t.lower[prep + 1 : prep + 3]
    # "provided" and "assuming"
    if t.lower[prep] in CONJUNCTIONS and not t.children[prep]:
        clause.opener = prep
    elif t.lower[prep] == "according":
        source = t.child(prep + 1, "pobj") if following else None
        if source is not None:
            is_unconfirmed = t.lower[source - 1] in ("unconfirmed", "unverified")
            clause.alleged |= is_unconfirmed or t.lower[source].rstrip("s") in DOUBTFUL_SOURCES
    elif following and following[0] in ("no", "nobody", "neither", "none"):
        noun = t.child(prep, "pobj")
        if noun is not None and (t.dep[prep] == "agent" or t.lower[noun] in _OCCASIONS):
            # "in no time" means quickly.
            is_idiom = (t.lower[prep], t.lower[noun]) == ("in", "time")
            clause.negated |= is_denied_noun(t, noun) and not is_idiom


def _is_only_delayed(t: Tokens, verb: int) -> bool:
    """In "did not buy it until 2019" the purchase happened."""
    for i in range(verb + 1, t.sentences[t.sentence[verb]][1]):
        if t.lower[i] in ("until", "till"):
            return all(t.dep[c] not in ("xcomp", "ccomp") or c > i for c in t.children[verb])
        if t.tag[i] in (",", "CC", ":", "MD", "VBD", "VBZ", "VBP"):
            break
    return False


def _is_asked_or_supposed(t: Tokens, verb: int, clause: Clause) -> bool:
    """As in "Did Ruiz resign?", "Ruiz resigned?" and "Had Ruiz resigned, ..."."""
    if clause.opener is not None and t.lower[clause.opener] in _PRESUPPOSING_QUESTIONS:
        return clause.tense != "past" and t.dep[verb] == "ROOT" and ends_in_question(t, verb)
    auxiliary, subject = clause.auxiliary, clause.subject
    # The subjunctive of "insists that he resign".
    if auxiliary is None and subject is not None and t.tag[verb] in ("VB", "VBP"):
        is_singular = t.lower[subject] in ("he", "she", "it") or t.label[subject] == "PERSON"
        has_that = clause.opener is not None and t.lower[clause.opener] == "that"
        if is_singular and has_that and t.child(subject, "conj") is None:
            return True
    # "suggested that the ban be lifted"
    if auxiliary is not None and subject is not None and t.lower[auxiliary] == "be":
        return True
    if auxiliary is not None and subject is not None and auxiliary < subject < verb:
        first = t.sentences[t.sentence[verb]][0]
        if _INVERTING.isdisjoint(t.lower[first:auxiliary]):
            return True
    return t.dep[verb] == "ROOT" and ends_in_question(t, verb)


def ends_in_question(t: Tokens, verb: int) -> bool:
    after = t.sentences[t.sentence[verb]][1]
    if t.word[after - 1] == "?":
        return True
    # A closing quotation mark may follow, where the verb stands within the quotation.
    return t.word[after - 2] == "?" and t.child(verb, "ccomp") is None
