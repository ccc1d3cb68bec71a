"""The analyst's word over a document's events.

A ruled event is given exactly as it was left, in place of whatever is found on its triggers. The
other events lose the fillers that were judged wrong, and gain those that were judged right.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from patternsmith.extraction.corrections.checked import CheckedEvent, free_id, unchecked
from patternsmith.extraction.corrections.recording import (
    event_from,
    shares_trigger,
    vouched_filler,
)
from patternsmith.extraction.corrections.things import Things
from patternsmith.extraction.events import Event, Filler, Mention
from patternsmith.patterns.documents import Document
from patternsmith.project.corrections.folding import name_key
from patternsmith.project.corrections.records import (
    EventRecord,
    RecordedFiller,
    RoleWords,
    Stretch,
    event_id,
    gap,
    overlap,
)
from patternsmith.project.state import ProjectState
from patternsmith.project.topics import Claim

# A predicate, a role and what fills it.
Fact = tuple[str, str, Hashable]


class Corrections:
    """A project's corrections at one revision."""

    def __init__(self, state: ProjectState) -> None:
        self._state = state
        self._names = {name_key(other): name for other, name in state.names.items()}
        self._names |= {name_key(name): name for name in state.names.values()}
        self._rulings: dict[str, list[EventRecord]] = defaultdict(list)
        self._claims: dict[str, list[Claim]] = defaultdict(list)
        for ruling in state.events.values():
            self._rulings[ruling.doc].append(ruling)
        for claim in state.judgements:
            self._claims[claim.doc].append(claim)
        self.documents = frozenset(self._rulings.keys() | self._claims.keys())
        """The documents whose events were ruled on. They can have rows where no pattern matches."""

    @cached_property
    def names_key(self) -> Hashable:
        """All that `plain` depends on, besides the document's label."""
        return frozenset(self._names.items())

    def key_of(self, doc: str) -> Hashable:
        """With `names_key`, all that `apply` depends on under one base."""
        claims = [(claim, self._state.judgements[claim]) for claim in self._claims.get(doc, [])]
        rulings = [ruling.model_dump_json() for ruling in self.rulings_in(doc)]
        return self._state.labels.get(doc), *claims, *rulings

    def rulings_in(self, doc: str) -> list[EventRecord]:
        return self._rulings.get(doc, [])

    def apply(self, document: Document, events: Sequence[Event]) -> list[CheckedEvent]:
        if document.id not in self.documents:
            return self.plain(events)
        overlay = _Overlay(
            Things(document),
            self._state,
            self.rulings_in(document.id),
            self._claims.get(document.id, []),
        )
        return self._named(overlay.over(self._identified(events)))

    def plain(self, events: Sequence[Event]) -> list[CheckedEvent]:
        """The same for one document that is not among `documents`, without its text."""
        return self._named(self._identified(events))

    def _identified(self, events: Sequence[Event]) -> list[CheckedEvent]:
        rows: dict[str, CheckedEvent] = {}
        for event in events:
            if self._state.labels.get(event.doc) is not False:
                row = unchecked(event, rows)
                rows[row.id] = row
        return list(rows.values())

    def _named(self, events: list[CheckedEvent]) -> list[CheckedEvent]:
        for filler in (f for event in events for f in event.fillers) if self._names else ():
            filler.name = self._names.get(name_key(filler.text), filler.text)
        return events


