"""What the mappings that are already approved suggest for a new pattern's slots."""

from collections.abc import Iterator

import numpy as np

from patternsmith.index.arrays import Floats
from patternsmith.index.corpus_index import NOTHING, Hits
from patternsmith.learning.guided.parameters import Asking
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.meanings import forms_of, similarity_to
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import CORE_SLOTS, NAME_WITHIN, SELF
from patternsmith.patterns.pattern import Assignment, Pattern

# Where a verb's main party stands when the verb becomes a noun: "her arrest", "the arrest of her".
NOUN_SLOTS = ("poss", "of")


class Precedents:
    def __init__(
        self, pattern: Pattern, hits: Hits, slots: list[str], forecaster: Forecaster
    ) -> None:
        self._pattern, self._model, self._slots = pattern, forecaster.model, slots
        index = self._index = forecaster.model.corpus.index
        self._fillers = {slot: index.fill_phrase[index.fills_in(hits, slot)] for slot in slots}
        self._trigger, is_noun = forecaster.kinship.cell_of(pattern)
        self._states = forecaster.kinship.states[self._trigger, is_noun]
        least = Asking.usual_preposition * len(hits.frames)
        self._usual_prepositions = [
            slot for slot in slots if _is_preposition(slot) and len(self._fillers[slot]) >= least
        ]

    def bonus(self) -> Floats:
        """Slot by role: what they add to the forecast of its precision."""
        bonus = np.zeros((len(self._slots), len(self._model.roles)))
        for earlier, _ in self._model.approved:
            for slot, role, worth in self._from(earlier):
                cell = self._slots.index(slot), role
                bonus[cell] = max(bonus[cell], worth)
        return bonus

    def _from(self, earlier: ApprovedPattern) -> Iterator[tuple[str, int, float]]:
        pattern, roles = self._pattern, self._model.roles
        words = roles.lexicon.members(earlier.pattern.trigger).words
        is_same = earlier.pattern.pos == pattern.pos and pattern.trigger in words
        is_its_noun = bool(pattern.noun and earlier.pattern.verb) and (
            self._trigger in forms_of(self._index, words)
        )
        if earlier.pattern.pos != pattern.pos and not is_its_noun:
            return
        likeness = similarity_to(self._model.corpus, words, "trigger", nearest=1)[self._trigger]
        is_alike = earlier.states_event if self._states else likeness >= Asking.alike_triggers
        worth = Asking.kin_precedent if is_alike else Asking.other_trigger_precedent
        for assignment in earlier.assignments:
            role = roles.number(assignment)
            for slot in self._counterparts(assignment, earlier, is_its_noun, is_alike):
                fit = self._fit(slot, role, is_alike)
                is_sure = (is_same and slot == assignment.slot) or (
                    is_its_noun and fit >= Asking.least_fit
                )
                yield slot, role, max(worth * fit, Asking.same_trigger_precedent * is_sure)

    def _counterparts(
        self, assignment: Assignment, earlier: ApprovedPattern, is_its_noun: bool, is_alike: bool
    ) -> list[str]:
        """The slots that may stand where an earlier one did."""
        own = [assignment.slot]
        main_party = "obj" if any(a.slot == "obj" for a in earlier.assignments) else "subj"
        if is_its_noun and assignment.slot == main_party:
            own += NOUN_SLOTS
        # "Charged with" and "accused of" differ only in habit.
        if is_alike and _is_preposition(assignment.slot):
            own += self._usual_prepositions
        return [slot for slot in own if slot in self._fillers]

    def _fit(self, slot: str, role: int, is_alike: bool) -> float:
        phrases, hints = self._fillers[slot], self._model.roles.hints[role]
        fitting = self._index.fits(phrases, hints)
        # A class lists few of the words that "for ..." may hold.
        is_habit = is_alike and _is_preposition(slot) and len(phrases) >= Asking.least_for_a_habit
        if is_habit and hints.words and not hints.name_classes:
            fitting |= self._index.name_class[phrases] == NOTHING
        return float(fitting.mean())


def _is_preposition(slot: str) -> bool:
    return slot not in (*CORE_SLOTS, SELF, "poss", "mod", "num") and not slot.endswith(NAME_WITHIN)
