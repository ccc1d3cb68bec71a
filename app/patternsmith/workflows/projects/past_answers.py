"""A logged decision as the card and the answer that it came from."""

from patternsmith.patterns.pattern import slot_order
from patternsmith.project import log
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card, EventCard, ExtractionCard, PatternCard, WordCard
from patternsmith.project.corrections.entries import EventsRuled
from patternsmith.project.corrections.ruling import edits_between
from patternsmith.store.projects import Action
from patternsmith.workflows.review.snapshot import Snapshot


def card_from(snapshot: Snapshot, decision: log.PatternDecided) -> PatternCard:
    """For a decision that was taken without a card: automatically, or with several others."""
    from patternsmith.learning.pattern_cards import Proposal

    mapping = decision.mapping
    proposal = Proposal(
        decision.pattern,
        decision.scores,
        decision.new_class,
        suggestion=mapping,
        tier=decision.tier,
        slots=tuple(sorted({*decision.pattern.slots, *mapping.slots}, key=slot_order))
        if mapping
        else None,
    )
    return snapshot.learner.cards.card(proposal, snapshot.learner.hits_of(proposal))


def answer_in(change: Action, card: Card) -> Answer:
    ticks: list[bool] = []
    match change, card:
        case log.PatternDecided(verdict=verdict, new_class=kept), PatternCard(new_class=offered):
            members = offered.members if offered else []
            return Answer(
                verdict=verdict,
                mapping=change.mapping or (card.suggestion if verdict != "accept" else None),
                ticked=[place for place, m in enumerate(members) if not kept or m in kept.members],
                pattern=change.pattern,
                tier=change.tier,
                note=change.note,
            )
        case EventsRuled(act=act, events=[left], note=note), EventCard(event=shown):
            verdict = "reject" if act == "delete" else "accept"
            return Answer(verdict=verdict, edits=edits_between(shown, left), note=note)
        case log.WordsDecided(admitted=admitted), WordCard(words=words):
            ticks = [uses.word in admitted for uses in words]
        case log.ExtractionsJudged(judgements=judgements), ExtractionCard():
            ticks = [judgement.right for judgement in judgements]
        case log.LabelsGiven(labels=labels), _:
            ticks = list(labels.values())
    note = getattr(change, "note", "")
    if isinstance(change, log.CardSkipped):
        return Answer(verdict="skip", mapping=getattr(card, "suggestion", None), note=note)
    ticked = [place for place, tick in enumerate(ticks) if tick]
    return Answer(verdict="accept" if ticked else "reject", ticked=ticked, note=note)
