"""Fold a project's log into its state."""

from collections.abc import Iterable

from patternsmith.patterns.base import Acceptance, ApprovedPattern, PatternBase, Use
from patternsmith.patterns.scenario import Definitions, Scenario
from patternsmith.project import edits, log
from patternsmith.project.checkpoints import Checkpoints
from patternsmith.project.corrections.entries import Bookkeeping, EventsRuled
from patternsmith.project.corrections.folding import fold_bookkeeping, fold_ruling, judge
from patternsmith.project.editing import drop_loose_ends, fold_edit
from patternsmith.project.rivals import RivalsRead
from patternsmith.project.state import ProjectState
from patternsmith.project.teaching import ReaderAnswered
from patternsmith.project.topics import WordTopic

_checkpoints = Checkpoints()


def replay(entries: Iterable[log.Entry]) -> ProjectState:
    in_force = log.standing(entries)
    folded, state = _checkpoints.take_nearest(in_force)
    for entry in in_force[folded:]:
        _fold(state, entry)
    _checkpoints.keep(in_force, state)
    drop_loose_ends(state)
    return state


def _fold(state: ProjectState, entry: log.Entry) -> None:
    match entry.action:
        case log.ProjectStarted(scenario=scenario, settings=settings):
            state.settings = settings
            _start(state, scenario)
        case log.SettingsChanged(settings=settings):
            state.settings = settings
        case taken if isinstance(taken, log.Automatic):
            _take_in(state, taken)
        case log.BaseImported(base=base):
            _import_base(state, base)
        case edits.Withdrawn():
            pass
        case noted if isinstance(noted, Bookkeeping):
            fold_bookkeeping(state, noted)
        case edit if isinstance(edit, edits.Edit):
            state.imported_weights = None
            fold_edit(state, edit, entry)
        case _:
            state.imported_weights = None
            _fold_answer(state, entry)


def _take_in(state: ProjectState, taken: log.Automatic) -> None:
    match taken:
        case log.DocumentsTaken(count=count, parse_version=parse_version):
            state.document_count, state.parse_version = count, parse_version
        case log.ParsesRenewed(parse_version=parse_version):
            state.parse_version = parse_version
        case RivalsRead():
            state.rivals_read = taken
        case ReaderAnswered():
            state.readings.append(taken)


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
            state.answered |= {WordTopic(word=word, class_name=name) for word in admitted + refused}
        case log.ExtractionsJudged(judgements=judgements):
            state.history.append(("extractions", any(j.right for j in judgements)))
            for judgement in judgements:
                judge(state, judgement.claim, judgement.right)
        case EventsRuled() as ruled:
            fold_ruling(state, ruled, entry.by)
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
        state.imported_weights, state.cutoff = base.weights, base.cutoff
    _add_definitions(state, base)
    for approved in base.patterns:
        state.approved[approved.pattern.key] = approved
        state.rejected.pop(approved.pattern.key, None)
        state.disabled.pop(approved.pattern.key, None)


def _decide_pattern(state: ProjectState, decision: log.PatternDecided, entry: log.Entry) -> None:
    key = decision.pattern.key
    state.answered |= {decision.pattern, *decision.topics}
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
    for predicate, required in definitions.required.items():
        _add_members(state.required, predicate, required)
    for predicate, questions in definitions.questions.items():
        state.questions[predicate] = state.questions.get(predicate, {}) | questions


def _add_members(lists: dict[str, list[str]], name: str, members: list[str]) -> None:
    lists[name] = list(dict.fromkeys([*lists.get(name, []), *members]))
