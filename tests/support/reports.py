"""Events that are written out, so that each case of grouping is exact."""

from datetime import date

from patternsmith.extraction.events import Citation, Event, Filler
from patternsmith.extraction.incidents.grouping import Grouper
from patternsmith.language.values.circumstances import where_typed
from patternsmith.patterns.scenario import Definitions
from patternsmith.patterns.values import When

PEOPLE, BODIES = ["C-Person"], ["C-Org"]
DEFINITIONS = Definitions(
    predicates={
        "arrest": {"suspect": PEOPLE, "by": BODIES, "offence": []},
        "deal": {"buyer": BODIES, "bought": BODIES},
        "hiring": {"boss": PEOPLE, "hired": PEOPLE},
    },
    required={"arrest": ["suspect"]},
)
DAY = "2017-03-07"
LONG = "Officers arrested a man outside the old railway station after a long chase through town."


def report(when=None, where=None, published="2017-03-08", sentence="So it was.", **roles):
    """A filler with a capital is a name. "A; B" is two fillers."""
    predicate, own = next(p for p in DEFINITIONS.predicates.items() if roles.keys() <= p[1].keys())
    fillers = [
        Filler(
            role, text, 0, 1, 0.5, "p", name_class=own[role][0] if text != text.lower() else None
        )
        for role, texts in roles.items()
        for text in texts.split("; ")
    ]
    event = Event("", predicate, "p", 0.5, sentence, 0, fillers)
    event.when, event.where = when and When(when, when, 0, 0), where and where_typed(where)
    event.source = Citation(published=published and date.fromisoformat(published))
    return event


def grouped(*events, stories=None):
    for number, event in enumerate(events):
        event.doc = event.doc or f"d{number}"
    return [group.places for group in Grouper(DEFINITIONS, events, stories).groups(events)]


def are_joined(one, other):
    assert grouped(one, other) == grouped(other, one)
    return len(grouped(one, other)) == 1
