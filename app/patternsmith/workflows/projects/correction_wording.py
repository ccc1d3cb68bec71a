"""A correction in plain words, to follow a person's name in the history."""

from collections.abc import Callable, Iterable

from patternsmith.project.corrections import entries
from patternsmith.project.corrections.records import EventRecord, RecordedFiller
from patternsmith.workflows.wording import counted

_DONE = {
    "confirm": "confirmed",
    "correct": "corrected",
    "delete": "deleted",
    "add": "added",
    "split": "split",
    "join": "joined",
}
_DOCUMENTS_NAMED = 3


def correction_in_words(
    entry: entries.EventsRuled | entries.Bookkeeping,
    title: Callable[[str], str],
    quoted: Callable[[str], str],
) -> str:
    """`title` names a document, and `quoted` puts words in quotation marks."""
    match entry:
        case entries.EventsRuled(act=act, events=events):
            what = "two events" if act == "join" else "an event"
            left = " and ".join(_event(event, quoted) for event in events)
            return f"{_DONE[act]} {what} in document {title(events[0].doc)}: {left}"
        case entries.IncidentsRuled(act=act, events=anchors):
            docs = list(dict.fromkeys(anchor.doc for anchor in anchors))
            named = [*map(title, docs[:_DOCUMENTS_NAMED]), *["…"] * (len(docs) > _DOCUMENTS_NAMED)]
            done = "joined the incidents" if act == "join" else "split off the incident"
            return f"{done} of {counted(len(docs), 'document')}: {', '.join(named)}"
        case entries.NamesJoined(name=name, others=others):
            return f"made {', '.join(map(quoted, others))} one with {quoted(name)}"
        case entries.NameFreed(name=name):
            return f"made {quoted(name)} a name of its own again"
        case entries.SampleDrawn(rows=rows, documents=documents):
            drawn = f"{counted(len(rows), 'row')} and {counted(len(documents), 'document')}"
            return f"drew {drawn} to check"
        case entries.DocumentChecked(doc=doc, missed=missed):
            return f"found {'a' if missed else 'no'} missed event in document {title(doc)}"
        case entries.CutoffSet(cutoff=cutoff, target=target):
            aim = f", for a precision of {target:.0%}" if target else ""
            return f"set the cut-off to {cutoff:.0%}{aim}" if cutoff else "took the cut-off away"


def _event(event: EventRecord, quoted: Callable[[str], str]) -> str:
    def listed(fillers: Iterable[RecordedFiller]) -> list[str]:
        return [f"{quoted(filler.text)} as {filler.role.replace('_', ' ')}" for filler in fillers]

    # Only a typed date or place stands nowhere in the text.
    typed = [given.text for given in (event.when, event.where) if given and not given.end]
    parts = [*listed(event.fillers), *typed, *(f"not {words}" for words in listed(event.removed))]
    return f"{event.predicate.replace('_', ' ')} ({', '.join(parts)})"
