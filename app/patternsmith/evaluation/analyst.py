"""The simulated analyst. It looks up the key only for what a card shows."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from patternsmith.evaluation.heads import head_of
from patternsmith.evaluation.key import Key
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Mapping, SlotRoles
from patternsmith.patterns.scenario import Definitions
from patternsmith.project.answers import Answer
from patternsmith.project.cards import (
    Card,
    DocumentCard,
    EventCard,
    Example,
    ExtractionCard,
    PatternCard,
    WordCard,
)
from patternsmith.project.corrections.records import EventEdits, RoleWords
from patternsmith.project.settings import CARD_KINDS, CardKind

LEAST_FILLERS = 2
LEAST_FILLER_SHARE, STRICT_FILLER_SHARE = 0.3, 0.6
LEAST_RELEVANT_SHARE = 0.8


class Habits(NamedTuple):
    noise: float = 0.0
    """The chance that an answer is flipped. Each item of a list is one answer."""
    strict: bool = False


CAREFUL = Habits()


class SimulatedAnalyst:
    def __init__(self, key: Key, habits: Habits = CAREFUL, seed: int = 0) -> None:
        self._key = key
        self._noise = habits.noise
        self._least_share = STRICT_FILLER_SHARE if habits.strict else LEAST_FILLER_SHARE
        self._random = random.Random(seed)

    @property
    def card_kinds(self) -> tuple[CardKind, ...]:
        return CARD_KINDS if self._key.roles else ("pattern", "document")

    def answer(self, card: Card, definitions: Definitions) -> Answer:
        match card:
            case PatternCard():
                answer = self._answer_pattern(card, definitions)
                return _opposite(answer, card) if self._slips() else answer
            case WordCard():
                return self._tick(self._admits(w.examples, card, definitions) for w in card.words)
            case ExtractionCard():
                return self._tick(
                    self._key.has_role(e.claim.doc, e.claim.role, e.filler)
                    for e in card.extractions
                )
            case EventCard():
                return self._answer_event(card, definitions)
            case DocumentCard():
                relevant = self._key.is_relevant(card.doc) != self._slips()
                return Answer(verdict="accept" if relevant else "reject")

    def _answer_pattern(self, card: PatternCard, definitions: Definitions) -> Answer:
        known = list(dict.fromkeys(role for _, role in definitions.roles))
        roles = self._map_slots(card.examples, [slot.name for slot in card.slots], known)
        if roles:
            return Answer(verdict="accept", mapping=_with_predicate(roles, card, definitions))
        shown = {example.doc for example in card.examples}
        relevant = sum(map(self._key.is_relevant, shown))
        on_topic = shown and relevant / len(shown) >= LEAST_RELEVANT_SHARE
        return Answer(verdict="topic-only" if on_topic else "reject")

    def _answer_event(self, card: EventCard, definitions: Definitions) -> Answer:
        fillers, events = card.event.fillers, self._key.events_of(card.event.doc)
        shared = [sum(event.has_role(f.role, f.text) for f in fillers) for event in events]
        if not any(shared) and len(events) != 1:
            return Answer(verdict="accept" if self._slips() else "reject")
        event = events[shared.index(max(shared))]
        held = [f for f in fillers if event.has_role(f.role, f.text)]
        removed = [f for f in fillers if (f in held) == self._slips()]
        added = [
            words
            for role in definitions.predicates[card.event.predicate]
            for mentions, _ in event.entities(role)
            if {head_of(f.text) for f in held if f.role == role}.isdisjoint(map(head_of, mentions))
            and (words := _shown_mention(card, role, mentions))
            and not self._slips()
        ]
        return Answer(verdict="accept", edits=EventEdits(removed=[*removed], added=added))

    def _admits(self, examples: list[Example], card: WordCard, definitions: Definitions) -> bool:
        if card.mapping:
            known = list(definitions.predicates[card.mapping.predicate])
            roles = self._map_slots(examples, card.mapping.roles, known)
            return bool(roles) and roles.items() <= card.mapping.roles.items()
        lexicon = Lexicon(definitions.classes)
        listing = [
            role
            for predicate, role in definitions.roles
            if card.class_name in lexicon.reach(*definitions.predicates[predicate][role])
        ]
        slots = {mark.slot for example in examples for mark in example.marks if mark.slot}
        return bool(self._map_slots(examples, slots, listing))

    def _map_slots(
        self, examples: list[Example], slots: Iterable[str], roles: list[str]
    ) -> dict[str, str]:
        mapped = {}
        for slot in slots:
            shown = [
                (e.doc, mark.filler) for e in examples for mark in e.marks if mark.slot == slot
            ]
            counts = Counter(
                role for role in roles for doc, text in shown if self._key.has_role(doc, role, text)
            )
            for role, count in counts.most_common(1):
                if count >= LEAST_FILLERS and count / len(shown) >= self._least_share:
                    mapped[slot] = role
        return mapped

    def _tick(self, verdicts: Iterable[bool]) -> Answer:
        ticked = [place for place, right in enumerate(verdicts) if right != self._slips()]
        return Answer(verdict="accept", ticked=ticked)

    def _slips(self) -> bool:
        return self._random.random() < self._noise


def _with_predicate(roles: dict[str, str], card: PatternCard, definitions: Definitions) -> Mapping:
    """A key names no predicates: take one that has most of the roles, the suggested one first."""
    suggested = card.suggestion.predicate if card.suggestion else None
    predicates = definitions.predicates
    name = max(
        predicates, key=lambda p: (len(predicates[p].keys() & roles.values()), p == suggested)
    )
    own: SlotRoles = {slot: role for slot, role in roles.items() if role in predicates[name]}
    return Mapping(predicate=name, roles=own, kind=card.suggested_kind)


def _shown_mention(card: EventCard, role: str, mentions: list[str]) -> RoleWords | None:
    """The longest of an entity's mentions that the card shows, where it first stands."""
    for mention in sorted(filter(head_of, mentions), key=len, reverse=True):
        wording = r"\s+".join(map(re.escape, mention.split()))
        for passage in card.passages:
            if found := re.search(rf"(?<!\w){wording}(?!\w)", passage.text, re.IGNORECASE):
                start, end = (passage.start + offset for offset in found.span())
                return RoleWords(role=role, start=start, end=end)
    return None


def _opposite(answer: Answer, card: PatternCard) -> Answer:
    if answer.verdict == "reject":
        return Answer(verdict="accept", mapping=card.suggestion)
    return Answer(verdict="reject")
