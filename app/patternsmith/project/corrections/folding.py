"""What each correction does to a project's state."""

from collections.abc import Container, Iterable

from patternsmith.project.corrections import entries
from patternsmith.project.corrections.records import EventRecord, RoleWords
from patternsmith.project.state import ProjectState
from patternsmith.project.topics import Claim, EventTopic


def fold_ruling(state: ProjectState, ruled: entries.EventsRuled, by: str) -> None:
    if ruled.on_card:
        state.history.append(("event", ruled.act != "delete"))
    for replaced in ruled.replaces:
        state.events.pop(replaced, None)
    for event in ruled.events:
        state.events[event.id] = event.model_copy(update={"by": by})
        state.answered.add(EventTopic(event=event.id))
        if ruled.shown:
            state.passages_checked[event.id] = ruled.shown
    for event in ruled.events:
        _teach(state, event)


def judge(state: ProjectState, claim: Claim, right: bool) -> None:
    """Claims with different offsets can name one thing, so the latest word is kept last."""
    state.judgements.pop(claim, None)
    state.judgements[claim] = right


def fold_bookkeeping(state: ProjectState, entry: entries.Bookkeeping) -> None:
    match entry:
        case entries.IncidentsRuled():
            state.incidents.append(entry)
        case entries.NamesJoined(name=name, others=others):
            _join_names(state, name, others)
        case entries.NameFreed(name=name):
            state.names = {n: to for n, to in state.names.items() if name_key(n) != name_key(name)}
        case entries.SampleDrawn():
            state.sample, state.missed = entry, {}
        case entries.DocumentChecked(doc=doc, missed=missed):
            state.missed[doc] = missed
        case entries.CutoffSet(cutoff=cutoff):
            state.cutoff = cutoff


def name_key(name: str) -> str:
    """Names that differ only in case, spacing or a last full stop are the same."""
    return " ".join(name.casefold().split()).rstrip(".")


def drop_lost_roles(state: ProjectState) -> None:
    """Rulings and sampled rows lose the roles and predicates that the scenario no longer has."""
    state.events = {event.id: event for event in _within_scenario(state.events.values(), state)}
    if state.sample:
        rows = _within_scenario(state.sample.rows, state)
        state.sample = state.sample.model_copy(update={"rows": rows})


def _teach(state: ProjectState, event: EventRecord) -> None:
    def claim(of: EventRecord, words: RoleWords) -> Claim:
        role, start, end = words.place
        return Claim(doc=of.doc, predicate=of.predicate, role=role, start=start, end=end)

    kept, lost = (
        (event.fillers, event.removed) if event.stands else ([], event.removed + event.fillers)
    )
    # A claim is about the whole document, so what another event rightly holds is not wrong.
    others = (e for e in state.events.values() if e.doc == event.doc and e.stands) if lost else ()
    held = {claim(other, filler) for other in others for filler in other.fillers}
    for filler in lost:
        if (lost_claim := claim(event, filler)) in held:
            continue
        if filler.shared:
            state.judgements.pop(lost_claim, None)
        else:
            judge(state, lost_claim, False)
    for filler in kept:
        judge(state, claim(event, filler), True)


def _join_names(state: ProjectState, name: str, others: list[str]) -> None:
    """Whatever was already one with any of these names comes along."""
    keys = {name_key(given) for given in (name, *others)}
    heads = [head for other, head in state.names.items() if name_key(other) in keys]
    keys |= set(map(name_key, heads))
    followers = [other for other, head in state.names.items() if name_key(head) in keys]
    group = {name_key(other): other for other in (*others, *heads, *followers)}
    group.pop(name_key(name), None)
    apart = {other: head for other, head in state.names.items() if other not in followers}
    state.names = apart | dict.fromkeys(group.values(), name)


def _within_scenario(events: Iterable[EventRecord], state: ProjectState) -> list[EventRecord]:
    def trimmed(event: EventRecord, roles: Container[str]) -> EventRecord:
        lists = {"fillers": event.fillers, "removed": event.removed}
        kept = {name: [f for f in held if f.role in roles] for name, held in lists.items()}
        return event if kept == lists else event.model_copy(update=kept)

    known = state.predicates
    return [trimmed(event, known[event.predicate]) for event in events if event.predicate in known]
