"""Occurrences that are only talk: they tell of no particular party to anything that happened."""

from patternsmith.extraction.events import Event
from patternsmith.extraction.findings import CLEAR_CONFIDENCE
from patternsmith.extraction.joining import Occurrence
from patternsmith.extraction.mentions import Nominee
from patternsmith.extraction.parties import OPENING_SENTENCES, Parties
from patternsmith.extraction.sameness import Comparer
from patternsmith.language.entities.person_words import could_be_people
from patternsmith.patterns.frames import NUMBER, PERSON, Frame


def is_only_talk(event: Event, occurrence: Occurrence, comparer: Comparer) -> bool:
    """It never is where no role is required, since a row there need not have a party."""
    parties = comparer.parties
    held = [nominee for nominee in occurrence.kept if parties.roles.required[nominee.role]]
    if not held or any(nominee.filler.name_class == PERSON for nominee in held):
        return False
    # "The culprit should be arrested."
    if event.planned and not any(nominee.filler.name_class for nominee in held):
        return True
    if all(_is_unlikely_party(nominee, parties) for nominee in held):
        return True
    stating = (match.frame for match in occurrence.matches if match.approved.states_event)
    return all(_is_anybody(nominee, parties) for nominee in held) and not any(
        _is_particular(frame, comparer) for frame in stating
    )


def _is_anybody(nominee: Nominee, parties: Parties) -> bool:
    takes_people = PERSON in parties.roles.hints[nominee.role].name_classes
    return takes_people and parties.words.is_vague_plural(nominee.filler)


def _is_particular(frame: Frame, comparer: Comparer) -> bool:
    """ "The city jails beggars" is a habit, and "critics were jailed", far down, is background."""
    word = comparer.document.text[frame.start : frame.end].lower()
    is_habit = frame.tense == "present" and frame.voice == "active" and not word.endswith("ing")
    if is_habit and frame.sentence:
        return False
    setting = comparer.circumstances.stated_when, comparer.circumstances.stated_where
    return frame.sentence < OPENING_SENTENCES or any(stated(frame) for stated in setting)


def _is_unlikely_party(nominee: Nominee, parties: Parties) -> bool:
    """A thing or a place in a role for people is mostly a slip of the parser's."""
    hints, filler = parties.roles.hints[nominee.role], nominee.filler
    is_for_people = hints.name_classes == {PERSON} and all(map(could_be_people, hints.words))
    is_people = could_be_people(filler.head) or filler.name_class == NUMBER
    return is_for_people and not is_people and nominee.confidence < CLEAR_CONFIDENCE
