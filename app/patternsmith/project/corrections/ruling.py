"""From what the analyst does with an event to the log entry that says so."""

from collections.abc import Iterable, Sequence

from patternsmith.errors import UserError
from patternsmith.patterns.scenario import Definitions, unknown
from patternsmith.project.corrections.entries import Act, EventsRuled
from patternsmith.project.corrections.records import (
    EventEdits,
    EventRecord,
    RecordedFiller,
    RecordedPlace,
    RecordedTime,
    RoleChange,
    RoleWords,
    Stretch,
    Trigger,
    Words,
    event_id,
    gap,
)


def confirming(event: EventRecord, edits: EventEdits, definitions: Definitions) -> EventsRuled:
    """The event with the edits made, and the rest of it confirmed."""
    edited = _edited(event, edits, definitions)
    changed = edited != event.model_copy(update={"removed": []})
    act: Act = "correct" if changed else "confirm"
    if event.ruling == "added" or (event.ruling == "corrected" and not changed):
        return EventsRuled(act=act, events=[edited])
    ruling = "corrected" if changed else "confirmed"
    return EventsRuled(act=act, events=[edited.model_copy(update={"ruling": ruling})])


def deleting(event: EventRecord) -> EventsRuled:
    deleted = event.model_copy(update={"ruling": "deleted", "removed": []})
    return EventsRuled(act="delete", events=[deleted])


def adding(
    doc: str, predicate: str, trigger: Words | None, edits: EventEdits, definitions: Definitions
) -> EventsRuled:
    triggers = [Trigger(start=trigger.start, end=trigger.end)] if trigger else []
    name = event_id(doc, predicate, triggers, [filler.place for filler in edits.added])
    empty = EventRecord(
        id=name, doc=doc, predicate=predicate, triggers=triggers, fillers=[], ruling="added"
    )
    event = _edited(empty, edits, definitions)
    if not event.fillers:
        raise UserError("An event needs a filler. Give some words of the document a role.")
    return EventsRuled(act="add", events=[event])


def splitting(event: EventRecord, moved: Sequence[Words], copied: Sequence[Words]) -> EventsRuled:
    """A second event takes the `moved` fillers and triggers. Both have the `copied` fillers.

    If no trigger is named, each goes with the fillers that are nearest to it.
    """

    def among(chosen: Sequence[Words]) -> list[RecordedFiller]:
        spans = {(words.start, words.end) for words in chosen}
        return [filler for filler in event.fillers if (filler.start, filler.end) in spans]

    leaving = among(moved)
    both = [filler for filler in among(copied) if filler not in leaving]
    staying = [filler for filler in event.fillers if filler not in leaving + both]
    named = [t for t in event.triggers if Words(start=t.start, end=t.end) in moved]
    if named:
        taken, kept = named, [trigger for trigger in event.triggers if trigger not in named]
    else:
        taken, needed = _nearest(event, leaving), _nearest(event, staying or both)
        kept = [trigger for trigger in event.triggers if trigger in needed or trigger not in taken]
    if not ((kept if named else leaving) and leaving + both and staying + both):
        raise UserError(
            "To split an event, move a filler or a mention to the new one and leave one behind. "
            "Each of the two needs a filler."
        )
    second = {
        "id": event_id(event.id, [filler.place for filler in leaving], named),
        "origins": [*event.origins, event.id],
        "removed": [],
    }
    first, other = _part(event, staying + both, kept), _part(event, leaving + both, taken)
    return EventsRuled(act="split", events=[first, other.model_copy(update=second)])


def joining(event: EventRecord, other: EventRecord) -> EventsRuled:
    if event.id == other.id or (event.doc, event.predicate) != (other.doc, other.predicate):
        raise UserError(
            "Only two events of one kind in one document can be joined. "
            "For reports in different documents, join their incidents."
        )
    held = {(filler.role, filler.text.casefold()) for filler in event.fillers}
    known = held | {(filler.role, filler.text.casefold()) for filler in event.removed}
    gained = [f for f in other.fillers if (f.role, f.text.casefold()) not in known]
    places = {filler.place for filler in other.fillers + event.fillers}
    joined = {
        "fillers": _in_order([*event.fillers, *gained]),
        "triggers": sorted({*event.triggers, *other.triggers}, key=lambda t: (t.start, t.pattern)),
        "when": event.when or other.when,
        "where": event.where or other.where,
        "planned": event.planned and other.planned,
        "alleged": event.alleged and other.alleged,
        "beside": [words for words in event.beside + other.beside if words.place not in places],
        "origins": [*event.origins, *other.origins, other.id],
        "ruling": "corrected",
    }
    return EventsRuled(act="join", events=[event.model_copy(update=joined)], replaces=[other.id])


