"""Read a project's log, and change an old entry while the later ones stay.

A changed decision stands in its old place, before any later rename. So it is shown with today's
names and stored with those of its own time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from patternsmith.errors import UserError
from patternsmith.patterns.pattern import slot_order
from patternsmith.project import edits, log
from patternsmith.project.answers import Answer, change_for
from patternsmith.project.cards import Card, ExtractionCard, PatternCard, WordCard
from patternsmith.project.renaming import through
from patternsmith.store import projects
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.descriptions import describe, mapping_in_words
from patternsmith.workflows.projects.editing import check_exists, names_of
from patternsmith.workflows.projects.lifecycle import record_latest, state_of
from patternsmith.workflows.review.snapshot import Snapshot, snapshot_of
from patternsmith.workflows.workspace import Workspace

_FIXED = (log.ProjectStarted, log.Automatic, edits.Withdrawn)
_DECISIONS = (log.PatternDecided, log.WordsDecided, log.ExtractionsJudged, log.CardSkipped)


@dataclass(frozen=True)
class Line:
    entry: log.Entry
    words: str
    detail: str
    note: str
    status: Literal["stands", "undone", "changed"]
    target: int
    """The entry that changing this line would revise."""
    can_change: bool
    can_take_back: bool


def history_of(workspace: Workspace, project: ProjectRow, query: str = "") -> list[Line]:
    """Newest first. A query keeps the lines that hold all its words."""
    wanted = query.casefold().split()
    lines = snapshot_of(workspace, project).once("history", lambda: _lines(workspace, project))
    return [line for line in lines if all(word in _searchable(line) for word in wanted)]


def past_decision(workspace: Workspace, project: ProjectRow, number: int) -> tuple[Card, Answer]:
    """The card of a decision, and the answer that stands."""
    entries = workspace.log(project)
    renames = _renames_after(log.standing(entries), number)
    change = through(renames, _in_force(entries, number))
    with workspace.read() as db:
        card = through(renames, projects.card_answered_by(db, project.id, number))
    if card is None and isinstance(change, log.PatternDecided):
        card = _card_from(snapshot_of(workspace, project), change)
    if card is None:
        raise UserError(f"Entry {number} is no answer to a card. Take it back instead.")
    return card, _answer_in(change, card)


def revise(workspace: Workspace, project_id: int, number: int, answer: Answer, by: str) -> None:
    def revising(project: ProjectRow) -> list[Action]:
        entries = workspace.log(project)
        card, _ = past_decision(workspace, project, number)
        state = state_of(workspace, project)
        if isinstance(card, WordCard):
            check_exists(state, "class", card.class_name)
        change = change_for(card, answer, state.definitions)
        renames = _renames_after(log.standing(entries), number)
        change = through([rename.inverse for rename in reversed(renames)], change)
        same = change == _in_force(entries, number)
        return [] if same else [log.Revised(number=number, change=change)]

    record_latest(workspace, project_id, revising, by)


def take_back(workspace: Workspace, project_id: int, number: int, by: str) -> None:
    def taking_back(project: ProjectRow) -> list[Action]:
        change = _in_force(workspace.log(project), number)
        if not isinstance(change, edits.Renamed):
            return [log.Revised(number=number, change=edits.Withdrawn())]
        # Later entries use the new name, so a rename is taken back by another.
        state = state_of(workspace, project)
        check_exists(state, change.part, change.new, change.predicate)
        if change.old in names_of(state, change.part, change.predicate):
            raise UserError(f'The name "{change.old}" has been taken since. Rename that first.')
        return [change.inverse]

    record_latest(workspace, project_id, taking_back, by)


def _card_from(snapshot: Snapshot, decision: log.PatternDecided) -> PatternCard:
    """For a decision that was taken without a card: automatically, or with several others."""
    from patternsmith.learning.pattern_cards import Proposal

    mapping = decision.mapping
    proposal = Proposal(
        decision.pattern,
        decision.scores,
        decision.new_class,
        suggestion=mapping,
        tier=decision.tier,
        slots=tuple(sorted({*decision.pattern.slots, *mapping.roles}, key=slot_order))
        if mapping
        else None,
    )
    return snapshot.learner.cards.card(proposal, snapshot.learner.hits_of(proposal))


def _in_force(entries: Sequence[log.Entry], number: int) -> log.Change:
    for entry in log.standing(entries):
        action = entry.action
        if entry.number == number and not isinstance(action, (*_FIXED, log.Undone, log.Revised)):
            return action
    raise NotFoundError(f"Entry {number} cannot be changed: it is not a decision or edit in force.")


def _renames_after(in_force: Sequence[log.Entry], number: int) -> list[edits.Renamed]:
    return [e.action for e in in_force if e.number > number and isinstance(e.action, edits.Renamed)]


def _lines(workspace: Workspace, project: ProjectRow) -> list[Line]:
    entries, classes = workspace.log(project), state_of(workspace, project).classes
    undone = log.undone_numbers(entries)
    renames = [e for e in log.standing(entries) if isinstance(e.action, edits.Renamed)]
    lines, revised = [], set()
    for entry in reversed(entries):
        target = entry.action.number if isinstance(entry.action, log.Revised) else entry.number
        action = through(_renames_after(renames, target), entry.action)
        change = action.change if isinstance(action, log.Revised) else action
        stands = entry.number not in undone and target not in revised
        if stands:
            revised.add(target)
        mapping = getattr(change, "mapping", None)
        on_card = isinstance(change, _DECISIONS) or getattr(change, "on_card", False)
        line = Line(
            entry,
            describe(action, classes),
            mapping_in_words(mapping) if mapping else "",
            getattr(change, "note", ""),
            "stands" if stands else "undone" if entry.number in undone else "changed",
            target,
            can_change=stands and on_card,
            can_take_back=stands and not isinstance(change, (*_FIXED, log.Undone)),
        )
        lines.append(line)
    return lines


def _searchable(line: Line) -> str:
    when = line.entry.at.strftime("%Y-%m-%d %d %B %Y")
    return f"{line.entry.by} {line.words} {line.detail} {line.note} {when}".casefold()


def _answer_in(change: log.Change, card: Card) -> Answer:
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
