"""Make, find and change projects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from patternsmith.errors import UserError
from patternsmith.intake.text import decode
from patternsmith.patterns.scenario import Scenario, unknown
from patternsmith.patterns.scenario_file import read_scenario, templates
from patternsmith.project.cards import Card
from patternsmith.project.log import LabelsGiven, ProjectStarted
from patternsmith.project.settings import Settings
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora, jobs, projects
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.projects import Action, OutOfDateError, ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.names import not_found, tidy_name
from patternsmith.workflows.workspace import Workspace

MAX_SCENARIO_BYTES = 5 * 1024 * 1024


@dataclass(frozen=True)
class Labelling:
    relevant: int
    irrelevant: int
    unknown_ids: list[str]


def load_scenario(file_or_template: str) -> Scenario:
    path = Path(file_or_template)
    if path.is_file():
        with path.open("rb") as file:
            return scenario_from(file.read(MAX_SCENARIO_BYTES + 1), path.name)
    built_in = templates()
    if file_or_template not in built_in:
        raise UserError(
            f'There is no scenario file or template called "{file_or_template}". '
            f"The templates are {', '.join(built_in)}."
        )
    return built_in[file_or_template]


def template_named(name: str) -> Scenario:
    built_in = templates()
    if name not in built_in:
        raise UserError(f"Pick again: {unknown('template', name, built_in)}")
    return built_in[name]


def scenario_from(data: bytes, source: str) -> Scenario:
    if len(data) > MAX_SCENARIO_BYTES:
        raise UserError(
            f"{source} is past the limit of {MAX_SCENARIO_BYTES // 2**20} MB for a scenario. "
            "Check that it is the right file."
        )
    return read_scenario(decode(data), source)


def free_project_name(workspace: Workspace, name: str) -> str:
    name = tidy_name(name, "project")
    with workspace.read() as db:
        if projects.find(db, name):
            raise name_taken(name)
    return name


def name_taken(name: str) -> UserError:
    return UserError(f'There is already a project called "{name}". Choose another name.')


def create_project(
    workspace: Workspace,
    name: str,
    corpus: CorpusRow,
    scenario: Scenario,
    settings: Settings,
    by: str,
    *then: Action,
) -> ProjectRow:
    """Start a project's log, and queue its first step."""
    name = tidy_name(name, "project")
    settings = checked_settings(workspace, settings, corpus.id)
    start = ProjectStarted(scenario=scenario, settings=settings)
    with workspace.write() as db:
        project = projects.create(db, name, corpus.id)
        if project is None:
            raise name_taken(name)
        # One at a time, since entries that are appended together are undone together.
        for revision, action in enumerate([start, *then]):
            new = projects.new_entries(revision, [action], by)
            projects.append(db, replace(project, revision=revision), new)
        jobs.request(db, "step", project.id)
    return find_project(workspace, project.id)


def checked_settings(workspace: Workspace, settings: Settings, corpus_id: int) -> Settings:
    """With each rival under its stored name."""
    rivals = [find_project(workspace, rival) for rival in settings.rivals]
    for rival in rivals:
        if rival.corpus_id != corpus_id:
            corpus = find_corpus(workspace, corpus_id)
            raise UserError(f'The rival "{rival.name}" is not a project on {corpus.name}.')
    return settings.model_copy(update={"rivals": tuple(rival.name for rival in rivals)})


def find_project(workspace: Workspace, key: int | str) -> ProjectRow:
    """By id or by name, at its latest revision."""
    with workspace.read() as db:
        if found := projects.find(db, key if isinstance(key, int) else tidy_name(key, "project")):
            return found
        raise not_found("project", key, [project.name for project in projects.every(db)])


def list_projects(workspace: Workspace) -> list[ProjectRow]:
    with workspace.read() as db:
        return projects.every(db)


def projects_on(workspace: Workspace, corpus_id: int) -> list[ProjectRow]:
    return [project for project in list_projects(workspace) if project.corpus_id == corpus_id]


def state_of(workspace: Workspace, project: ProjectRow) -> ProjectState:
    """Shared with other callers: never change it."""
    return workspace.state(project)


def record(
    workspace: Workspace,
    project: ProjectRow,
    actions: Sequence[Action],
    by: str,
    card: Card | None = None,
) -> None:
    """Commit one action with the job for its step. Raises OutOfDateError if another came first."""
    with workspace.write() as db:
        projects.append(db, project, projects.new_entries(project.revision, actions, by), card)
        jobs.request(db, "step", project.id)


def record_latest(
    workspace: Workspace,
    project_id: int,
    actions_for: Callable[[ProjectRow], Sequence[Action]],
    by: str,
) -> bool:
    """Record what `actions_for` makes of the latest revision, and say if there was anything."""
    while actions := actions_for(project := find_project(workspace, project_id)):
        try:
            record(workspace, project, actions, by)
        except OutOfDateError:
            continue
        return True
    return False


def give_labels(
    workspace: Workspace, project: ProjectRow, labels: dict[str, bool], by: str
) -> Labelling:
    """Label the documents that the corpus has, and name the ids that it lacks."""
    with workspace.read() as db:
        held = {stored_id for _, _, stored_id in corpora.identities(db, project.corpus_id)}
    known = {document: label for document, label in labels.items() if document in held}
    if not known:
        example = f', whose ids look like "{min(held)}"' if held else ", which is empty"
        raise UserError(f"None of the {len(labels):,} labelled ids is in the corpus{example}.")

    def news(latest: ProjectRow) -> list[Action]:
        given = state_of(workspace, latest).labels
        changed = {doc: label for doc, label in known.items() if given.get(doc) != label}
        return [LabelsGiven(labels=changed)] if changed else []

    record_latest(workspace, project.id, news, by)
    relevant = sum(known.values())
    return Labelling(relevant, len(known) - relevant, [doc for doc in labels if doc not in held])
