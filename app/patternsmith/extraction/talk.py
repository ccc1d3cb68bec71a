"""Occurrences that are only talk: they tell of no particular party to anything that happened."""

import re

from patternsmith.extraction.events import Event
from patternsmith.extraction.findings import CLEAR_CONFIDENCE
from patternsmith.extraction.joining import Occurrence
from patternsmith.extraction.mentions import Nominee
from patternsmith.extraction.parties import Parties
from patternsmith.language.entities.person_words import could_be_people
from patternsmith.patterns.frames import NUMBER, PERSON, Frame

_AUXILIARY = re.compile(r"\b(was|were|been|being|are|is|got|had|have|has)\b", re.IGNORECASE)


def is_only_talk(event: Event, occurrence: Occurrence, parties: Parties) -> bool:
    """It is asked only where a role is required, since there a row is about its party."""
    held = [nominee for nominee in occurrence.kept if parties.roles.required[nominee.role]]
    if not held or any(nominee.filler.name_class == PERSON for nominee in held):
        return False
    # "The culprit should be arrested."
    if event.planned and not any(nominee.filler.name_class for nominee in held):
        return True
    if all(_is_unlikely_party(nominee, parties) for nominee in held):
        return True
    # "The city still arrests beggars" is a habit, and "arrested drivers" is a kind of driver.
    stating = (match.frame for match in occurrence.matches if match.approved.states_event)
    is_general = all(parties.words.is_bare_plural(nominee.filler) for nominee in held)
    return is_general and not any(_is_told_as_news(frame, parties) for frame in stating)


def _is_unlikely_party(nominee: Nominee, parties: Parties) -> bool:
    """A thing or a place in a role for people is mostly a slip of the parser's."""
    hints, filler = parties.roles.hints[nominee.role], nominee.filler
    is_for_people = hints.name_classes == {PERSON} and all(map(could_be_people, hints.words))
    is_people = could_be_people(filler.head) or filler.name_class == NUMBER
    return is_for_people and not is_people and nominee.confidence < CLEAR_CONFIDENCE


def _is_told_as_news(frame: Frame, parties: Parties) -> bool:
    """Whether it stands in a headline, or is the past tense of a clause of its own."""
    text, (start, _) = parties.document.text, parties.document.parse.sentences[frame.sentence]
    if frame.sentence == 0 or frame.pos == "noun":
        return True
    if frame.voice == "passive":
        return bool(_AUXILIARY.search(" ".join(text[start : frame.start].split()[-3:])))
    is_gerund = text[frame.start : frame.end].lower().endswith("ing")
    return frame.tense == "past" and not is_gerund
