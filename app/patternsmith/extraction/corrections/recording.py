"""From a row of the table to its record in the log, and back."""

from collections.abc import Sequence

from msgspec.structs import asdict

from patternsmith.extraction.corrections.checked import CheckedEvent, CheckedFiller
from patternsmith.extraction.corrections.things import Things
from patternsmith.extraction.events import Citation, Event, Filler, Mention, Span
from patternsmith.extraction.keywords import keywords_of
from patternsmith.language.values.numbers import value_of
from patternsmith.patterns.values import When, Where
from patternsmith.project.corrections.records import (
    EventAnchor,
    EventRecord,
    RecordedFiller,
    RecordedPlace,
    RecordedTime,
    RoleWords,
    Stretch,
    Trigger,
    Words,
    overlap,
)


def anchor_of(event: CheckedEvent) -> EventAnchor:
    triggers = [Trigger(**asdict(m.trigger), pattern=m.pattern) for m in event.mentions]
    return EventAnchor(id=event.id, doc=event.doc, predicate=event.predicate, triggers=triggers)


def shares_trigger(event: Event, anchor: EventAnchor) -> bool:
    return event.predicate == anchor.predicate and any(
        overlap(mention.trigger, trigger)
        for mention in event.mentions
        for trigger in anchor.triggers
    )


def record_of(things: Things, event: CheckedEvent, others: Sequence[CheckedEvent]) -> EventRecord:
    """`others` are the document's events. A ruling on this one must leave them as they are."""
    anchor = anchor_of(event)
    rest = [o for o in others if o.id != event.id and o.predicate == event.predicate]
    elsewhere = {(f.role, things.of(f)) for other in rest for f in other.fillers}
    own = {(f.role, things.of(f)) for f in event.fillers}
    return EventRecord(
        **dict(anchor),
        fillers=[_recorded(f, (f.role, things.of(f)) in elsewhere) for f in event.fillers],
        when=RecordedTime(**asdict(event.when)) if event.when else None,
        where=RecordedPlace(**asdict(event.where)) if event.where else None,
        planned=event.planned,
        alleged=event.alleged,
        beside=[
            RoleWords(role=f.role, start=f.start, end=f.end)
            for other in rest
            if not other.checked and shares_trigger(other, anchor)
            for f in other.fillers
            if (f.role, things.of(f)) not in own
        ],
        ruling=event.checked,
    )


def event_from(things: Things, record: EventRecord) -> CheckedEvent:
    """The row that a ruling stands for, whether or not any pattern finds it now."""
    fillers = [vouched_filler(things, filler) for filler in record.fillers]
    mentions = [
        Mention(*sentence_of(things, t), t.pattern, Span(t.start, t.end)) for t in record.triggers
    ]
    found = [things.sentence(filler.found_at or filler).start for filler in fillers]
    leading = max(mentions, key=lambda mention: found.count(mention.sentence_start), default=None)
    sentence, start = sentence_of(things, leading.trigger if leading else fillers[0])
    return CheckedEvent(
        doc=record.doc,
        predicate=record.predicate,
        pattern=leading.pattern if leading else "",
        confidence=1.0,
        sentence=sentence,
        sentence_start=start,
        fillers=fillers,
        planned=record.planned,
        alleged=record.alleged,
        mentions=mentions,
        when=When(**dict(record.when)) if record.when else None,
        where=Where(**dict(record.where)) if record.where else None,
        source=Citation.of(things.document.source),
        keywords=keywords_of(things.document),
        id=record.id,
        checked=None if record.ruling == "deleted" else record.ruling,
        checked_by=record.by or None,
    )


def vouched_filler(things: Things, filler: RecordedFiller) -> CheckedFiller:
    document, phrase = things.document, things.phrase(filler)
    text, found_at = document.text[filler.start : filler.end], filler.found_at or filler
    return CheckedFiller(
        role=filler.role,
        text=text,
        start=filler.start,
        end=filler.end,
        confidence=1.0,
        pattern=filler.pattern,
        value=value_of(text),
        inferred=document.text[found_at.start : found_at.end].casefold() != text.casefold(),
        found_at=Span(found_at.start, found_at.end),
        name_class=(phrase.name_class or None) if phrase else None,
        name=text,
        checked=True,
    )


def sentence_of(things: Things, words: Stretch) -> tuple[str, int]:
    span = things.sentence(words)
    return things.document.text[span.start : span.end], span.start


def _recorded(filler: Filler, shared: bool) -> RecordedFiller:
    elsewhere = filler.found_at and filler.found_at != Span(filler.start, filler.end)
    return RecordedFiller(
        role=filler.role,
        start=filler.start,
        end=filler.end,
        text=filler.text,
        confidence=filler.confidence,
        pattern=filler.pattern,
        found_at=Words(**asdict(filler.found_at)) if filler.found_at and elsewhere else None,
        shared=shared,
    )
