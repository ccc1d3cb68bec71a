"""Cards: one question to the analyst, with its evidence."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from patternsmith.patterns.base import Tier
from patternsmith.patterns.pattern import Data, Kind, Mapping, Pattern
from patternsmith.project.corrections.records import EventRecord
from patternsmith.project.topics import (
    Claim,
    DocumentTopic,
    EventTopic,
    PatternTopic,
    Topic,
    WordTopic,
)

MAX_SLOTS = 5
MAX_EXAMPLES = 10
MAX_WORDS = 5
MAX_USES = 5
MAX_EXTRACTIONS = 5
MAX_PASSAGE_WORDS = 250


class Mark(Data):
    """A filler or trigger. The offsets count characters of the example's text."""

    slot: str | None
    """None for the trigger."""
    start: int
    end: int
    filler: str
    """What would be extracted: for a pronoun or short name, the full mention."""


class Example(Data):
    doc: str
    start: int
    """Where `text` starts in the document."""
    text: str
    marks: list[Mark]
    """In order of start. A mark can lie inside another."""


class DocumentName(Data):
    doc: str
    title: str


class CardSlot(Data):
    name: str
    usual: str
    """The constraint or, for an optional slot, the class that most of its fillers have, or *."""
    narrowings: list[str] = []
    """Classes that the slot could be restricted to, commonest first."""


class NewClass(Data):
    """The values that a wildcard was narrowed to. The card's pattern uses the class by name."""

    name: str
    members: list[str]


class PatternCard(Data):
    kind: Literal["pattern"] = "pattern"
    pattern: Pattern
    slots: list[CardSlot]
    examples: list[Example]
    matches: int
    documents: int
    new_documents: int
    """Documents that it matches and no approved pattern does."""
    scores: dict[str, float] = {}
    suggestion: Mapping | None = None
    suggested_kind: Kind = "event"
    """Whether it seems to state the event. A suggestion has this kind too."""
    unlikely: bool = False
    """Whether "not this event" is likelier than any mapping. It then has no suggestion."""
    tier: Tier | None = None
    """A secondary pattern matches in relevant sentences only, on its card as in `apply`."""
    new_class: NewClass | None = None
    led_by: list[str] = []
    """The approved patterns that led to it, in plain words."""
    adds: list[DocumentName] = []
    """The first few of the new documents."""
    candidate: PatternTopic | None = None
    """The wider pattern that this one was narrowed from."""

    @property
    def topics(self) -> list[Topic]:
        return [self.pattern, *filter(None, [self.candidate])]


class WordUses(Data):
    word: str
    examples: list[Example]


class WordCard(Data):
    kind: Literal["words"] = "words"
    class_name: str
    words: list[WordUses]
    mapping: Mapping | None = None
    """For a class of triggers, the mapping that an admitted word would get."""
    led_by: list[str] = []
    """The members and patterns that led to these words."""

    @property
    def topics(self) -> list[Topic]:
        return [WordTopic(word=uses.word, class_name=self.class_name) for uses in self.words]


class Reason(Data):
    evidence: str
    weight: float


class Extraction(Data):
    claim: Claim
    filler: str
    example: Example
    confidence: float
    source: str
    """The approved pattern or class behind it, in plain words."""
    reasons: list[Reason] = []


class ExtractionCard(Data):
    kind: Literal["extractions"] = "extractions"
    extractions: list[Extraction]

    @property
    def topics(self) -> list[Topic]:
        return [extraction.claim for extraction in self.extractions]


class DocumentCard(Data):
    kind: Literal["document"] = "document"
    doc: str
    title: str
    excerpt: str
    relevance: float

    @property
    def topics(self) -> list[Topic]:
        return [DocumentTopic(doc=self.doc)]


class EventCard(Data):
    kind: Literal["event"] = "event"
    event: EventRecord
    title: str = ""
    published: date | None = None
    passages: list[Example]
    """Parts of the event's document, in order. Their marks name roles."""

    @property
    def topics(self) -> list[Topic]:
        return [EventTopic(event=self.event.id)]


Card = Annotated[
    PatternCard | WordCard | ExtractionCard | DocumentCard | EventCard, Field(discriminator="kind")
]


def decisions_in(card: Card) -> int:
    """An event card takes about twice the attention of any other."""
    return 2 if isinstance(card, EventCard) else 1


class RunnerUp(Data):
    pattern: Pattern
    words: str
    documents: int
    new_documents: int


class RolePattern(Data):
    """A pattern's slot, as one of a role's best."""

    pattern: Pattern
    slot: str
    score: float
    """Semantic affinity where the method has it, else the relevant documents that it matches."""
    relevance: float
    """The share of its matches that lie in relevant documents."""
    tier: Tier
    matches: int
    approved: bool


class Step(Data):
    """What one bootstrap step gives the analyst."""

    card: Card | None
    """None when there is nothing left to ask; `advice` then says why."""
    runners_up: list[RunnerUp] = []
    stop: bool = False
    """Whether new cards have stopped adding much."""
    advice: str = ""
    gains: str = ""
    """What the latest decisions have added, in plain words."""
    covered_documents: int = 0
    relevant_documents: int = 0
    idle_seeds: list[str] = []
    """The seeds that match nothing, in plain words."""
