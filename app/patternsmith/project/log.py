"""The entries of a project's append-only decision log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from patternsmith.patterns.base import Origin, PatternBase, Quotation, Tier
from patternsmith.patterns.pattern import Constraint, Data, Mapping, Pattern
from patternsmith.patterns.scenario import Scenario
from patternsmith.project.cards import NewClass
from patternsmith.project.corrections.entries import Bookkeeping, EventsRuled
from patternsmith.project.edits import Edit, Withdrawn
from patternsmith.project.rivals import RivalsRead
from patternsmith.project.settings import CARD_KINDS, Settings
from patternsmith.project.teaching import ReaderAnswered
from patternsmith.project.topics import Claim, Topic


class _SettingsGiven(Data):
    settings: Settings
    settings_version: int = 2

    @model_validator(mode="before")
    @classmethod
    def _with_event_cards(cls, stored: Any) -> Any:
        """Settings from before event cards list the other four kinds where they mean all."""
        is_old = isinstance(stored, dict) and "settings_version" not in stored
        if is_old and isinstance(settings := stored.get("settings"), dict):
            kinds = settings.get("card_kinds")
            if isinstance(kinds, list) and all(k in kinds for k in CARD_KINDS if k != "event"):
                return stored | {"settings": settings | {"card_kinds": CARD_KINDS}}
        return stored


class ProjectStarted(_SettingsGiven):
    kind: Literal["started"] = "started"
    scenario: Scenario


class SettingsChanged(_SettingsGiven):
    kind: Literal["settings"] = "settings"


class DocumentsTaken(Data):
    """From here on the project learns from the corpus's first `count` documents."""

    kind: Literal["documents"] = "documents"
    count: int
    parse_version: int = 1
    """The version of the parser's rules under which it reads them."""


class ParsesRenewed(Data):
    """From here on the project reads its documents as this version of the rules parsed them."""

    kind: Literal["reparsed"] = "reparsed"
    parse_version: int
    card_stays: bool = False
    """Whether a card was open. It may be on a screen, so it can still be answered."""


Automatic = DocumentsTaken | ParsesRenewed | RivalsRead | ReaderAnswered
"""The entries that no analyst makes, and that none can undo."""


class LabelsGiven(Data):
    kind: Literal["labels"] = "labels"
    labels: dict[str, bool]
    on_card: bool = False
    note: str = ""


class PatternDecided(Data):
    """A later decision on the same pattern takes the place of an earlier one."""

    kind: Literal["pattern"] = "pattern"
    pattern: Pattern
    verdict: Literal["accept", "topic-only", "reject"]
    origin: Origin = "reviewed"
    mapping: Mapping | None = None
    tier: Tier | None = None
    new_class: NewClass | None = None
    topics: list[Topic] = []
    """The card's topics, which differ from the pattern when it was edited or narrowed."""
    suggestion: Mapping | None = None
    scores: dict[str, float] = {}
    examples: list[Quotation] = []
    note: str = ""


class WordsDecided(Data):
    kind: Literal["words"] = "words"
    class_name: str
    admitted: list[Constraint]
    refused: list[Constraint]
    note: str = ""


class Judgement(Data):
    claim: Claim
    right: bool


class ExtractionsJudged(Data):
    kind: Literal["extractions"] = "extractions"
    judgements: list[Judgement]
    note: str = ""


class CardSkipped(Data):
    kind: Literal["skip"] = "skip"
    topics: list[Topic]
    note: str = ""


class BaseImported(Data):
    kind: Literal["base"] = "base"
    base: PatternBase


Change = Annotated[
    ProjectStarted
    | SettingsChanged
    | Automatic
    | LabelsGiven
    | PatternDecided
    | WordsDecided
    | ExtractionsJudged
    | EventsRuled
    | Bookkeeping
    | CardSkipped
    | BaseImported
    | Edit
    | Withdrawn,
    Field(discriminator="kind"),
]


class Undone(Data):
    """Takes back entries: changes, revisions of them or, as a redo, another undo."""

    kind: Literal["undo"] = "undo"
    numbers: list[int]


class Revised(Data):
    """Puts another change in the place of an earlier entry; the later ones stay."""

    kind: Literal["revision"] = "revision"
    number: int
    change: Change


class Entry(Data):
    number: int
    """Counts from 1 within a project. The highest is the project's revision."""
    by: str
    at: datetime
    action: Annotated[Change | Undone | Revised, Field(discriminator="kind")]


def answers_card(action: Data) -> bool:
    """Whether it counts as a decision."""
    on_cards = PatternDecided | WordsDecided | ExtractionsJudged | CardSkipped
    return isinstance(action, on_cards) or getattr(action, "on_card", False)


def undone_numbers(log: Iterable[Entry]) -> set[int]:
    undone: set[int] = set()
    for entry in reversed(list(log)):
        if isinstance(entry.action, Undone) and entry.number not in undone:
            undone.update(entry.action.numbers)
    return undone


def standing(log: Iterable[Entry]) -> list[Entry]:
    """The changes in force, in order, once undos and revisions have been worked in."""
    entries = list(log)
    undone = undone_numbers(entries)
    in_force: dict[int, Entry] = {}
    for entry in entries:
        if entry.number in undone or isinstance(entry.action, Undone):
            continue
        if not isinstance(entry.action, Revised):
            in_force[entry.number] = entry
        elif (number := entry.action.number) in in_force:
            in_force[number] = entry.model_copy(
                update={"number": number, "action": entry.action.change}
            )
    return list(in_force.values())
