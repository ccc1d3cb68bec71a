"""Resolve "it" and "they" where only one thing or group can be meant."""

from patternsmith.language.entities.discourse import BURIED, OBJECT, SUBJECT, SUBJECTS, Discourse
from patternsmith.language.entities.name_words import ORG_NOUNS
from patternsmith.language.entities.person_words import SPEAKERS_FOR_OTHERS, is_person_noun
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import ORG, PERSON, PLACE

_PLURALS = frozenset(("people", "police", "cattle", "personnel", "couple", "pair", "staff"))
_THEY = ("they", "them", "their", "themselves")
# The "it" before these is seldom anything that was named: "it seems", "it took a year".
_IMPERSONAL_VERBS = word_set(
    """seem appear look turn remain become take mean happen come follow matter depend feel sound
    rain snow emerge transpire"""
)
_SAID_OF_NO_ONE = word_set(
    """clear unclear unknown possible impossible likely unlikely true false important vital
    essential necessary hard difficult easy early late premature good better best right wrong fair
    unfair unusual common rare"""
)
# These tell more of the latest thing to be named as often as of the latest subject.
_DESCRIBING_VERBS = word_set(
    "be have make own operate employ produce manufacture run provide specialize specialise serve"
)


def thing_meant(d: Discourse, i: int) -> int | None:
    """The mention that "it" or "its" at token `i` stands for, if there is no doubt."""
    t, m = d.t, d.m
    if t.lower[i] == "it" and (_is_placeholder(d, i) or _points_beyond_quotation(d, i)):
        return None
    if (partner := d.first_conjunct(i)) is not None and _is_thing(d, partner):
        return partner
    own_subject = d.subject_of(t.head[i])
    if t.lower[i] == "itself":
        return own_subject if own_subject is not None and _is_thing(d, own_subject) else None
    # "Norvex sold it" is not about Norvex twice.
    is_object = t.lower[i] == "it" and t.dep[i] not in SUBJECTS
    barred = m.entity(own_subject) if is_object and own_subject is not None else None
    here = [j for j in d.candidates(t.sentence[i], i) if m.entity(j) != barred and _is_thing(d, j)]
    if is_object:
        return _object_meant(d, i, here, barred)
    for subject in d.enclosing_subjects(i):
        if _is_thing(d, subject):
            rivals = (j for j in here if j > subject and _is_rival(d, i, j, subject))
            return None if any(rivals) else subject
        # "A spokesman for Norvex said it would appeal."
        employers = [j for j in here if t.is_below(j, subject) and m.full(j).name_class == ORG]
        if len(employers) == 1 and d.is_speaker(subject):
            return employers[0]
    # A name that was not taken for a company's may be one all the same.
    named = (j for j in d.candidates(t.sentence[i], i) if j in m.names and j not in here)
    if any(m.phrase(j).name_class != PERSON or " " not in m.phrase(j).term for j in named):
        return None
    if t.lower[i] == "its" and (found := d.distinct(here)):
        is_source = t.dep[found[0]] == "pobj" and d.is_speaker(found[0])
        return found[0] if len(found) == 1 and not is_source else None
    return None if here else _subject_carried_on(d, i)


def describes(d: Discourse, i: int) -> bool:
    """Whether the clause of this subject describes it, and does not tell what it did."""
    return d.t.dep[i] == "nsubjpass" or d.verb_of(i) in _DESCRIBING_VERBS


def _points_beyond_quotation(d: Discourse, i: int) -> bool:
    """A speaker's "it" is mostly something that the story leaves out: "They got it wrong"."""
    return d.is_quoted(i) and not any(j in d.m.names for j in d.enclosing_subjects(i) if j < i)


def _is_thing(d: Discourse, j: int) -> bool:
    t, full = d.t, d.m.full(j)
    if d.m.phrase(j).pronoun:
        return t.lower[j] in ("it", "its")
    if full.name_class:
        return full.name_class in (ORG, PLACE)
    return t.tag[j] in ("NN", "NNP") and not is_person_noun(full.head) and full.head not in _PLURALS


