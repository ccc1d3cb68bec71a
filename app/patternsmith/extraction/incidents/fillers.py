"""The fillers that tell one occurrence from another, and the names in them."""

from typing import NamedTuple

from patternsmith.extraction.corrections.checked import CheckedFiller
from patternsmith.extraction.events import Filler
from patternsmith.extraction.incidents.names import Name, read_name
from patternsmith.patterns.frames import NAMES, PERSON
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.scenario import Definitions


class PartyRoles(NamedTuple):
    """The roles of a predicate that tell its occurrences apart."""

    required: frozenset[str] = frozenset()
    for_people: frozenset[str] = frozenset()

    @property
    def identifying(self) -> frozenset[str]:
        return self.required or self.for_people


def party_roles_of(definitions: Definitions) -> dict[str, PartyRoles]:
    members = Lexicon(definitions.classes).members
    return {
        predicate: PartyRoles(
            frozenset(definitions.required.get(predicate, ())),
            frozenset(r for r, hints in roles.items() if PERSON in members(*hints).name_classes),
        )
        for predicate, roles in definitions.predicates.items()
    }


def name_of(filler: Filler) -> str:
    """Its words, or the project's name for it where the analyst said that two names are one."""
    return filler.name if isinstance(filler, CheckedFiller) else filler.text


def party_in(filler: Filler) -> Name | None:
    """None for common words, such as "a man" or "police"."""
    is_name = filler.name_class in NAMES
    return read_name(name_of(filler), filler.name_class == PERSON) if is_name else None
