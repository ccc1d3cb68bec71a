"""The pattern that would have found a filler that the analyst had to give."""

from dataclasses import dataclass, replace

from patternsmith.extraction.corrections.things import Things
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import SELF, Frame
from patternsmith.patterns.pattern import ANYTHING, Pattern
from patternsmith.project.cards import Example
from patternsmith.project.corrections.records import EventRecord, RecordedFiller, gap, overlap
from patternsmith.project.state import ProjectState
from patternsmith.workflows.projects.drafts import (
    Draft,
    EventDraft,
    SlotDraft,
    draft_from,
    draft_of,
    frames_in,
)


@dataclass(frozen=True)
class Offer:
    filler: RecordedFiller
    slot: str
    draft: Draft
    """A new pattern, or an approved one with one more role."""
    example: Example


def offers_for(document: Document, event: EventRecord, state: ProjectState) -> list[Offer]:
    things = Things(document)
    given = (filler for filler in event.fillers if event.stands and not filler.pattern)
    return list(filter(None, (_offer(things, event, filler, state) for filler in given)))


def _offer(
    things: Things, event: EventRecord, filler: RecordedFiller, state: ProjectState
) -> Offer | None:
    def distance(frame: Frame) -> tuple[bool, bool, int]:
        is_own = any(overlap(frame, trigger) for trigger in event.triggers)
        is_near = things.sentence(frame) == things.sentence(filler)
        return not is_own, not is_near, gap(frame, filler) * (frame.pos == "noun")

    frames = (f for f in frames_in(things.document, None) if _slot_of(things, f, filler))
    if (frame := min(frames, key=distance, default=None)) is None:
        return None
    slot = _slot_of(things, frame, filler)
    draft, example = draft_from(things.document, frame, state)
    keys = [trigger.pattern for trigger in event.triggers if overlap(frame, trigger)]
    new = _new_draft(things, frame, event, draft, slot)
    approved = next(filter(None, map(state.approved.get, [*keys, new.pattern.key])), None)
    if approved is None:
        return Offer(filler, slot, new, example)
    if (slot, event.predicate, filler.role) in (a[:3] for a in approved.assignments):
        return None
    draft = draft_of(approved, state)
    events = {e.name: e.roles for e in draft.events if e.roles}
    events[event.predicate] = events.get(event.predicate, {}) | {slot: [filler.role]}
    slots = [*draft.slots, *[SlotDraft(slot)] * all(s.name != slot for s in draft.slots)]
    widened = replace(draft, slots=slots, events=[EventDraft(*named) for named in events.items()])
    return Offer(filler, slot, widened, example)


def _new_draft(things: Things, frame: Frame, event: EventRecord, draft: Draft, slot: str) -> Draft:
    """It states the event if it is on the event's own trigger, or if nothing else states it."""
    roles = {name: [f.role] for f in event.fillers if (name := _slot_of(things, frame, f))}
    known = {slot.name: slot for slot in draft.slots}
    slots = [replace(known.get(name, SlotDraft(name)), must="", used=True) for name in roles]
    phrase = things.document.parse.phrases[frame.slots[slot][0]]
    must = phrase.name_class or ANYTHING
    is_stating = not event.triggers or any(overlap(frame, t) for t in event.triggers)
    return Draft(
        Pattern.on(frame.pos, frame.trigger, {slot: must}),
        [replace(s, must=must) if s.name == slot else s for s in slots],
        [EventDraft(event.predicate, roles)],
        "event" if is_stating else "detail",
    )


def _slot_of(things: Things, frame: Frame, filler: RecordedFiller) -> str:
    """The slot in which the frame has the filler, or ""."""
    phrases, thing = things.document.parse.phrases, things.of(filler)
    holding = (
        slot
        for slot, places in frame.slots.items()
        if slot != SELF and any(things.of(phrases[place]) == thing for place in places)
    )
    return next(holding, "")
