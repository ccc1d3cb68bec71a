"""A project's state: a pure function of its log."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from patternsmith.patterns.base import Acceptance, ApprovedPattern, PatternBase, Use
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.scenario import Definitions, Scenario
from patternsmith.patterns.weights import Weights
from patternsmith.project import edits, log
from patternsmith.project.cards import Claim, word_topic
from patternsmith.project.editing import drop_loose_ends, fold_edit
from patternsmith.project.settings import CardKind, Settings

# A skipped card comes back after this many other decisions.
SKIP_LENGTH = 25


@dataclass
class ProjectState:
    name: str = ""
    settings: Settings = field(default_factory=Settings)
    classes: Classes = field(default_factory=dict)
    predicates: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    document_count: int = 0
    approved: dict[str, ApprovedPattern] = field(default_factory=dict)
    """By pattern key, in order of acceptance."""
    disabled: dict[str, ApprovedPattern] = field(default_factory=dict)
    """Approved, then switched off: they teach nothing and are not exported."""
    rejected: dict[str, Pattern] = field(default_factory=dict)
    labels: dict[str, bool] = field(default_factory=dict)
    judgements: dict[Claim, bool] = field(default_factory=dict)
    refused_words: Classes = field(default_factory=dict)
    answered: set[str] = field(default_factory=set)
    """The topics of answered cards, which are not raised again."""
    skipped: dict[str, int] = field(default_factory=dict)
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
        return Definitions(classes=self.classes, predicates=self.predicates)

    def is_open(self, topic: str) -> bool:
        """Whether a card may raise this topic now."""
        resting = self.step < self.skipped.get(topic, -SKIP_LENGTH) + SKIP_LENGTH
        return not (resting or topic in self.answered or topic in self.approved)


def replay(entries: Iterable[log.Entry]) -> ProjectState:
    state = ProjectState()
    for entry in log.standing(entries):
        _fold(state, entry)
    drop_loose_ends(state)
    return state


def _fold(state: ProjectState, entry: log.Entry) -> None:
    match entry.action:
        case log.ProjectStarted(scenario=scenario, settings=settings):
            state.settings = settings
            _start(state, scenario)
        case log.SettingsChanged(settings=settings):
            state.settings = settings
        case log.DocumentsTaken(count=count):
            state.document_count = count
        case log.BaseImported(base=base):
            _import_base(state, base)
        case edits.Withdrawn():
            pass
        case edit if isinstance(edit, edits.Edit):
            state.imported_weights = None
            fold_edit(state, edit, entry)
        case _:
            state.imported_weights = None
            _fold_answer(state, entry)


def _fold_answer(state: ProjectState, entry: log.Entry) -> None:
    match entry.action:
        case log.LabelsGiven(labels=labels, on_card=on_card):
            state.labels |= labels
            if on_card:
                state.history.append(("document", any(labels.values())))
        case log.PatternDecided() as decision:
            state.history.append(("pattern", decision.verdict != "reject"))
            _decide_pattern(state, decision, entry)
        case log.WordsDecided(class_name=name, admitted=admitted, refused=refused):
            state.history.append(("words", bool(admitted)))
            _add_members(state.classes, name, admitted)
            _add_members(state.refused_words, name, refused)
            state.answered |= {word_topic(name, word) for word in admitted + refused}
        case log.ExtractionsJudged(judgements=judgements):
            state.history.append(("extractions", any(j.right for j in judgements)))
            state.judgements |= {j.claim: j.right for j in judgements}
        case log.CardSkipped(topics=topics):
            state.history.append((None, False))
            state.skipped |= dict.fromkeys(topics, state.step)


def _start(state: ProjectState, scenario: Scenario) -> None:
    state.name = scenario.name
    _add_definitions(state, scenario)
    for seed in scenario.seeds:
        state.approved[seed.key] = ApprovedPattern(
            pattern=seed.pattern,
            origin="seed",
            use="mapped" if seed.mapping else "topic-only",
            mapping=seed.mapping,
        )


def _import_base(state: ProjectState, base: PatternBase) -> None:
    if state.approved.keys() <= {approved.pattern.key for approved in base.patterns}:
        state.imported_weights = base.weights
    _add_definitions(state, base)
    for approved in base.patterns:
        state.approved[approved.pattern.key] = approved
        state.rejected.pop(approved.pattern.key, None)
        state.disabled.pop(approved.pattern.key, None)


def _decide_pattern(state: ProjectState, decision: log.PatternDecided, entry: log.Entry) -> None:
    key = decision.pattern.key
    state.answered |= {key, *decision.topics}
    state.disabled.pop(key, None)
    if decision.verdict == "reject":
        state.approved.pop(key, None)
        state.rejected[key] = decision.pattern
        return
    if decision.new_class:
        _add_members(state.classes, decision.new_class.name, decision.new_class.members)
    use: Use = "mapped" if decision.mapping else "unmapped"
    state.rejected.pop(key, None)
    state.approved[key] = ApprovedPattern(
        pattern=decision.pattern,
        origin=decision.origin,
        use="topic-only" if decision.verdict == "topic-only" else use,
        mapping=decision.mapping,
        tier=decision.tier,
        accepted=Acceptance(
            by=entry.by,
            at=entry.at,
            step=state.step,
            scores=decision.scores,
            examples=decision.examples,
            note=decision.note,
        ),
    )


def _add_definitions(state: ProjectState, definitions: Definitions) -> None:
    for name, members in definitions.classes.items():
        _add_members(state.classes, name, members)
    for predicate, roles in definitions.predicates.items():
        known_roles = state.predicates.setdefault(predicate, {})
        for role, hints in roles.items():
            _add_members(known_roles, role, hints)


def _add_members(lists: dict[str, list[str]], name: str, members: list[str]) -> None:
    lists[name] = list(dict.fromkeys([*lists.get(name, []), *members]))
