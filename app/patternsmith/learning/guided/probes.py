"""Ask the reader what a trigger means, with made-up sentences: "They sacked John Smith."

A real sentence may answer "Who left the job?" by its other words. These have no other words.
"""

from patternsmith.learning.guided.reading import Reader
from patternsmith.patterns.frames import ORG, PERSON, PLACE
from patternsmith.patterns.inflection import past
from patternsmith.patterns.lexicon import Members

# The party, and a bystander whom the reader must pass over.
_STAND_INS = {
    PERSON: ("John Smith", "Mary Jones"),
    ORG: ("Norvex Corp", "Tamber Inc"),
    PLACE: ("Lisbon", "Oslo"),
}
# For each slot, a bare wording, which only near synonyms pass, and a fuller one.
_SENTENCES = {
    "obj": ("{party} was {participle}.", "They {past} {party} on Monday. {other} was not there."),
    "subj": ("{party} {past}.", "{party} {past} on Monday. {other} was not there."),
    "poss": ("It was {party}'s {noun}.", "{party}'s {noun} was news. {other} was not there."),
    "of": (
        "It was the {noun} of {party}.",
        "The {noun} of {party} was news. {other} was not there.",
    ),
}


def stand_ins(hints: Members) -> tuple[str, str] | None:
    """None for a role that takes no names."""
    return next((pair for kind, pair in _STAND_INS.items() if kind in hints.name_classes), None)


def probe(reader: Reader, question: str, trigger: str, slot: str, names: tuple[str, str]) -> float:
    """From 0 to 1: how surely whoever fills this slot of the trigger answers the question."""
    party, other = names
    words = {"noun": trigger, "past": past(trigger), "participle": past(trigger, participle=True)}
    texts = [form.format(party=party, other=other, **words) for form in _SENTENCES[slot]]
    found = reader.answer((question, text) for text in texts)
    return sum(
        chance / len(texts)
        for text, answers in zip(texts, found, strict=True)
        for start, end, chance in answers
        if text[start:end].removesuffix("'s").strip(" .") in party
    )
