"""A base's patterns for spaCy's DependencyMatcher, as plain data."""

from collections.abc import Iterator
from itertools import chain, product
from typing import Any

from patternsmith.patterns import frames
from patternsmith.patterns.base import ApprovedPattern, PatternBase
from patternsmith.patterns.lexicon import Lexicon, Members
from patternsmith.patterns.pattern import ANYTHING, Pattern

Node = dict[str, Any]

CANNOT_EXPRESS = [
    "A slot is found only where it hangs directly on the trigger: not through a relative clause, "
    "an infinitive, a conjunction or an apposition.",
    "A match gives each filler's head token, not its phrase. Pronouns are not resolved.",
    "There are no optional slots, so a pattern has one more variant for each that is mapped.",
    "Negated and planned events match like any other.",
    "Secondary patterns fire in every sentence, and there is no confidence.",
    "Kinds of name are spaCy's own labels. A class member of several words matches by its last.",
    "A pattern that needs a name within a slot, or a particular governing verb, is left out.",
]
ENTITY_LABELS = {
    frames.PERSON: ["PERSON"],
    frames.ORG: ["ORG"],
    frames.PLACE: ["GPE", "LOC", "FAC"],
    frames.DATE: ["DATE", "TIME"],
    frames.MONEY: ["MONEY"],
    frames.NUMBER: ["CARDINAL", "QUANTITY"],
    frames.PERCENT: ["PERCENT"],
}
DIRECT_RELATIONS = {
    ("subj", "active"): ["nsubj"],
    ("obj", "active"): ["dobj", "attr", "acomp"],
    ("obj", "passive"): ["nsubjpass"],
    ("poss", None): ["poss"],
    ("mod", None): ["compound", "nmod"],
    ("num", None): ["nummod"],
}
TRIGGER = "trigger"


def dependency_patterns(base: PatternBase) -> dict[str, Any]:
    """For each pattern, `variants` goes to `DependencyMatcher.add`. A node's id is its slot."""
    lexicon, patterns, left_out = Lexicon(base.classes), [], []
    for approved in base.patterns:
        if variants := _variants(approved, lexicon):
            mapping = approved.mapping
            patterns.append(
                {
                    "key": approved.pattern.key,
                    "predicate": mapping and mapping.predicate,
                    "roles": mapping.roles if mapping else {},
                    "also": mapping.also if mapping else {},
                    "kind": mapping and mapping.kind,
                    "variants": variants,
                }
            )
        else:
            left_out.append(approved.pattern.key)
    return {"cannot_express": CANNOT_EXPRESS, "left_out": left_out, "patterns": patterns}


def _variants(approved: ApprovedPattern, lexicon: Lexicon) -> list[list[Node]]:
    pattern, mapping = approved.pattern, approved.mapping
    if pattern.governor or any(slot.endswith(frames.NAME_WITHIN) for slot in pattern.slots):
        return []
    required = {slot: lexicon.members(value) for slot, value in pattern.slots.items()}
    optional = [
        {slot: lexicon.members(*mapping.only.get(slot, ANYTHING))}
        for slot in dict.fromkeys(assignment.slot for assignment in approved.assignments)
        if mapping and slot not in required and not slot.endswith(frames.NAME_WITHIN)
    ]
    voices = [None] if pattern.noun else [pattern.voice] if pattern.voice else ["active", "passive"]
    variants: list[list[Node]] = []
    for voice, extra in product(voices, [{}, *optional]):
        choices = [list(_slot_nodes(*slot, voice)) for slot in (required | extra).items()]
        for parts in product(_trigger_nodes(pattern, lexicon), *choices):
            if (variant := list(chain(*parts))) not in variants:
                variants.append(variant)
    return variants


def _trigger_nodes(pattern: Pattern, lexicon: Lexicon) -> Iterator[list[Node]]:
    members = lexicon.members(pattern.trigger)
    tags = {"POS": {"IN": ["VERB", "AUX"] if pattern.verb else ["NOUN", "PROPN"]}}
    form = [_child(TRIGGER, "to", {"TAG": "TO"})] if pattern.infinitive else []
    if pattern.voice == "passive":
        form.append(_child(TRIGGER, "auxiliary", {"DEP": "auxpass"}))
    by_particle: dict[str, list[str]] = {}
    for lemma, _, particle in (word.partition(" ") for word in sorted(members.words)):
        by_particle.setdefault(particle, []).append(lemma)
    for particle, lemmas in by_particle.items():
        words = {} if members.anything else _lemmas(lemmas)
        nodes = [{"RIGHT_ID": TRIGGER, "RIGHT_ATTRS": tags | words}, *form]
        yield [*nodes, _child(TRIGGER, "particle", {"LOWER": particle})] if particle else nodes


def _slot_nodes(slot: str, members: Members, voice: str | None) -> Iterator[list[Node]]:
    """One list of nodes for each way of filling the slot."""
    if slot == frames.SELF:
        yield []
        return
    for attributes in _filler_attributes(members):
        if relations := DIRECT_RELATIONS.get((slot, voice)):
            yield [_child(TRIGGER, slot, {"DEP": {"IN": relations}} | attributes)]
            continue
        link = {"DEP": "agent"} if slot == "subj" else {"LOWER": slot.partition(" ")[0]}
        filler = _child(f"{slot} link", slot, {"DEP": "pobj"} | attributes)
        yield [_child(TRIGGER, f"{slot} link", link), filler]
        if slot == "as":
            yield [_child(TRIGGER, slot, {"DEP": "oprd"} | attributes)]


def _filler_attributes(members: Members) -> Iterator[Node]:
    if members.anything:
        yield {}
        return
    if members.words:
        yield _lemmas([word.rpartition(" ")[2] for word in members.words])
    if members.name_classes:
        labels = sorted(label for name in members.name_classes for label in ENTITY_LABELS[name])
        yield {"ENT_TYPE": {"IN": labels}}


def _lemmas(words: list[str]) -> Node:
    """spaCy keeps a name's capitals in its lemma."""
    return {"LEMMA": {"IN": sorted({form for word in words for form in (word, word.title())})}}


def _child(parent: str, name: str, attributes: Node) -> Node:
    return {"LEFT_ID": parent, "REL_OP": ">", "RIGHT_ID": name, "RIGHT_ATTRS": attributes}
