"""Names one step further out: the company in "bought a stake in Norvex"."""

from patternsmith.patterns.frames import NAME_WITHIN, ORG, PERSON, SELF, Parse

LINKS = ("of", "in", "poss", "mod")
DEPTH = 2


def add_names_within(parse: Parse) -> None:
    """Beside a slot filled by a common noun, add "<slot> name" with the names attached to it."""
    attached = {
        own: [filler for link in LINKS for filler in frame.slots.get(link, ())]
        for frame in parse.frames
        for own in frame.slots.get(SELF, ())
        if not parse.phrases[own].name_class
    }
    names = {own: found for own in attached if (found := _names_under(own, attached, parse))}
    if not names:
        return
    for frame in parse.frames:
        for slot, fillers in list(frame.slots.items()):
            if slot != SELF and not names.keys().isdisjoint(fillers):
                within = (name for f in fillers for name in names.get(f, ()) if name not in fillers)
                if found := list(dict.fromkeys(within)):
                    frame.slots[slot + NAME_WITHIN] = found


def _names_under(own: int, attached: dict[int, list[int]], parse: Parse) -> list[int]:
    level = [own]
    for _ in range(DEPTH):
        level = [inner for outer in level for inner in attached.get(outer, ())]
        if names := [p for p in level if parse.phrases[p].name_class in (ORG, PERSON)]:
            return names
    return []