def _is_rival(d: Discourse, i: int, j: int, subject: int) -> bool:
    """In "Norvex bought Tamber for its patents", either company could own them."""
    t, m = d.t, d.m
    if m.entity(j) == m.entity(subject) or t.is_below(j, subject):
        return False
    if t.dep[i] == "poss":
        is_named = m.full(j).name_class == m.full(subject).name_class
        return is_named and d.prominence(j) != BURIED and t.dep[t.head[i]] != "dobj"
    # "Norvex opposed the tax on fuel when it was announced."
    if t.dep[i] == "nsubjpass" and t.dep[t.head[i]] == "advcl":
        return True
    # "Norvex sued Quillon after it bought Tamber."
    is_other_company = t.dep[t.head[i]] == "advcl" and j in m.names and m.full(j).name_class == ORG
    is_likely = is_other_company or describes(d, i)
    return d.prominence(j) <= OBJECT and d.verb_of(j) != "tell" and is_likely


def _is_placeholder(d: Discourse, i: int) -> bool:
    """As in "it is likely that", "it was reported that" and "made it hard to"."""
    t = d.t
    verb = t.head[i]
    if t.tag[verb].startswith("JJ") or (t.dep[i] == "nsubj" and d.verb_of(i) in _IMPERSONAL_VERBS):
        return True
    if t.dep[i] == "nsubjpass":
        return t.child(verb, "ccomp") is not None
    if t.dep[i] == "nsubj" and d.verb_of(i) == "be":
        complement = t.child(verb, "acomp")
        # "While it is still early, Norvex looks strong."
        if any(subject > i for subject in d.enclosing_subjects(i)):
            return True
        if complement is not None and t.lower[complement] in _SAID_OF_NO_ONE:
            return True
        return t.child(verb, "ccomp", "xcomp", "attr") is not None or (
            complement is not None and t.child(complement, "ccomp") is not None
        )
    return False


def _object_meant(d: Discourse, i: int, here: list[int], barred: int | None) -> int | None:
    earlier = d.candidates(d.t.sentence[i] - 1)
    found = here or [j for j in earlier if d.m.entity(j) != barred and _is_thing(d, j)]
    found = d.distinct([j for j in found if d.prominence(j) <= OBJECT])
    # "Norvex built the plant. Quillon bought it": the object stays the object.
    objects = [j for j in found if d.prominence(j) == OBJECT]
    if len(objects) == 1:
        return objects[0]
    return found[0] if len(found) == 1 else None


def _subject_carried_on(d: Discourse, i: int) -> int | None:
    """For an "It" that opens a sentence, the subject of the sentence before."""
    t, m = d.t, d.m
    found = d.distinct([j for j in d.candidates(t.sentence[i] - 1) if _is_thing(d, j)])
    if not found or d.prominence(found[0]) != SUBJECT or d.is_quoted(i) != d.is_quoted(found[0]):
        return None
    subject, *others = found
    if t.dep[i] == "poss":
        return None if any(m.full(j).name_class == ORG for j in others) else subject
    if d.is_speaker(i):
        return subject if d.is_speaker(subject) or m.full(subject).name_class == ORG else None
    # "Norvex owns Tamber. It bought a mine."
    if d.verb_of(subject) in ("own", "have") and any(m.full(j).name_class == ORG for j in others):
        return None
    if describes(d, i) and any(d.prominence(j) <= OBJECT or j in m.names for j in others):
        return None
    # "China opened a line. It marks a new start."
    name_class = m.full(subject).name_class
    is_about_news = d.verb_of(i) == "be" or name_class == PLACE
    return None if name_class and is_about_news else subject


