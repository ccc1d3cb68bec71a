"""How a project learns."""

from typing import Literal, get_args

from pydantic import Field

from patternsmith.patterns.pattern import Data

Method = Literal["guided", "exdisco", "affinity", "autoslog"]
CardKind = Literal["pattern", "words", "extractions", "document", "event"]
METHODS: tuple[Method, ...] = get_args(Method)
CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)


class Settings(Data):
    method: Method = "guided"
    random_seed: int = Field(default=0, ge=0)
    card_kinds: tuple[CardKind, ...] = CARD_KINDS
    """The kinds of question that `guided` may ask."""
    reader: bool = True
    """Whether a pretrained reader teaches `guided`."""
    rivals: tuple[str, ...] = ()
    """Projects on the same corpus whose documents count against this one's (counter-training)."""
    equation: Literal[4, 5] = 5
    """ExDisco's relevance update: 4 is conjunctive, 5 disjunctive."""
    sentence_seeds: Literal["scenario", "automatic", "both"] = "both"
    """Where the relevant-sentence classifier gets its first positives."""
    sentence_cutoff: float | None = None
    """The score above which a sentence is relevant. Unset, it is derived from the corpus."""
    patterns_per_role: int = Field(default=150, ge=1)
    restrict_fillers: bool = True
    """Whether `affinity` and `autoslog` extract only fillers that fit the role's classes."""
