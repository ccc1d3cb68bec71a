"""Tie a name to the title or common noun that describes it."""

from patternsmith.language.entities.name_classes import CERTAIN, LABELLED, Name, could_be_person
from patternsmith.language.entities.name_words import ORG_NOUNS, ORG_PARTS, PLACE_WORDS
from patternsmith.language.syntax.tokens import Tokens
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
        if t.lower[verb] in _NAMING and t.dep[verb] == "acl":
            nouns.append(t.head[verb])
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
