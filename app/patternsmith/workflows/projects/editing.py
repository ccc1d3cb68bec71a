"""Change a project's scenario, settings, labels and patterns. Each change is one action."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from operator import attrgetter

from patternsmith.errors import UserError
from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import PartOfSpeech
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.scenario import Scenario, Seed
from patternsmith.patterns.wording import in_words, label_of
from patternsmith.project import edits, log
from patternsmith.project.editing import fold_edit
from patternsmith.project.renaming import Renaming
from patternsmith.project.settings import Settings
from patternsmith.project.state import ProjectState
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.names import NotFoundError, tidy_name
from patternsmith.workflows.projects.conflicts import NO_FORM, Seen, Versions
from patternsmith.workflows.projects.descriptions import noun_for, part_in_words
from patternsmith.workflows.projects.lifecycle import checked_settings, record_latest, state_of
from patternsmith.workflows.projects.typed import class_name_from, is_built_in
from patternsmith.workflows.review.snapshot import Snapshot
from patternsmith.workflows.workspace import Workspace


@dataclass(frozen=True)
class Dependents:
    """What removing a part of the scenario would take with it."""

    lost: list[ApprovedPattern]
    remapped: list[ApprovedPattern]
    classes: list[str]
    roles: list[tuple[str, str]]
    judgements: int

    def __bool__(self) -> bool:
        return bool(self.lost or self.remapped or self.classes or self.roles or self.judgements)


def apply_edits(
    workspace: Workspace,
    project_id: int,
    edits_for: Callable[[ProjectState], Sequence[edits.Edit]],
    by: str,
) -> None:
    """Record what `edits_for` makes of the latest state, if it leaves the scenario sound."""
    apply_form(workspace, project_id, lambda versions: edits_for(versions.now), by, NO_FORM)


def apply_form(
    workspace: Workspace,
    project_id: int,
    edits_for: Callable[[Versions], Sequence[edits.Edit]],
    by: str,
    seen: Seen,
) -> None:
    """Like `apply_edits`, for a form whose values are merged with what was saved meanwhile."""

    def checked(project: ProjectRow) -> Sequence[Action]:
        versions = Versions(workspace, project, seen)
        changes = edits_for(versions)
        after = _after(versions.now, changes)
        mistakes = list(after.definitions.mistakes())
        for change in changes:
            if isinstance(change, edits.PatternWritten):
                mistakes += after.definitions.mistakes_in(change.pattern, change.mapping)
        if mistakes:
            raise UserError(f"Nothing was changed: {mistakes[0].message}")
        versions.refuse_conflicts()
        return changes

    record_latest(workspace, project_id, checked, by)


def names_of(state: ProjectState, part: edits.Part, predicate: str = "") -> list[str]:
    if part == "role":
        return list(state.predicates.get(predicate, {}))
    return list(state.classes if part == "class" else state.predicates)


def check_exists(state: ProjectState, part: edits.Part, name: str, predicate: str = "") -> None:
    if name not in names_of(state, part, predicate):
        raise gone(part, name)


def gone(part: edits.Part, name: str) -> NotFoundError:
    return NotFoundError(
        f"The scenario has no {part_in_words(part, name)} now. "
        "If it was renamed or deleted in another window, History says so."
    )


def check_not_in_base(state: ProjectState, pattern: Pattern) -> None:
    if held := state.approved.get(pattern.key) or state.disabled.get(pattern.key):
        as_what = ", as a seed" if held.origin == "seed" else ""
        raise UserError(
            f"The base has this pattern already{as_what}: {in_words(pattern, state.classes)}. "
            "Edit it on the Pattern base page, or change this one."
        )


def free_name(state: ProjectState, part: edits.Part, typed: str, old: str = "") -> str:
    """The name as it is stored, for a class or predicate that is new or is now called `old`."""
    name = tidy_name(typed.strip().removeprefix("C-") if part == "class" else typed, noun_for(part))
    shown = label_of(old) if part == "class" else old
    if old and name in (shown, shown.replace("_", " ")):
        return old
    if part == "class":
        name = class_name_from(name)
        if is_built_in(label_of(name)):
            raise UserError(f"{label_of(name)} is built in. Choose another name.")
    others = [other for other in names_of(state, part) if other != old]
    if spoken(name) in map(spoken, others):
        raise UserError(
            f'Another {noun_for(part)} is called "{typed.strip()}". Choose another name.'
        )
    return name


def spoken(name: str) -> str:
    """Names that read the same on a page count as the same."""
    return name.replace("_", " ").casefold()


def dependents_of(state: ProjectState, removal: edits.Removed) -> Dependents:
    check_exists(state, removal.part, removal.name, removal.predicate)
    after = _after(state, [removal])
    held, kept = state.approved | state.disabled, after.approved | after.disabled
    is_class = removal.part == "class"
    return Dependents(
        lost=[approved for key, approved in held.items() if key not in kept],
        remapped=[
            approved for key, approved in held.items() if kept.get(key, approved) != approved
        ],
        classes=[name for name, members in after.classes.items() if members != state.classes[name]],
        roles=[
            (predicate, role)
            for predicate, role in state.definitions.roles
            if is_class and removal.name in state.predicates[predicate][role]
        ],
        judgements=len(state.judgements) - len(after.judgements),
    )


def remove(workspace: Workspace, project_id: int, removal: edits.Removed, by: str) -> None:
    def removing(state: ProjectState) -> list[edits.Edit]:
        check_exists(state, removal.part, removal.name, removal.predicate)
        return [removal]

    apply_edits(workspace, project_id, removing, by)


def find_pattern(state: ProjectState, key: str) -> ApprovedPattern:
    if found := state.approved.get(key) or state.disabled.get(key):
        return found
    raise NotFoundError(
        "That pattern is no longer in the base. The history says what became of it."
    )


def mark_patterns(
    workspace: Workspace, project_id: int, keys: Sequence[str], mark: edits.PatternMark, by: str
) -> None:
    def marking(state: ProjectState) -> list[edits.Edit]:
        if not keys:
            raise UserError("Tick at least one pattern first.")
        patterns = [find_pattern(state, key).pattern for key in dict.fromkeys(keys)]
        change = edits.PatternsMarked(mark=mark, patterns=patterns)
        after = _after(state, [change])
        if (after.approved, after.disabled) == (state.approved, state.disabled):
            needs = {"confirm": "automatic", "enable": "disabled"}.get(mark, "enabled")
            raise UserError(f"Nothing was changed: none of the ticked patterns is {needs}.")
        return [change]

    apply_edits(workspace, project_id, marking, by)


def label_document(
    workspace: Workspace, project_id: int, doc: str, label: bool | None, by: str
) -> None:
    def labelling(project: ProjectRow) -> list[Action]:
        if state_of(workspace, project).labels.get(doc) == label:
            return []
        if label is None:
            return [edits.LabelsCleared(docs=[doc])]
        return [log.LabelsGiven(labels={doc: label})]

    record_latest(workspace, project_id, labelling, by)


def change_settings(
    workspace: Workspace, project_id: int, settings: Settings, by: str, seen: Seen = NO_FORM
) -> None:
    def changing(project: ProjectRow) -> list[Action]:
        versions = Versions(workspace, project, seen)
        merged = {
            name: versions.merged(attrgetter(f"settings.{name}"), mine, partial(_setting, name))
            for name, mine in settings
        }
        versions.refuse_conflicts()
        checked = checked_settings(workspace, settings.model_copy(update=merged), project.corpus_id)
        if project.name in checked.rivals:
            raise UserError("A project cannot be its own rival.")
        same = checked == state_of(workspace, project).settings
        return [] if same else [log.SettingsChanged(settings=checked)]

    record_latest(workspace, project_id, changing, by)


def _setting(name: str, value: object) -> str:
    words = ", ".join(value) or "none" if isinstance(value, tuple) else str(value).lower()
    return f"{spoken(name)} as {words}"


def scenario_of(state: ProjectState) -> Scenario:
    """The scenario as it stands, to start another project from."""
    seeds = [
        Seed.model_validate(
            a.pattern.model_dump() | (a.mapping.model_dump(exclude={"only"}) if a.mapping else {})
        )
        for a in state.approved.values()
        if a.origin == "seed"
    ]
    return Scenario(name=state.name, seeds=seeds, **dict(state.definitions))


def word_kind(workspace: Workspace, project: ProjectRow, class_name: str) -> PartOfSpeech:
    """Whether a class holds verbs or nouns: as it was typed or, failing that, as it is used."""
    name = class_name
    for entry in reversed(log.standing(workspace.log(project))):
        match entry.action:
            case edits.Renamed() as rename:
                name = Renaming(rename.inverse).class_name(name)
            case edits.ClassEdited(name=edited, pos=pos) if edited == name and pos:
                return pos
    state = state_of(workspace, project)
    patterns = [approved.pattern for approved in (state.approved | state.disabled).values()]
    verbs = filter(None, (verb for p in patterns for verb in (p.verb, p.governor)))
    return "verb" if class_name in Lexicon(state.classes).reach(*verbs) else "noun"


def suggested_members(snapshot: Snapshot, class_name: str, count: int) -> list[str]:
    from patternsmith.learning.meanings import suggest_members

    words = snapshot.learner.lexicon.members(class_name).words
    refused = snapshot.state.refused_words.get(class_name, [])
    similar = suggest_members(snapshot.learner.corpus, words, count + len(refused))
    return [word for word in similar if word not in refused][:count]


def _after(state: ProjectState, changes: Sequence[edits.Edit]) -> ProjectState:
    shared = [*state.approved.values(), *state.disabled.values(), *state.rejected.values()]
    after = deepcopy(state, {id(frozen): frozen for frozen in shared})
    for change in changes:
        fold_edit(after, change, log.Entry(number=0, by="", at=datetime.now(UTC), action=change))
    return after