def edits_between(shown: EventRecord, left: EventRecord) -> EventEdits:
    """What the analyst did to an event to leave it so."""
    old, new = ({f.place: f for f in event.fillers} for event in (shown, left))
    gained = {(f.start, f.end): f for place, f in new.items() if place not in old}
    removed, reassigned = [], []
    for filler in (f for place, f in old.items() if place not in new):
        words = filler.model_dump(include=set(RoleWords.model_fields))
        if moved := gained.pop((filler.start, filler.end), None):
            reassigned.append(RoleChange(**words, new_role=moved.role))
        else:
            removed.append(RoleWords(**words))
    return EventEdits(
        removed=removed,
        reassigned=reassigned,
        added=[
            RoleWords(role=f.role, text=f.text, start=f.start, end=f.end) for f in gained.values()
        ],
        when=None if left.when == shown.when else left.when.text if left.when else "",
        where=None if left.where == shown.where else left.where.text if left.where else "",
        planned=None if left.planned == shown.planned else left.planned,
        alleged=None if left.alleged == shown.alleged else left.alleged,
    )


def _edited(event: EventRecord, edits: EventEdits, definitions: Definitions) -> EventRecord:
    _check(event, edits, definitions)
    old = {filler.place: filler for filler in event.fillers}
    gone = {words.place for words in (*edits.removed, *edits.reassigned)}
    fillers = {place: filler for place, filler in old.items() if place not in gone}
    for change in edits.reassigned:
        given = {"role": change.new_role, "pattern": "", "shared": False}
        moved = old[change.place].model_copy(update=given)
        fillers.setdefault(moved.place, old.get(moved.place, moved))
    for words in edits.added:
        new = RecordedFiller(role=words.role, start=words.start, end=words.end)
        fillers.setdefault(words.place, old.get(words.place, new))
    changes: dict[str, object] = {
        "fillers": _in_order(fillers.values()),
        "removed": [filler for place, filler in old.items() if place not in fillers],
    }
    if edits.when is not None:
        changes["when"] = RecordedTime(text=edits.when) if edits.when.strip() else None
    if edits.where is not None:
        typed = edits.where.strip()
        changes["where"] = RecordedPlace(text=typed, name=typed) if typed else None
    flags = edits.model_dump(include={"planned", "alleged"}, exclude_none=True)
    return event.model_copy(update=changes | flags)


def _check(event: EventRecord, edits: EventEdits, definitions: Definitions) -> None:
    if (roles := definitions.predicates.get(event.predicate)) is None:
        known = definitions.predicates
        raise UserError(f"Nothing was saved: {unknown('event', event.predicate, known)}")
    for role in [*(w.role for w in edits.added), *(c.new_role for c in edits.reassigned)]:
        if role not in roles:
            raise UserError(f"Nothing was saved: {unknown('role', role, roles)}")
    held = {filler.place for filler in event.fillers}
    for words in (*edits.removed, *edits.reassigned):
        if words.place not in held:
            raise UserError(
                f"Nothing was saved: the event has no {words.role} at characters "
                f"{words.start} to {words.end}."
            )


def _in_order(fillers: Iterable[RecordedFiller]) -> list[RecordedFiller]:
    return sorted(fillers, key=lambda filler: filler.start)


def _nearest(event: EventRecord, spans: Iterable[Stretch]) -> list[Trigger]:
    """The triggers that these fillers, or this date or place, most likely belong to."""
    places = [getattr(span, "found_at", None) or span for span in spans]
    nearest = {min(event.triggers, key=lambda t: gap(t, p), default=None) for p in places}
    return [trigger for trigger in event.triggers if trigger in nearest]


def _part(
    event: EventRecord, fillers: list[RecordedFiller], triggers: list[Trigger]
) -> EventRecord:
    changes = {"fillers": _in_order(fillers), "triggers": triggers, "ruling": "corrected"}
    # A date or a place that the text gives goes with its own mention only.
    elsewhere = {
        name: None
        for name, given in (("when", event.when), ("where", event.where))
        if given and given.end and not set(_nearest(event, [given])) <= set(triggers)
    }
    return event.model_copy(update={**changes, **elsewhere})