def group_meant(d: Discourse, i: int) -> int | None:
    """The plural, or the first of a pair, that "they" at token `i` stands for."""
    t, m = d.t, d.m
    own_subject = d.subject_of(t.head[i])
    if t.lower[i] == "themselves":
        return own_subject if own_subject is not None and _is_group(d, own_subject) else None
    if (partner := d.first_conjunct(i)) is not None and not d.members(partner)[2:]:
        return partner if _is_plural(d, partner) and not d.members(partner) else None

    def fits(j: int) -> bool:
        if t.lower[i] == "them" and own_subject is not None and j == own_subject:
            return False
        # "Police said they were arrested" is not about the police.
        is_authority = m.full(j).head in SPEAKERS_FOR_OTHERS or m.full(j).head == "authority"
        is_source = is_authority and t.dep[j] == "nsubj" and d.is_acted_on(i)
        return _is_group(d, j) and not is_source and d.is_quoted(j) >= d.is_quoted(i)

    if (subject := next(filter(fits, d.enclosing_subjects(i)), None)) is not None:
        # "Norvex and Quillon sell cars with their roofs off."
        between = (j for j in d.candidates(t.sentence[i], i) if j > subject and _is_plural(d, j))
        has_rival = any(not t.is_below(j, subject) and d.verb_of(j) != "tell" for j in between)
        return None if has_rival and m.full(subject).name_class else subject
    for sentence in (t.sentence[i], t.sentence[i] - 1):
        groups = [j for j in d.candidates(sentence, i) if fits(j)]
        if groups:
            meant = _only_group(d, i, sorted(groups, key=d.prominence))
            # "Their" so often owns something else that a name is not carried over to it.
            is_far = t.dep[i] == "poss" and sentence < t.sentence[i]
            return None if is_far and meant is not None and m.full(meant).name_class else meant
    return None


def pair_meant(d: Discourse, i: int) -> int | None:
    """For "both", "the pair" or "the two firms", the first of the two names that it stands for."""
    t, m = d.t, d.m
    words = t.lower[max(i - 2, 0) : i + 1]
    is_counted = words[:2] == ["the", "two"] and t.tag[i] == "NNS"
    is_pair = words[-2:] in (["the", "pair"], ["the", "couple"], ["the", "two"])
    if not (is_counted or is_pair or words[-1] == "both") or t.dep[i] not in (*SUBJECTS, "dobj"):
        return None
    if t.lower[i + 1 : i + 2] == ["of"]:
        return None
    earlier = (*d.candidates(t.sentence[i] - 1), *d.candidates(t.sentence[i], i))
    pairs = d.distinct([j for j in earlier if _is_group(d, j) and len(d.members(j)) == 2])
    if len(pairs) != 1:
        return None
    noun = m.phrase(i).head
    kind = PERSON if is_person_noun(noun) else ORG if noun in ORG_NOUNS else ""
    return pairs[0] if not is_counted or m.full(pairs[0]).name_class == kind != "" else None


def _is_plural(d: Discourse, j: int) -> bool:
    t, full = d.t, d.m.full(j)
    if d.m.phrase(j).pronoun:
        return t.lower[j] in _THEY
    return full.name_class in ("", ORG) and (t.tag[j] in ("NNS", "NNPS") or full.head in _PLURALS)


def _is_group(d: Discourse, j: int) -> bool:
    return d.t.dep[j] not in ("conj", "appos") and (_is_plural(d, j) or bool(d.members(j)))


def _only_group(d: Discourse, i: int, groups: list[int]) -> int | None:
    m = d.m
    first = groups[0]
    rivals = [j for j in groups if m.entity(j) != m.entity(first) and d.prominence(j) <= OBJECT]
    if d.prominence(first) > OBJECT:
        is_named_pair = len(groups) == 1 and m.full(first).name_class in (PERSON, ORG)
        return first if is_named_pair and d.members(first) else None
    if not rivals:
        return first
    # "Rebels seized two buses. They burned them": each keeps its part.
    if len(rivals) == 1 and d.prominence(first) == SUBJECT and d.prominence(rivals[0]) == OBJECT:
        is_same_kind = m.full(first).name_class == m.full(rivals[0]).name_class != ""
        if not is_same_kind:
            return rivals[0] if d.is_acted_on(i) else first
    return None
