"""The analyst's answer to a card, and the log entry that it becomes."""

from typing import Literal

from pydantic import Field

from patternsmith.errors import UserError
from patternsmith.patterns.base import Origin, Quotation, Tier
from patternsmith.patterns.pattern import Data, Mapping, Pattern
from patternsmith.patterns.scenario import Definitions
from patternsmith.project import log
from patternsmith.project.cards import (
    Card,
    DocumentCard,
    EventCard,
    ExtractionCard,
    NewClass,
    PatternCard,
    WordCard,
)
from patternsmith.project.corrections.records import EventEdits, Words
from patternsmith.project.corrections.ruling import confirming, deleting

EXAMPLES_KEPT = 3

Verdict = Literal["accept", "topic-only", "reject", "skip"]


class Answer(Data):
    """On a document card, accept means relevant. On a list, reject means none of them.

    On an event card, accept confirms the event with its `edits`, and reject deletes it.
    """

    verdict: Verdict
    mapping: Mapping | None = None
    ticked: list[int] | None = None
    """The places of the class members, words or extractions that are right. Unset means all."""
    pattern: Pattern | None = None
    """An edited or narrowed pattern, to be accepted in place of the card's."""
    tier: Tier | None = None
    edits: EventEdits = EventEdits()
    note: str = Field(default="", max_length=2000)

    def ticks(self, place: int) -> bool:
        return self.verdict != "reject" and (self.ticked is None or place in self.ticked)


def change_for(
    card: Card, answer: Answer, definitions: Definitions, origin: Origin = "reviewed"
) -> log.Change:
    if answer.verdict == "skip":
        return log.CardSkipped(topics=card.topics, note=answer.note)
    if isinstance(card, PatternCard):
        return _pattern_decision(card, answer, definitions, origin)
    if answer.verdict == "topic-only":
        raise UserError("Only a pattern can be topic-only. Accept, reject or skip this card.")
    match card:
        case WordCard(class_name=class_name, words=words):
            return log.WordsDecided(
                class_name=class_name,
                admitted=[w.word for place, w in enumerate(words) if answer.ticks(place)],
                refused=[w.word for place, w in enumerate(words) if not answer.ticks(place)],
                note=answer.note,
            )
        case ExtractionCard(extractions=extractions):
            return log.ExtractionsJudged(
                judgements=[
                    log.Judgement(claim=extraction.claim, right=answer.ticks(place))
                    for place, extraction in enumerate(extractions)
                ],
                note=answer.note,
            )
        case EventCard(event=event, passages=passages):
            rejected = answer.verdict == "reject"
            ruled = deleting(event) if rejected else confirming(event, answer.edits, definitions)
            shown = [Words(start=p.start, end=p.start + len(p.text)) for p in passages]
            return ruled.model_copy(update={"on_card": True, "shown": shown, "note": answer.note})
        case DocumentCard(doc=doc):
            labels = {doc: answer.verdict == "accept"}
            return log.LabelsGiven(labels=labels, on_card=True, note=answer.note)


def _pattern_decision(
    card: PatternCard, answer: Answer, definitions: Definitions, origin: Origin
) -> log.PatternDecided:
    assert answer.verdict != "skip"
    if answer.verdict == "reject":
        return log.PatternDecided(
            pattern=card.pattern,
            verdict="reject",
            new_class=card.new_class,
            topics=card.topics,
            scores=card.scores,
            note=answer.note,
        )
    pattern = answer.pattern or card.pattern
    new_class = _ticked_class(card, pattern, answer)
    if new_class:
        classes = definitions.classes | {new_class.name: new_class.members}
        definitions = definitions.model_copy(update={"classes": classes})
    mapped = answer.verdict == "accept" and answer.mapping and answer.mapping.roles
    mapping = answer.mapping if mapped else None
    for mistake in definitions.mistakes_in(pattern, mapping):
        raise UserError(f"The decision was not saved: {mistake.message}")
    return log.PatternDecided(
        pattern=pattern,
        verdict=answer.verdict,
        origin=origin,
        mapping=mapping,
        tier=answer.tier or card.tier,
        new_class=new_class,
        topics=card.topics,
        suggestion=card.suggestion,
        scores=card.scores,
        examples=[Quotation(doc=e.doc, text=e.text) for e in card.examples[:EXAMPLES_KEPT]],
        note=answer.note,
    )


def _ticked_class(card: PatternCard, pattern: Pattern, answer: Answer) -> NewClass | None:
    if not card.new_class or card.new_class.name not in pattern.classes:
        return None
    members = [word for place, word in enumerate(card.new_class.members) if answer.ticks(place)]
    if not members:
        raise UserError(
            "With no member ticked the pattern would match nothing. Tick one, or reject."
        )
    return NewClass(name=card.new_class.name, members=members)
