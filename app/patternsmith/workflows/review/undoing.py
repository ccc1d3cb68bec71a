"""Undo and redo. An undo is a log entry, and a redo is the undo of that entry."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from patternsmith.project import log
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.projects.descriptions import is_automatic
from patternsmith.workflows.projects.lifecycle import record_latest
from patternsmith.workflows.projects.narration import Narrator
from patternsmith.workflows.review.answering import StaleError
from patternsmith.workflows.workspace import Workspace


@dataclass(frozen=True)
class Offer:
    """What an Undo or Redo button would do."""

    number: int
    words: str


def undoing(workspace: Workspace, project: ProjectRow) -> dict[str, Offer]:
    """The offers to "undo" and to "redo", where there is something to take back."""
    entries, narrator = workspace.log(project), Narrator(workspace, project)

    def offer(entry: log.Entry, numbers: list[int]) -> Offer:
        return Offer(entry.number, f"{entries[numbers[0] - 1].by} {narrator.action(numbers)}")

    offers = {}
    if last := last_action(workspace, project):
        offers["undo"] = offer(last, narrator.entries_with(last.number))
    if (last := last_undo(workspace, project)) and isinstance(last.action, log.Undone):
        offers["redo"] = offer(last, last.action.numbers)
    return offers


def last_action(workspace: Workspace, project: ProjectRow) -> log.Entry | None:
    """The last entry of what undo would take back."""
    entries = _newest_first(workspace.log(project))
    return next((entry for entry in entries if not isinstance(entry.action, log.Undone)), None)


def last_undo(workspace: Workspace, project: ProjectRow) -> log.Entry | None:
    """What redo would take back. Any other action since then ends the chance."""
    latest = next(_newest_first(workspace.log(project)), None)
    return latest if latest and isinstance(latest.action, log.Undone) else None


def undo(workspace: Workspace, project_id: int, number: int, by: str) -> None:
    """Take back the last action, provided that it is still the one with entry `number`."""
    _take_back(workspace, project_id, number, by, last_action, "undone")


def redo(workspace: Workspace, project_id: int, number: int, by: str) -> None:
    """Take back the last undo, provided that it is still the entry `number`."""
    _take_back(workspace, project_id, number, by, last_undo, "redone")


def _take_back(
    workspace: Workspace,
    project_id: int,
    number: int,
    by: str,
    find_last: Callable[[Workspace, ProjectRow], log.Entry | None],
    done: str,
) -> None:
    def taking_back(project: ProjectRow) -> list[Action]:
        last, narrator = find_last(workspace, project), Narrator(workspace, project)
        if last and last.number == number:
            return [log.Undone(numbers=narrator.entries_with(number))]
        newest = next(e for e in reversed(workspace.log(project)) if not _is_by_the_way(e))
        news = f"{newest.by} {narrator.entry(newest.number)}"
        raise StaleError(f"Nothing was {done}, since this page was out of date: {news}.")

    record_latest(workspace, project_id, taking_back, by)


def _is_by_the_way(entry: log.Entry) -> bool:
    return entry.number > 1 and is_automatic(entry.action)


def _newest_first(entries: list[log.Entry]) -> Iterator[log.Entry]:
    """The analysts' changes and undos that are in force."""
    undone = log.undone_numbers(entries)
    for entry in reversed(entries):
        action = entry.action
        is_redo = isinstance(action, log.Undone) and any(
            isinstance(entries[number - 1].action, log.Undone) for number in action.numbers
        )
        if not (is_redo or is_automatic(action) or entry.number in undone):
            yield entry
