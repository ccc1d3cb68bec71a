"""The pattern base: everything needed to extract events, as one readable JSON object."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from patternsmith.errors import UserError
from patternsmith.patterns.pattern import Assignment, Data, Mapping, Pattern
from patternsmith.patterns.scenario import Definitions, Mistake
from patternsmith.patterns.scenario_file import mistakes_of, name_place
from patternsmith.patterns.weights import Weights

FORMAT_VERSION = 2
FIGURES = ("precision", "support")

Origin = Literal["seed", "reviewed", "automatic", "written"]
Use = Literal["mapped", "topic-only", "unmapped"]
Tier = Literal["primary", "secondary"]


class Quotation(Data):
    doc: str
    text: str


class Acceptance(Data):
    """Who accepted a pattern, when, and on what evidence."""

    by: str
    at: datetime
    step: int
    scores: dict[str, float] = {}
    examples: list[Quotation] = []
    note: str = ""


class ApprovedPattern(Data):
    pattern: Pattern
    origin: Origin
    use: Use
    mapping: Mapping | None = None
    tier: Tier | None = None
    """Secondary patterns fire in relevant sentences only. Unset means primary."""
    precision: float = Field(default=1.0, ge=0, le=1)
    """The mean relevance of the documents that it matched."""
    support: float = Field(default=0.0, ge=0)
    """The summed relevance of the documents that it matched."""
    accepted: Acceptance | None = None

    @model_validator(mode="after")
    def _mapped_has_mapping(self) -> Self:
        if (self.use == "mapped") != (self.mapping is not None):
            raise ValueError('a pattern has a mapping if, and only if, its use is "mapped"')
        return self

    @property
    def assignments(self) -> tuple[Assignment, ...]:
        return self.mapping.assignments if self.mapping else ()

    @property
    def states_event(self) -> bool:
        return self.mapping is not None and self.mapping.kind == "event"

    @property
    def idiom_word(self) -> str | None:
        """A word that it needs and does not extract, as "office" is in "takes office".

        Such a pattern means something else than its trigger does alone.
        """
        mapped = {assignment.slot for assignment in self.assignments}
        fixed = (value for slot, value in self.pattern.slots.items() if slot not in mapped)
        return next((value for value in fixed if value.isalpha()), None)

    @property
    def classes(self) -> set[str]:
        return self.pattern.classes | (self.mapping.classes if self.mapping else set())

    @property
    def step(self) -> int:
        """The decision that accepted it, or 0."""
        return self.accepted.step if self.accepted else 0

    @property
    def is_given(self) -> bool:
        """Whether a person wrote it. As with ExDisco's seeds, its documents count as relevant."""
        return self.origin in ("seed", "written")


class PatternBase(Definitions):
    """Approved patterns with their mappings, classes, predicates and learned weights."""

    format_version: int
    name: str
    method: str
    parser: str
    patterns: list[ApprovedPattern]
    weights: Weights = Weights()
    cutoff: float | None = Field(default=None, ge=0, le=1)
    """The least confidence of a filler, as the analyst set it from a checked sample."""

    def parts(self) -> Iterator["PatternBase"]:
        """The bases that were merged into this one, each as it was."""
        for part in self.weights.parts:
            figures = part.patterns
            patterns = [
                approved.model_copy(update=dict(zip(FIGURES, figures[key], strict=True)))
                for approved in self.patterns
                if (key := approved.pattern.key) in figures
            ]
            # A pattern that both had is used as the first used it, perhaps with its classes.
            yield self.model_copy(
                update=dict(part)
                | {
                    "patterns": patterns,
                    "classes": self.classes | part.classes,
                    "predicates": {
                        name: roles | part.predicates.get(name, {})
                        for name, roles in self.predicates.items()
                    },
                }
            )

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        for number, approved in enumerate(self.patterns):
            yield from self.mistakes_in(approved.pattern, approved.mapping, ("patterns", number))
        for number, model in enumerate(self.weights.fillers):
            if (model.predicate, model.role) not in self.roles:
                message = f"there is no role {model.role} of {model.predicate}"
                yield Mistake(("weights", "fillers", number), message)
        for number, part in enumerate(self.parts()):
            for place, message in part.mistakes():
                yield Mistake(("weights", "parts", number, *place), message)


def write_base(base: PatternBase) -> str:
    fields = base.model_dump(mode="json", exclude_none=True)
    for approved, written in zip(base.patterns, fields["patterns"], strict=True):
        # The documents of a pattern that a person gave count as relevant unseen.
        if approved.is_given and approved.precision == 1:
            del written["precision"]
    heading = {key: fields.pop(key) for key in ("format_version", "name", "method", "parser")}
    return json.dumps(heading | fields, indent=2, ensure_ascii=False) + "\n"


def read_base(text: str, source: str) -> PatternBase:
    try:
        fields = json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise UserError(f"{source} is damaged or is not a pattern base: {error}") from error
    version = fields.get("format_version") if isinstance(fields, dict) else None
    if not isinstance(version, int) or version < 1:
        raise UserError(f"{source} is not a pattern base: it has no format_version.")
    if version > FORMAT_VERSION:
        raise UserError(
            f"{source} has format version {version}, and this Patternsmith reads up to "
            f"{FORMAT_VERSION}. Upgrade Patternsmith to open it."
        )
    try:
        base = PatternBase.model_validate(fields)
        mistakes = list(base.mistakes())
    except ValidationError as error:
        mistakes = mistakes_of(error)
    if mistakes:
        place, message = mistakes[0]
        raise UserError(f"{source} is damaged at {name_place(place)}: {message}")
    return base


def base_schema() -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect, **PatternBase.model_json_schema()}
