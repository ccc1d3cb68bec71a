"""Give "they" a phrase for each name that it stands for: "Norvex and Quillon met. They agreed"."""

from copy import copy

from patternsmith.language.entities.mentions import stand_for
from patternsmith.patterns.frames import Parse


def split_pairs(parse: Parse, pairs: dict[int, list[int]]) -> None:
    """The new phrases share the pronoun's span and slots. All later places move up for them."""
    if not pairs:
        return
    old = parse.phrases
    parse.phrases = []
    moved: list[range] = []
    for place, phrase in enumerate(old):
        first = len(parse.phrases)
        parse.phrases.append(phrase)
        for member in pairs.get(place, [])[1:]:
            parse.phrases.append(copy(phrase))
            stand_for(parse.phrases[-1], old[member])
        moved.append(range(first, len(parse.phrases)))
    for phrase in parse.phrases:
        phrase.entity = moved[phrase.entity][0]
        if phrase.title >= 0:
            phrase.title = moved[phrase.title][0]
        if phrase.affiliation >= 0:
            phrase.affiliation = moved[phrase.affiliation][0]
    for frame in parse.frames:
        frame.slots = {
            slot: [place for filler in fillers for place in moved[filler]]
            for slot, fillers in frame.slots.items()
        }
