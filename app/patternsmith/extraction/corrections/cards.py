"""An event in as much of its document as it takes to judge it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.corrections.recording import record_of
from patternsmith.extraction.corrections.things import Things, sentence_at
from patternsmith.extraction.events import Filler
from patternsmith.patterns.documents import Document
from patternsmith.project.cards import MAX_PASSAGE_WORDS, EventCard, Example, Mark
from patternsmith.project.corrections.records import EventRecord, RecordedFiller, Stretch

# Of a sentence that never ends, only this many words are shown on each side of what matters.
WORDS_AROUND = 45
SENTENCES_AROUND = 2


def event_card(
    document: Document, event: CheckedEvent, others: Sequence[CheckedEvent] = ()
) -> EventCard:
    """`others` are all the document's events, as `Corrections.apply` gives them."""
    return card_of(document, record_of(Things(document), event, others))


def card_of(document: Document, event: EventRecord, around: int = SENTENCES_AROUND) -> EventCard:
    """`around` is the most sentences of context on each side."""
    words = [found.span() for found in re.finditer(r"\S+", document.text)]
    shown: set[int] = set()
    for wanted in _by_importance(document, event, [start for start, _ in words], around):
        if len(shown.union(wanted)) <= MAX_PASSAGE_WORDS:
            shown.update(wanted)
    runs = groupby(enumerate(sorted(shown)), key=lambda pair: pair[1] - pair[0])
    passages = [[number for _, number in run] for _, run in runs]
    return EventCard(
        event=event,
        title=document.source.title,
        published=document.source.published,
        passages=[
            marked(document, event.triggers, event.fillers, words[p[0]][0], words[p[-1]][1])
            for p in passages
        ],
    )


def _by_importance(
    document: Document, event: EventRecord, starts: list[int], around: int
) -> Iterator[range]:
    """Ranges of words: the event's own sentences, those of its full names, then their context."""
    sentences = document.parse.sentences or [(0, len(document.text))]

    def words_of(sentence: int) -> range:
        start, end = sentences[sentence]
        return range(max(bisect_right(starts, start) - 1, 0), bisect_left(starts, end))

    found = [filler.found_at or filler for filler in event.fillers]
    marks: list[Stretch] = [*event.triggers[:1], *found, *event.triggers, *event.fillers]
    for mark in marks:
        whole, word = words_of(sentence_at(document, mark.start)), bisect_left(starts, mark.start)
        yield range(max(whole.start, word - WORDS_AROUND), min(whole.stop, word + WORDS_AROUND))
    own = dict.fromkeys(sentence_at(document, mark.start) for mark in marks)
    for distance in range(around + 1):
        near = (number + step for number in own for step in (-distance, distance))
        yield from (words_of(number) for number in near if 0 <= number < len(sentences))


def marked(
    document: Document,
    triggers: Iterable[Stretch],
    fillers: Iterable[Filler | RecordedFiller],
    start: int,
    end: int,
) -> Example:
    """A part of the text, in which a filler is marked where it was found: perhaps at a pronoun."""
    places: dict[tuple[int, int, str | None], str] = {(t.start, t.end, None): "" for t in triggers}
    for filler in fillers:
        words = filler.found_at or filler
        places[words.start, words.end, filler.role] = document.text[filler.start : filler.end]
    marks = [
        Mark(slot=role, start=first - start, end=after - start, filler=filler)
        for (first, after, role), filler in places.items()
        if start <= first and after <= end
    ]
    marks.sort(key=lambda mark: (mark.start, -mark.end))
    return Example(doc=document.id, start=start, text=document.text[start:end], marks=marks)
