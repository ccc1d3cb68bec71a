"""Support verbs: in "Norvex completed the sale of the mine" it is Norvex that sells."""

from patternsmith.language.text.lexicon import word_set
from patternsmith.patterns.frames import SELF, Frame

_BEFORE_AN_OBJECT = word_set(
    """make complete conclude close finalize finalise announce approve propose plan launch begin
    start stage mount conduct commit perpetrate undertake perform attempt sign reach"""
)
# The slot of each verb that holds the event.
_EVENT_SLOT = {
    **dict.fromkeys(_BEFORE_AN_OBJECT, "obj"),
    "carry out": "obj",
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