class _Overlay:
    def __init__(
        self, things: Things, state: ProjectState, rulings: list[EventRecord], claims: list[Claim]
    ) -> None:
        self._things, self._state, self._rulings = things, state, rulings
        self._latest = {self._fact(claim.predicate, claim): claim for claim in claims}
        self._right = {fact: state.judgements[claim] for fact, claim in self._latest.items()}

    def over(self, found: list[CheckedEvent]) -> list[CheckedEvent]:
        rows = list(filter(None, map(self._ruled_row, self._rulings)))
        taken = {ruling.id for ruling in self._rulings}
        for event in found:
            unruled = self._unruled_part(event)
            if row := unruled and self._judged(unruled):
                row.id = free_id(row.id, taken)
                taken.add(row.id)
                rows.append(row)
        held = {self._fact(row.predicate, filler) for row in rows for filler in row.fillers}
        for fact, claim in self._latest.items():
            if self._right[fact] and fact not in held:
                self._give_a_row(claim, rows)
        return sorted(rows, key=lambda row: _places(row)[0].start)

    def _fact(self, predicate: str, filler: Filler | RoleWords | Claim) -> Fact:
        return predicate, filler.role, self._things.of(filler)

    def _facts(self, predicate: str, fillers: Iterable[Filler | RoleWords]) -> set[Fact]:
        return {self._fact(predicate, filler) for filler in fillers}

    def _ruled_row(self, ruling: EventRecord) -> CheckedEvent | None:
        """Only a later answer on an extraction card takes a filler out of a ruled event."""
        lost = {
            self._fact(other.predicate, filler)
            for other in self._rulings
            for filler in other.removed + ([] if other.stands else other.fillers)
        }
        judged = self._state.judgements

        def is_kept(filler: RecordedFiller) -> bool:
            fact, (role, start, end) = self._fact(ruling.predicate, filler), filler.place
            own = Claim(doc=ruling.doc, predicate=ruling.predicate, role=role, start=start, end=end)
            return judged.get(own, True) and (self._right.get(fact, True) or fact in lost)

        kept = ruling.model_copy(update={"fillers": list(filter(is_kept, ruling.fillers))})
        return event_from(self._things, kept) if kept.stands else None

    def _unruled_part(self, event: CheckedEvent) -> CheckedEvent | None:
        """What the rulings leave of an event that is found now."""
        covering = [ruling for ruling in self._rulings if self._covers(ruling, event)]
        if not covering:
            return event
        ruled = [self._things.sentence(t) for ruling in covering for t in ruling.triggers]
        mentions = [m for m in event.mentions if not any(overlap(m.trigger, s) for s in ruled)]
        starts = {mention.sentence_start for mention in mentions}
        fillers = [
            filler
            for filler in event.fillers
            if self._lies_in(filler.found_at or filler, starts)
            and self._right.get(self._fact(event.predicate, filler), True)
        ]
        leading = next(filter(self._states_event, mentions), None)
        # A new mention of a standing event belongs to it, unless it names somebody else.
        standing = (ruling for ruling in covering if ruling.stands)
        if not leading or not all(self._conflicts(ruling, fillers) for ruling in standing):
            return None
        return replace(
            event,
            id=event_id(event.doc, event.predicate, mentions[0].trigger.start),
            pattern=leading.pattern,
            sentence=leading.sentence,
            sentence_start=leading.sentence_start,
            fillers=fillers,
            mentions=mentions,
            when=event.when if event.when and self._lies_in(event.when, starts) else None,
            where=event.where if event.where and self._lies_in(event.where, starts) else None,
        )

    def _lies_in(self, words: Stretch, sentence_starts: set[int]) -> bool:
        return self._things.sentence(words).start in sentence_starts

    def _states_event(self, mention: Mention) -> bool:
        approved = self._state.approved.get(mention.pattern)
        return approved is None or approved.states_event

    def _covers(self, ruling: EventRecord, event: CheckedEvent) -> bool:
        if ruling.predicate != event.predicate:
            return False
        found = self._facts(event.predicate, event.fillers)
        if shares_trigger(event, ruling):
            return found.isdisjoint(self._facts(event.predicate, ruling.beside))
        # An event that the analyst added can come to be found, on a trigger of any pattern.
        seen = self._facts(event.predicate, ruling.fillers + ruling.removed)
        if ruling.triggers and all(trigger.pattern for trigger in ruling.triggers):
            return False
        sentences = {
            self._things.sentence(words).start for words in ruling.triggers or ruling.fillers
        }
        is_close = event.sentence_start in sentences and not self._conflicts(ruling, event.fillers)
        return found <= seen or (is_close and not found.isdisjoint(seen))

    def _conflicts(self, ruling: EventRecord, fillers: Sequence[Filler]) -> bool:
        roles = {filler.role for filler in ruling.fillers}
        named = (filler for filler in fillers if filler.name_class and filler.role in roles)
        seen = self._facts(ruling.predicate, ruling.fillers + ruling.removed)
        return not self._facts(ruling.predicate, named) <= seen

    def _judged(self, event: CheckedEvent) -> CheckedEvent | None:
        """Without its wrong fillers. It is dropped with its last one, or with a required role."""
        event.fillers = [
            replace(filler, checked=True, confidence=1.0) if right else filler
            for filler in event.fillers
            if (right := self._right.get(self._fact(event.predicate, filler))) is not False
        ]
        roles = {filler.role for filler in event.fillers}
        is_whole = roles and roles.issuperset(self._state.required.get(event.predicate, ()))
        if not is_whole and not any(filler.checked for filler in event.fillers):
            return None
        event.confidence = max(filler.confidence for filler in event.fillers)
        return event

    def _give_a_row(self, claim: Claim, rows: list[CheckedEvent]) -> None:
        """A right filler that no event has goes to the nearest, or makes an event of its own."""
        things = self._things
        phrase = things.phrase(claim)
        is_whole = phrase and (phrase.start, phrase.end) == (claim.start, claim.end)
        words = things.document.full_mention(phrase) if phrase and is_whole else claim
        filler = RecordedFiller(role=claim.role, start=words.start, end=words.end)
        mentions = things.mentions(claim)

        def distance(row: CheckedEvent) -> int:
            return min(gap(place, mention) for place in _places(row) for mention in mentions)

        hosts = [row for row in rows if row.predicate == claim.predicate]
        if host := min(hosts, key=lambda row: (bool(row.checked), distance(row)), default=None):
            host.fillers = sorted(
                [*host.fillers, vouched_filler(things, filler)], key=lambda f: f.start
            )
            host.confidence = 1.0
            return
        taken = {ruling.id for ruling in self._rulings}
        name = free_id(event_id(claim.doc, claim.predicate), taken)
        record = EventRecord(id=name, doc=claim.doc, predicate=claim.predicate, fillers=[filler])
        rows.append(event_from(things, record))


def _places(row: CheckedEvent) -> Sequence[Stretch]:
    return [mention.trigger for mention in row.mentions] or row.fillers
