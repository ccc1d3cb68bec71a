"""What a project knows at one point of its log. `replay` works it out."""

from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.scenario import Definitions
from patternsmith.patterns.weights import Weights
from patternsmith.project.corrections.entries import IncidentsRuled, SampleDrawn
from patternsmith.project.corrections.records import EventRecord, Words
from patternsmith.project.rivals import RivalsRead
from patternsmith.project.settings import CardKind, Settings
from patternsmith.project.teaching import ReaderAnswered
from patternsmith.project.topics import Claim, Topic

# A skipped card comes back after this many other decisions.
SKIP_LENGTH = 25


@dataclass
class ProjectState:
    name: str = ""
    settings: Settings = field(default_factory=Settings)
    classes: Classes = field(default_factory=dict)
    predicates: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    required: dict[str, list[str]] = field(default_factory=dict)
    questions: dict[str, dict[str, str]] = field(default_factory=dict)
    document_count: int = 0
    parse_version: int = 1
    rivals_read: RivalsRead | None = None
    readings: list[ReaderAnswered] = field(default_factory=list)
    approved: dict[str, ApprovedPattern] = field(default_factory=dict)
    """By pattern key, in order of acceptance."""
    disabled: dict[str, ApprovedPattern] = field(default_factory=dict)
    """Approved, then switched off: they teach nothing and are not exported."""
    rejected: dict[str, Pattern] = field(default_factory=dict)
    labels: dict[str, bool] = field(default_factory=dict)
    judgements: dict[Claim, bool] = field(default_factory=dict)
    """From extraction cards and from rulings on events, the latest last."""
    events: dict[str, EventRecord] = field(default_factory=dict)
    """The events that the analyst has ruled on, by id. The deleted ones are among them."""
    passages_checked: dict[str, list[Words]] = field(default_factory=dict)
    """For each event that was ruled on a card, what the card showed of its document."""
    incidents: list[IncidentsRuled] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """For a name that is one with others, the name under which they all go."""
    sample: SampleDrawn | None = None
    missed: dict[str, bool] = field(default_factory=dict)
    """For each of the sample's documents that was read, whether it reports an event."""
    cutoff: float | None = None
    refused_words: Classes = field(default_factory=dict)
    answered: set[Topic] = field(default_factory=set)
    """The topics of answered cards, which are not raised again."""
    skipped: dict[Topic, int] = field(default_factory=dict)
    """The step at which each topic was last skipped."""
    history: list[tuple[CardKind | None, bool]] = field(default_factory=list)
    """For each decision, its kind of card (None for a skip) and whether anything was accepted."""
    imported_weights: Weights | None = None
    """An imported base's weights, which stand until the next decision or label."""

    @property
    def step(self) -> int:
        return len(self.history)

    @property
    def definitions(self) -> Definitions:
        return Definitions(
            classes=self.classes,
            predicates=self.predicates,
            required=self.required,
            questions=self.questions,
        )

    @property
    def readings_in_use(self) -> list[ReaderAnswered]:
        return self.readings if self.settings.reader else []

    @property
    def rival_relevance(self) -> NDArray[np.float64]:
        """For each document, the sum of its relevance to the rival projects."""
        if self.settings.rivals and self.rivals_read:
            return self.rivals_read.relevance(self.document_count)
        return np.zeros(self.document_count)

    def copy(self) -> "ProjectState":
        """To fold further entries into. A fold replaces lists of words, and never changes one."""
        own = {k: copy(v) for k, v in vars(self).items() if isinstance(v, dict | list | set)}
        own["predicates"] = {name: dict(roles) for name, roles in self.predicates.items()}
        return replace(self, **own)  # type: ignore[arg-type]

    def is_open(self, topic: Topic) -> bool:
        """Whether a card may raise this topic now."""
        resting = self.step < self.skipped.get(topic, -SKIP_LENGTH) + SKIP_LENGTH
        approved = isinstance(topic, Pattern) and topic.key in self.approved
        return not (resting or approved or topic in self.answered)
