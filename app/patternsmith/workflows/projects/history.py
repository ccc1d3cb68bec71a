"""Read a project's log, and change an old entry while the later ones stay.

A changed decision stands in its old place, before any later rename. So it is shown with today's
names and stored with those of its own time.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from patternsmith.errors import UserError
from patternsmith.patterns.wording import mapping_in_words
from patternsmith.project import edits, log
from patternsmith.project.answers import Answer
from patternsmith.project.cards import Card
from patternsmith.project.renaming import through
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.conflicts import NO_FORM, ConflictError, Seen
from patternsmith.workflows.projects.descriptions import is_automatic
from patternsmith.workflows.projects.editing import check_exists, names_of
from patternsmith.workflows.projects.lifecycle import record_latest, state_of
from patternsmith.workflows.projects.narration import Narrator, change_before
from patternsmith.workflows.projects.past_answers import answer_in, card_from
from patternsmith.workflows.review.answering import change_of
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.review.undoing import last_undo
from patternsmith.workflows.workspace import Workspace


@dataclass
class Line:
    """Its words can need documents, so they are worked out only when they are shown or searched."""

    entry: log.Entry
    status: Literal["stands", "undone", "changed"]
    narrator: Narrator = field(repr=False)

    @property
    def target(self) -> int:
        """The entry that changing this line would revise."""
        return _target_of(self.entry)

    @property
    def _change(self) -> Action:
        action = self.entry.action
        return action.change if isinstance(action, log.Revised) else action

    @cached_property
    def words(self) -> str:
        return self.narrator.entry(self.entry.number)

    @cached_property
    def detail(self) -> str:
        mapping = self.narrator.as_today(self.target, getattr(self._change, "mapping", None))
        return mapping_in_words(mapping).replace("_", " ") if mapping else ""

    @property
    def note(self) -> str:
        return getattr(self._change, "note", "")

    @property
    def can_change(self) -> bool:
        return self.status == "stands" and log.answers_card(self._change)

    @property
    def can_take_back(self) -> bool:
        action = self.entry.action
        return self.status == "stands" and not (is_automatic(action) or action.kind == "undo")


def history_of(workspace: Workspace, project: ProjectRow, query: str = "") -> list[Line]:
    """Newest first. A query keeps the lines that hold all its words."""
    wanted = query.casefold().split()
    lines = snapshot_of(workspace, project).once("history", lambda: _lines(workspace, project))
    return [line for line in lines if all(word in _searchable(line) for word in wanted)]


def past_decision(workspace: Workspace, project: ProjectRow, number: int) -> tuple[Card, Answer]:
    """The card of a decision, and the answer that stands."""
    narrator = Narrator(workspace, project)
    change = narrator.as_today(number, _in_force(workspace.log(project), number))
    card = narrator.card_of(number)
    if card is None and isinstance(change, log.PatternDecided):
        card = card_from(snapshot_of(workspace, project), change)
    if card is None:
        raise UserError(f"Entry {number} is no answer to a card. Take it back instead.")
    return card, answer_in(change, card)


def undone_answer(workspace: Workspace, project: ProjectRow, card: Card) -> Answer | None:
    """What was answered to this card, if the last undo has brought it back."""
    undo = last_undo(workspace, project)
    if not (undo and isinstance(undo.action, log.Undone)):
        return None
    number, narrator = undo.action.numbers[0], Narrator(workspace, project)
    if narrator.card_of(number) != card:
        return None
    change = change_before(workspace.log(project), number, undo.number)
    answer = answer_in(narrator.as_today(number, change), card)
    # A rejection unticked nothing by hand.
    return answer.model_copy(update={"ticked": None}) if answer.verdict == "reject" else answer


def superseding_entry(workspace: Workspace, project: ProjectRow, number: int) -> int | None:
    """A later entry on the same pattern, which still comes after this decision if it is changed."""
    entries, narrator = workspace.log(project), Narrator(workspace, project)
    decision = narrator.as_today(number, _in_force(entries, number))
    if not isinstance(decision, log.PatternDecided | log.CardSkipped):
        return None
    topics = [*decision.topics, *filter(None, [getattr(decision, "pattern", None)])]
    for entry in reversed([e for e in log.standing(entries) if e.number > number]):
        match narrator.as_today(entry.number, entry.action):
            case log.PatternDecided(pattern=pattern) if pattern in topics:
                return entry.number
            case edits.PatternWritten(pattern=new, replaces=old) if (old or new) in topics:
                return entry.number
    return None


def revise(
    workspace: Workspace,
    project_id: int,
    number: int,
    answer: Answer,
    by: str,
    seen: Seen = NO_FORM,
) -> None:
    def revising(project: ProjectRow) -> list[Action]:
        entries, narrator = workspace.log(project), Narrator(workspace, project)
        card, earlier = past_decision(workspace, project, number)
        today = narrator.as_today(seen.opened or project.revision, answer)
        change = change_of(workspace, project, card, today, earlier)
        change = through([r.inverse for r in reversed(narrator.renames_after(number))], change)
        if change == _in_force(entries, number):
            return []
        if news := _changed_since(entries, number, seen, narrator):
            raise ConflictError(news, project.revision)
        return [log.Revised(number=number, change=change)]

    record_latest(workspace, project_id, revising, by)


def take_back(
    workspace: Workspace, project_id: int, number: int, by: str, seen: Seen = NO_FORM
) -> None:
    """Withdraw an entry. If it had changed another entry, that one stands as it did before."""

    def taking_back(project: ProjectRow) -> list[Action]:
        entries = workspace.log(project)
        line = next((li for li in _lines(workspace, project) if li.entry.number == number), None)
        if line and (news := _changed_since(entries, line.target, seen, line.narrator)):
            raise UserError(f"Nothing was taken back: {news}. Reload the page to see that.")
        if line and line.target != number and line.can_take_back:
            earlier = change_before(entries, line.target, number)
            return [log.Revised.model_validate({"number": line.target, "change": earlier})]
        change = _in_force(entries, number)
        if not isinstance(change, edits.Renamed):
            return [log.Revised(number=number, change=edits.Withdrawn())]
        # Later entries use the new name, so a rename is taken back by another.
        state = state_of(workspace, project)
        check_exists(state, change.part, change.new, change.predicate)
        if change.old in names_of(state, change.part, change.predicate):
            raise UserError(f'The name "{change.old}" has been taken since. Rename that first.')
        return [change.inverse]

    record_latest(workspace, project_id, taking_back, by)


def _changed_since(entries: list[log.Entry], number: int, seen: Seen, narrator: Narrator) -> str:
    """What became of an entry after the form's sender last saw it, or "" if nothing did."""
    now = change_before(entries, number, len(entries) + 1)
    if not seen.opened or now == change_before(entries, number, (seen.warned or seen.opened) + 1):
        return ""
    latest = next(e for e in reversed(entries) if number in _targets(entries, e))
    return f"{latest.by} {narrator.entry(latest.number)}"


