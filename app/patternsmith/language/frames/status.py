"""The factual status of an event, and what a governor's effect makes of it."""

from msgspec import Struct

from patternsmith.language.syntax.governors import Effect
from patternsmith.patterns.frames import Tense


class Status(Struct, frozen=True, gc=False):
    negated: bool = False
    planned: bool = False
    alleged: bool = False
    tense: Tense = ""
    confirmed: bool = False
    """For a report or a claim: the text says that it is true."""
    achieved: bool = False
    """For an attempt: the text says that it succeeded."""
    disputed: bool = False
    """The denial is somebody's word, so a second denial below it does not make a fact."""


FACT = Status()
SUPPOSED = Status(planned=True)
FUTURE = Status(planned=True, tense="future")


def status_under(effect: Effect, governor: Status) -> Status:
    """The status of an event on which its governor has this effect."""
    planned, alleged, tense = governor.planned, governor.alleged, governor.tense
    match effect:
        case "given":
            return FACT
        case "future":
            return Status(False, True, alleged, "future")
        case "open":
            return Status(False, True, alleged, tense)
        case "alleged":
            return Status(alleged=True)
        case "denied":
            return Status(True, planned, alleged, tense, disputed=governor.disputed)
        case "past":
            return Status(False, planned or tense != "past", alleged, tense)
        case _:
            is_sure = not planned and not alleged
            is_confirmed, is_achieved = effect == "confirmed", effect == "achieved"
            # The time of a confirmation is not the time of what it confirms.
            tense = "" if is_confirmed else tense
            return Status(
                False, planned, alleged, tense, is_sure and is_confirmed, is_sure and is_achieved
            )


def merged(one: Status, other: Status) -> Status:
    """The status of a noun of which two things are said."""
    if one is FACT or other.achieved:
        return other
    return Status(
        one.negated or other.negated,
        one.planned or other.planned,
        one.alleged or other.alleged,
        one.tense or other.tense,
        one.confirmed or other.confirmed,
        one.achieved,
    )
