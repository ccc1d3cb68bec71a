"""Tie a name to the title or common noun that describes it."""

from patternsmith.language.name_words import ORG_NOUNS, PLACE_WORDS
from patternsmith.language.names import CERTAIN, Name, could_be_person
from patternsmith.language.tokens import Tokens
from patternsmith.patterns.frames import ORG, PERSON, PLACE, Phrase

_NAMING = frozenset(("called", "named", "known", "identified"))


def link_descriptions(
    t: Tokens, names: dict[int, Name], phrases: list[Phrase], place: dict[int, int]
) -> dict[int, list[int]]:
    """For each describing noun's token, the tokens of the names that it describes."""
    described: dict[int, list[int]] = {}
    for i, name in names.items():
        if not name.words:
            continue
        for noun in _describing_nouns(t, i, name):
            if noun in names or noun not in place or t.tag[noun][0] != "N":
                continue
            description = phrases[place[noun]]
            if description.name_class or not _fits(t, noun, name, description.head):
                continue
            described.setdefault(noun, []).append(i)
            phrase = phrases[place[i]]
            phrase.description = phrase.description or description.head
            if t.tag[noun][-1] != "S" and len(described[noun]) == 1:
                description.entity = place[i]
    return described


def _describing_nouns(t: Tokens, i: int, name: Name) -> list[int]:
    nouns = []
    # A title: "Mayor Carlos Vega".
    before = name.first - 1
    if before >= 0 and t.head[before] == i and t.dep[before] in ("compound", "nmod"):
        nouns.append(before)
    # A noun before the name: "the mayor, Carlos Vega", "its subsidiary Noblee GmbH".
    head = t.head[i]
    if t.dep[i] == "appos":
        nouns.append(head)
    # "a man identified as Carlos Vega", "a firm called Norvex"
    elif t.dep[i] in ("oprd", "pobj"):
        verb = t.head[head] if t.lower[head] == "as" else head
        if t.lower[verb] in _NAMING and t.dep[verb] == "acl":
            nouns.append(t.head[verb])
    # A noun after it: "Elena Ruiz, the chairman".
    nouns += [child for child in t.children[i] if t.dep[child] == "appos"]
    return nouns


def _fits(t: Tokens, noun: int, name: Name, lemma: str) -> bool:
    """Whether the noun can describe the name, which "a plant, Ohio" shows it may not."""
    if name.name_class == PLACE and name.evidence < CERTAIN:
        return (
            lemma in PLACE_WORDS
            or lemma in ("town", "village", "capital", "country")
            or noun == name.first - 1
        )
    if name.evidence < CERTAIN and lemma in ORG_NOUNS:
        name.name_class, name.evidence = ORG, 2 * name.evidence
    elif noun == name.first - 1 and t.word[noun].istitle() and could_be_person(lemma):
        if name.evidence < CERTAIN:
            name.name_class, name.evidence = PERSON, 2 * name.evidence
    return True
