"""A project's log as its pages tell it: under today's names, and with the documents' words."""

from functools import cached_property, lru_cache
from typing import TypeVar

from patternsmith.patterns.documents import Document
from patternsmith.project import edits, log
from patternsmith.project.cards import Card, PatternCard
from patternsmith.project.renaming import through
from patternsmith.store import projects
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus, find_document
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.descriptions import Texts, describe
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.workspace import Workspace

Value = TypeVar("Value")

_DOCUMENTS_KEPT = 16


class Narrator:
    def __init__(self, workspace: Workspace, project: ProjectRow) -> None:
        self._workspace = workspace
        self._project = project
        self._entries = workspace.log(project)
        self._texts = Texts(lru_cache(_DOCUMENTS_KEPT)(self._document))

    @cached_property
    def _renames(self) -> list[tuple[int, edits.Renamed]]:
        in_force = log.standing(self._entries)
        return [(e.number, e.action) for e in in_force if isinstance(e.action, edits.Renamed)]

    def renames_after(self, number: int) -> list[edits.Renamed]:
        return [rename for place, rename in self._renames if place > number]

    def as_today(self, number: int, value: Value) -> Value:
        """Something from the time of this entry, with the names that later entries gave."""
        return through(self.renames_after(number), value)

    def card_of(self, number: int) -> Card | None:
        """The card that the entry answered."""
        with self._workspace.read() as db:
            return self.as_today(number, projects.card_answered_by(db, self._project.id, number))

    def entries_with(self, number: int) -> list[int]:
        """All the entries that the same action appended."""
        with self._workspace.read() as db:
            return projects.appended_with(db, self._project.id, number)

    def entry(self, number: int) -> str:
        """What one entry did."""
        match self._entries[number - 1].action:
            case log.Undone(numbers=[first, *_] as numbers):
                if isinstance(undo := self._entries[first - 1].action, log.Undone):
                    return f"redid {_numbered(undo.numbers)} ({self.action(undo.numbers)})"
                return f"undid {_numbered(numbers)} ({self.action(numbers)})"
            case log.Revised(number=target, change=edits.Withdrawn()):
                earlier = change_before(self._entries, target, number)
                return f"took back entry {target} ({self._change(target, earlier)})"
            case log.Revised(number=target, change=change):
                return f"changed entry {target}, and {self._change(target, change)}"
            case action:
                return self._change(number, action)

    def standing(self, entry: log.Entry) -> str:
        """What an entry of `log.standing` does, with any revision worked in."""
        return self._change(entry.number, entry.action)

    def action(self, numbers: list[int]) -> str:
        """What one action did with all its entries."""
        actions = [self._entries[number - 1].action for number in numbers]
        if actions[1:] and all(isinstance(action, log.PatternDecided) for action in actions):
            return f"decided {len(numbers)} patterns: {'; '.join(map(self.entry, numbers))}"
        # An edit's main entry is its last, after the classes and roles that it needed.
        return "; ".join(map(self.entry, reversed(numbers)))

    def _change(self, number: int, change: projects.Action) -> str:
        classes = state_of(self._workspace, self._project).classes
        # Only the card knows the members of a class that was proposed and skipped.
        card = self.card_of(number) if isinstance(change, log.CardSkipped) else None
        if isinstance(card, PatternCard) and card.new_class:
            classes = classes | {card.new_class.name: card.new_class.members}
        return describe(self.as_today(number, change), classes, self._texts)

    def _document(self, doc: str) -> Document | None:
        corpus = find_corpus(self._workspace, self._project.corpus_id)
        try:
            return find_document(self._workspace, corpus, doc)
        except NotFoundError:
            return None


def change_before(entries: list[log.Entry], target: int, revision: int) -> projects.Action:
    """What stood in the place of entry `target` until the entry `revision` changed it."""
    in_force = log.standing(entries[: revision - 1])
    return next((e.action for e in in_force if e.number == target), entries[target - 1].action)


def _numbered(numbers: list[int]) -> str:
    return f"{'entries' if numbers[1:] else 'entry'} {', '.join(map(str, numbers))}"