def _target_of(entry: log.Entry) -> int:
    return entry.action.number if isinstance(entry.action, log.Revised) else entry.number


def _targets(entries: list[log.Entry], entry: log.Entry) -> set[int]:
    """The first entries of whatever this one is, changes or undoes."""
    if not isinstance(entry.action, log.Undone):
        return {_target_of(entry)}
    return {t for number in entry.action.numbers for t in _targets(entries, entries[number - 1])}


def _in_force(entries: Sequence[log.Entry], number: int) -> Action:
    for entry in log.standing(entries):
        action = entry.action
        if entry.number == number and not (is_automatic(action) or action.kind == "withdrawn"):
            return action
    raise NotFoundError(f"Entry {number} cannot be changed: it is not a decision or edit in force.")


def _lines(workspace: Workspace, project: ProjectRow) -> list[Line]:
    entries, narrator = workspace.log(project), Narrator(workspace, project)
    undone = log.undone_numbers(entries)
    lines, revised = [], set()
    for entry in reversed(entries):
        target = _target_of(entry)
        if entry.number in undone:
            lines.append(Line(entry, "undone", narrator))
        else:
            lines.append(Line(entry, "changed" if target in revised else "stands", narrator))
            revised.add(target)
    return lines


def _searchable(line: Line) -> str:
    when = line.entry.at.strftime("%Y-%m-%d %d %B %Y")
    return f"{line.entry.by} {line.words} {line.detail} {line.note} {when}".casefold()
