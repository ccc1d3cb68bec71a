"""The slots of a participle before its noun: "falling prices", "lithium-induced hepatitis"."""

from patternsmith.language.frames.fillers import Fillers, Slots
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set

# These have become adjectives, and report nothing.
_ADJECTIVES = word_set(
    """leading following remaining existing outstanding ongoing operating working interesting
    willing neighbouring neighboring surrounding corresponding underlying coming acting ruling
    governing managing holding developing standing"""
)
# The noun before most participles is the doer. Before these it stands for a preposition's noun.
_PREPOSITION_OF = {
    "based": "in",
    "born": "in",
    "headquartered": "in",
    "listed": "in",
    "related": "to",
    "linked": "to",
    "associated": "with",
}


def participle_slots(t: Tokens, fillers: Fillers, verb: int, passive: bool) -> Slots:
    slots: Slots = {}
    noun, word = t.head[verb], t.lower[verb]
    inner = t.child(verb, "npadvmod")
    if inner is not None and inner < verb:
        slot = _PREPOSITION_OF.get(word, "subj") if passive else "obj"
        fillers.fill(slots, slot, inner)
    # "well-known" and "privately-held" are adjectives too.
    elif word in _ADJECTIVES or (t.word[verb - 1] == "-" and t.lower[verb - 2] != "newly"):
        return slots
    slot = "obj" if passive else "subj"
    # The count in "two kidnapped engineers" is worth more than a phrase without the participle.
    is_plain = noun in fillers.place and not fillers.name_class(noun)
    if is_plain and noun not in fillers.described and t.child(noun, "nummod", "conj") is None:
        first = next((i for i in range(verb + 1, noun) if t.tag[i][0] in "NJV"), noun)
        fillers.fill_stretch(slots, slot, noun, first, noun)
    else:
        fillers.fill(slots, slot, noun)
    return slots
