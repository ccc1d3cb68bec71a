"""Phrases of time and measure that have no preposition: "arrested Tuesday", "fell 65 cents"."""

from patternsmith.language.frames.fillers import Fillers, Slots
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import DATE, MEASURE, MONEY, NUMBER, PERCENT, TIME

_AMOUNTS = (MONEY, NUMBER, PERCENT)
_OFFSETS = word_set("ago earlier later before")
_POINTERS = word_set("this that last next")
_DAYS = word_set(
    "monday tuesday wednesday thursday friday saturday sunday yesterday today tomorrow tonight"
)
# The object of these says how much something changed.
_CHANGING = word_set(
    """rise fall drop gain lose climb jump slip slide surge soar plunge tumble sink dip decline
    increase decrease grow shrink advance ease add shed rally slump plummet"""
)


def add_bare_phrase(t: Tokens, fillers: Fillers, slots: Slots, word: int) -> None:
    """Put a noun that modifies a trigger in the slot for time or for measure, if it is either."""
    name_class = fillers.name_class(word)
    is_counted = t.child(word, "nummod") is not None
    if name_class == DATE or t.lower[word] in _DAYS:
        following = t.lower[word + 1 : word + 2]
        if following and following[0] in _OFFSETS and t.word[word].islower():
            first = word - 1 if t.lower[word - 1] in ("a", "an") else None
            fillers.fill_stretch(slots, TIME, word, first, word + 1)
        # "waited three days" is a length of time, and "March 3" is a date.
        elif is_counted and t.tag[word] in ("NN", "NNS") and t.lower[word][-2:] not in ("m.", "pm"):
            fillers.fill(slots, MEASURE, word)
        elif t.lower[word - 1] in _POINTERS and t.dep[word - 1] == "det":
            fillers.fill_stretch(slots, TIME, word, word - 1, word)
        else:
            fillers.fill(slots, TIME, word)
    elif name_class in _AMOUNTS or is_counted:
        fillers.fill(slots, MEASURE, word)


def add_stray_time(t: Tokens, fillers: Fillers, slots: Slots, noun: int) -> None:
    """Add the day in "arrested a man Tuesday", where the parser hung it on the noun."""
    for child in t.children[noun]:
        if child > noun and t.dep[child] in ("npadvmod", "appos") and is_point_in_time(t, child):
            add_bare_phrase(t, fillers, slots, child)


def is_point_in_time(t: Tokens, noun: int) -> bool:
    """As "Tuesday", "Tuesday night" and "last week" are, and "three days" is not."""
    if t.lower[noun] in _DAYS:
        return True
    before = t.lower[noun - 1]
    return t.label[noun] in ("DATE", "TIME") and (before in _DAYS or before in _POINTERS)


def is_change(fillers: Fillers, lemma: str, obj: int) -> bool:
    """Whether an object is a measure too: "gained 4 percent"."""
    if lemma not in _CHANGING:
        return (
            lemma != "be" and fillers.name_class(obj) == PERCENT and _stands_alone(fillers.t, obj)
        )
    return fillers.name_class(obj) in _AMOUNTS or fillers.t.lower[obj] in ("point", "points")


def _stands_alone(t: Tokens, amount: int) -> bool:
    """Unlike the percentage in "12% of the votes"."""
    return all(t.lower[child] != "of" for child in t.children[amount])
