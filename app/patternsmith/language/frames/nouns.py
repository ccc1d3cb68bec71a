"""One frame for each noun that has a possessor, a modifier, a count or a preposition."""

from collections.abc import Iterator

from patternsmith.language.frames.circumstances import add_bare_phrase, is_point_in_time
from patternsmith.language.frames.factuality import Factuality
from patternsmith.language.frames.fillers import Fillers, Slots
from patternsmith.language.frames.status import FACT
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PLACE, SELF, Frame

# After an object, these are as likely to be the noun's when the parser gave them to the verb.
_NEXT_TO_NOUN = frozenset(("in", "on", "against", "of", "for", "with"))
_AFTER_OF = frozenset(("to", "from", "for", "as", "with"))


def noun_frames(t: Tokens, fillers: Fillers, factuality: Factuality) -> Iterator[Frame]:
    for noun, place in fillers.place.items():
        phrase = fillers.phrases[place]
        if t.tag[noun][0] != "N" or phrase.name_class in (DATE, MONEY, NUMBER, PERCENT):
            continue
        if not t.children[noun] and t.dep[noun] != "dobj":
            continue
        slots = _slots(t, fillers, noun, is_name=bool(phrase.name_class))
        if slots:
            slots[SELF] = [place]
            is_word = not phrase.name_class
            status = factuality.of(noun) if is_word else FACT
            yield Frame(
                phrase.head,
                "noun",
                t.start[noun] if is_word else phrase.start,
                t.end[noun] if is_word else phrase.end,
                phrase.sentence,
                slots,
                negated=status.negated,
                planned=status.planned,
                alleged=status.alleged,
                tense=status.tense,
            )


def _slots(t: Tokens, fillers: Fillers, noun: int, is_name: bool) -> Slots:
    slots: Slots = {}
    for child in t.children[noun]:
        dep = t.dep[child]
        # "the assassination of Carlos Vega"
        if dep == "prep":
            fillers.add_preposition(slots, child)
        # "the mayor's arrest"
        elif dep == "poss":
            fillers.fill(slots, "poss", child)
        elif is_name:
            continue
        # "a cholera outbreak", "12 birds", "a 5% rise"
        elif dep in ("compound", "nmod", "nummod", "amod") and child in fillers.place:
            is_count = dep == "nummod" and fillers.name_class(child) in ("", NUMBER)
            _add_modifier(t, fillers, slots, "num" if is_count else "mod", child)
        # "the explosion Monday"
        elif dep in ("npadvmod", "appos") and child > noun and is_point_in_time(t, child):
            add_bare_phrase(t, fillers, slots, child)
    if "of" in slots and not is_name:
        fillers.add_distant_amount(slots, noun)
    if t.dep[noun] == "dobj" and not is_name:
        _borrow_from_verb(t, fillers, slots, noun)
    return slots


def _borrow_from_verb(t: Tokens, fillers: Fillers, slots: Slots, noun: int) -> None:
    """Take "on X" in "led an attack on X", and "to Y" in "began the move of X to Y"."""
    for prep in t.children[t.head[noun]]:
        word = t.lower[prep]
        if prep < noun or t.dep[prep] not in ("prep", "dative") or word in slots:
            continue
        if (prep == noun + 1 and word in _NEXT_TO_NOUN) or ("of" in slots and word in _AFTER_OF):
            inner = t.child(prep, "pobj")
            if inner is not None and fillers.name_class(inner) not in (PLACE, DATE):
                fillers.add_preposition(slots, prep)


def _add_modifier(t: Tokens, fillers: Fillers, slots: Slots, slot: str, modifier: int) -> None:
    # A title stays itself here: in "army spokesman Vega", "army" modifies "spokesman".
    found = slots.setdefault(slot, [])
    found.append(fillers.place[modifier])
    found += [
        fillers.place[i] for i in t.children[modifier] if t.dep[i] == "conj" and i in fillers.place
    ]
