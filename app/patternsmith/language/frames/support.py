"""Support verbs: in "Rebels carried out an attack on the base" it is the rebels who attack."""

from patternsmith.language.syntax.governors import VERBS
from patternsmith.patterns.frames import SELF, Frame

# Whoever makes or completes a thing is its doer, and so is whoever plans or announces it.
_BEFORE_AN_OBJECT = [
    verb.replace("_", " ")
    for verb, links in VERBS.items()
    if "object" in links and links["object"].affirmed in ("fact", "achieved")
] + ["announce", "approve", "propose", "plan", "attempt"]
# The slot of each verb that holds the event.
_EVENT_SLOT = {
    **dict.fromkeys(_BEFORE_AN_OBJECT, "obj"),
    "agree": "to",
    "enter": "into",
    "engage": "in",
    "participate": "in",
}


def lend_subjects(verb_frames: list[Frame], noun_frames: list[Frame]) -> None:
    """Give an event noun its support verb's subject, unless it has a doer of its own."""
    supports = [verb for verb in verb_frames if verb.trigger in _EVENT_SLOT]
    if not supports:
        return
    frame_of = {noun.slots[SELF][0]: noun for noun in noun_frames}
    for verb in supports:
        for filler in verb.slots.get(_EVENT_SLOT[verb.trigger], ()):
            if (noun := frame_of.get(filler)) is None:
                continue
            if "subj" in verb.slots and noun.slots.keys().isdisjoint(("poss", "by", "subj")):
                noun.slots["subj"] = verb.slots["subj"].copy()
