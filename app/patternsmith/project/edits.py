"""The log entries that change a scenario or a pattern base between cards."""

from typing import Annotated, Literal

from pydantic import Field

from patternsmith.patterns.base import Origin, Tier
from patternsmith.patterns.frames import PartOfSpeech
from patternsmith.patterns.pattern import Constraint, Data, Mapping, Pattern
from patternsmith.patterns.scenario import ClassName, Name

Part = Literal["class", "predicate", "role"]
PatternMark = Literal["confirm", "disable", "enable", "remove"]


class ClassEdited(Data):
    """Makes the class if it is new."""

    kind: Literal["class"] = "class"
    name: ClassName
    added: list[Constraint] = []
    removed: list[Constraint] = []
    pos: PartOfSpeech | None = None
    """Whether its words were typed as verbs or as nouns."""


class RolesSet(Data):
    """Gives these roles their usual classes. Makes what is new, and leaves other roles alone."""

    kind: Literal["roles"] = "roles"
    predicate: Name
    roles: dict[Name, list[Constraint]] = {}
    required: dict[Name, bool] = {}
    questions: dict[Name, Annotated[str, Field(max_length=200)]] = {}
    """An empty question goes back to the one that is drafted from the seeds."""


class Renamed(Data):
    kind: Literal["rename"] = "rename"
    part: Part
    old: str
    new: Name
    predicate: str = ""
    """The predicate of a role."""

    @property
    def inverse(self) -> "Renamed":
        return self.model_copy(update={"old": self.new, "new": self.old})


class Removed(Data):
    """Takes a class, predicate or role out of the scenario, and out of whatever uses it."""

    kind: Literal["removal"] = "removal"
    part: Part
    name: str
    predicate: str = ""


class PatternWritten(Data):
    """A seed, a pattern written by hand, or another version of an approved one."""

    kind: Literal["written"] = "written"
    pattern: Pattern
    origin: Origin = "written"
    mapping: Mapping | None = None
    """Unset, the pattern is topic-only."""
    tier: Tier | None = None
    replaces: Pattern | None = None
    note: str = ""


class PatternsMarked(Data):
    """A disabled pattern is kept aside, a removed one is not, and a confirmed one is reviewed."""

    kind: Literal["marks"] = "marks"
    mark: PatternMark
    patterns: list[Pattern]


class LabelsCleared(Data):
    kind: Literal["unlabel"] = "unlabel"
    docs: list[str]


class SkipsEnded(Data):
    """Lets every skipped card come back at once."""

    kind: Literal["unskip"] = "unskip"


class Withdrawn(Data):
    """Nothing: what a revision puts in the place of an entry to take it back."""

    kind: Literal["withdrawn"] = "withdrawn"


Edit = (
    ClassEdited
    | RolesSet
    | Renamed
    | Removed
    | PatternWritten
    | PatternsMarked
    | LabelsCleared
    | SkipsEnded
)
