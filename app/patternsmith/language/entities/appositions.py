"""Tie a name to the title or common noun that describes it."""

from patternsmith.language.entities.mentions import Mentions
from patternsmith.language.entities.name_classes import CERTAIN, LABELLED, Name
from patternsmith.language.entities.name_words import ORG_NOUNS, ORG_PARTS, PLACE_WORDS
from patternsmith.language.entities.person_words import (
    COURTESY_TITLES,
    could_be_person,
    is_person_noun,
)
from patternsmith.language.entities.posts import post_before
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import ORG, PERSON, PLACE

_ALSO_COMPANIES = word_set(
    """leader partner member owner buyer seller investor developer producer publisher broker dealer
    trader manager adviser advisor parent specialist client customer designer miner consultant"""
)
_NAMING = frozenset(("called", "named", "known", "identified"))


def link_titles(m: Mentions) -> None:
    t = m.t
    for i, name in m.names.items():
        if not name.words:
            continue
        for noun in dict.fromkeys(_describing_nouns(t, i, name)):
            if noun in m.names or noun not in m.place:
                continue
            title = m.phrase(noun)
            if title.name_class or title.pronoun or title.head.rstrip(".") in COURTESY_TITLES:
                continue
            if (t.tag[noun][0] != "N" and title.head != "year-old") or not _fits(
                t, noun, name, title.head
            ):
                continue
            m.described.setdefault(noun, []).append(i)
            m.titles[i].append(noun)
            phrase = m.phrase(i)
            if phrase.title < 0:
                phrase.title, phrase.description = m.place[noun], title.head
            if t.tag[noun][-1] != "S" and len(m.described[noun]) == 1:
                title.entity = m.place[i]


def _describing_nouns(t: Tokens, i: int, name: Name) -> list[int]:
    nouns = []
    # A title: "Mayor Carlos Vega".
    before = name.first - 1
    if before >= 0 and t.head[before] == i and t.dep[before] in ("compound", "nmod"):
        nouns.append(before)
    # "Secretary of State John Kerry", "President Mr David Brandt"
    if name.name_class == PERSON and (post := post_before(t, name.first)) is not None:
        nouns = [post]
    # A noun before the name: "the mayor, Carlos Vega", "its subsidiary Noblee GmbH".
    head = t.head[i]
    if t.dep[i] == "appos":
        # A bracket holds a source or an acronym as often as a name.
        if t.word[before] != "(":
            nouns.append(head)
    # "its Noblee GmbH unit", "the Nordbanken banking group"; but "a Norvex unit" is Norvex's.
    elif t.dep[i] in ("compound", "nmod"):
        is_owned = t.lower[head] in ORG_PARTS and t.child(head, "poss") is not None
        if (is_owned or t.lower[head] in ("group", "company")) and _is_only_name(t, head, name):
            nouns.append(head)
    # "a man identified as Carlos Vega", "a firm called Norvex"
    elif t.dep[i] in ("oprd", "pobj"):
        verb = t.head[head] if t.lower[head] == "as" else head
        if t.lower[verb] in _NAMING and t.dep[verb] in ("acl", "relcl"):
            nouns.append(t.head[verb])
        # "The suspect was identified as Carlos Vega."
        elif t.lower[verb] == "identified" and t.lower[head] == "as":
            nouns += [j for j in t.children[verb] if t.dep[j] in ("nsubjpass", "dobj")]
    # A noun after it: "Elena Ruiz, the chairman".
    nouns += [child for child in t.children[i] if t.dep[child] == "appos"]
    return nouns


def _is_only_name(t: Tokens, noun: int, name: Name) -> bool:
    if name.name_class not in (ORG, "") or not name.after <= noun <= name.after + 3:
        return False
    between = t.tag[name.after : noun]
    return t.lower[name.first - 1] not in ("a", "an") and all(
        tag[0] in "NJV" and tag != "NNP" for tag in between
    )


def _is_title(t: Tokens, noun: int, name: Name) -> bool:
    """As in "Mayor Vega" and "candidate Jaramillo Ossa", but not "valve maker Norvex Valves"."""
    return noun == name.first - 1 and (t.word[noun].istitle() or t.sentence[noun] in t.recased)


def _fits(t: Tokens, noun: int, name: Name, lemma: str) -> bool:
    """Whether the noun can describe the name, which "a plant, Ohio" shows it may not."""
    if name.name_class == PLACE and name.evidence < CERTAIN:
        return (
            lemma in PLACE_WORDS
            or lemma in ("town", "village", "capital", "country")
            or noun == name.first - 1
        )
    # "Norvex, the chairman said, will grow"
    if name.name_class == ORG and name.evidence >= CERTAIN and is_person_noun(lemma):
        return lemma in _ALSO_COMPANIES
    if name.evidence < CERTAIN and (lemma in ORG_NOUNS or lemma in ORG_PARTS):
        name.name_class, name.evidence = ORG, 2 * name.evidence
    elif (
        (
            could_be_person(lemma)
            and (len(name.words) > 1 or t.word[noun].istitle())
            and _is_title(t, noun, name)
        )
        and name.evidence <= LABELLED
        and not t.word[name.first].isupper()
    ):
        name.name_class, name.evidence = PERSON, 2 * name.evidence
    return True
