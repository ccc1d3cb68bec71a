"""Rename, copy and delete projects and corpora."""

from collections.abc import Iterable, Iterator

from patternsmith.errors import UserError
from patternsmith.project.log import SettingsChanged
from patternsmith.store import corpora, housekeeping, jobs, parses, projects
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.housekeeping import StoredBatch, StoredEntry
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import cancel_import, unfinished_imports
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.lifecycle import (
    find_project,
    name_taken,
    projects_on,
    record_latest,
    state_of,
)
from patternsmith.workflows.reports.progress import key_name, save_key, stored_key
from patternsmith.workflows.workspace import Workspace


def rename_project(workspace: Workspace, project: ProjectRow, name: str, by: str) -> None:
    name = tidy_name(name, "project")
    if name == project.name:
        return
    with workspace.write() as db:
        if projects.find(db, name):
            raise name_taken(name)
        housekeeping.rename_project(db, project.id, name)
    _tell_rivals(workspace, project, name, by)


def copy_project(workspace: Workspace, project: ProjectRow, name: str) -> ProjectRow:
    """On the same corpus, with the whole history."""
    with workspace.read() as db:
        log = housekeeping.read_log(db, project.id)
    copy = project_from_log(workspace, name, project.corpus_id, log)
    if key := key_name(workspace, project):
        save_key(workspace, copy.id, key, stored_key(workspace, project))
    return copy


def project_from_log(
    workspace: Workspace, name: str, corpus_id: int, log: list[StoredEntry]
) -> ProjectRow:
    name = tidy_name(name, "project")
    with workspace.write() as db:
        if (project := projects.create(db, name, corpus_id)) is None:
            raise name_taken(name)
        housekeeping.write_log(db, project.id, log)
        jobs.request(db, "step", project.id)
    return find_project(workspace, project.id)


def delete_project(workspace: Workspace, project: ProjectRow, by: str) -> None:
    with workspace.write() as db:
        housekeeping.delete_project(db, project.id)
    _tell_rivals(workspace, project, None, by)


def rivalled_by(workspace: Workspace, project: ProjectRow) -> list[ProjectRow]:
    return [
        other
        for other in projects_on(workspace, project.corpus_id)
        if project.name in state_of(workspace, other).settings.rivals
    ]


def _tell_rivals(workspace: Workspace, project: ProjectRow, new_name: str | None, by: str) -> None:
    def renaming(other: ProjectRow) -> list[Action]:
        settings = state_of(workspace, other).settings
        names = (new_name if name == project.name else name for name in settings.rivals)
        rivals = tuple(filter(None, names))
        return [SettingsChanged(settings=settings.model_copy(update={"rivals": rivals}))]

    for other in rivalled_by(workspace, project):
        record_latest(workspace, other.id, renaming, by)


def rename_corpus(workspace: Workspace, corpus: CorpusRow, name: str) -> None:
    name = tidy_name(name, "corpus")
    with workspace.write() as db:
        if name != corpus.name and corpora.find(db, name):
            raise _corpus_name_taken(name)
        housekeeping.rename_corpus(db, corpus.id, name)


def copy_corpus(workspace: Workspace, corpus: CorpusRow, name: str) -> CorpusRow:
    batches = batches_of(workspace, corpus)
    return corpus_from_batches(
        workspace, name, corpus.parser, corpus.credit, corpus.parse_version, batches
    )


def batches_of(workspace: Workspace, corpus: CorpusRow) -> Iterator[StoredBatch]:
    with workspace.read() as db:
        for batch in parses.batches(db, corpus.edition, corpus.document_count):
            yield housekeeping.read_batch(db, corpus.edition, batch)


def corpus_from_batches(
    workspace: Workspace,
    name: str,
    parser: str,
    credit: str,
    parse_version: int,
    batches: Iterable[StoredBatch],
) -> CorpusRow:
    """A transaction for each batch, so that no decision waits. A failure leaves nothing behind."""
    name = tidy_name(name, "corpus")
    with workspace.write() as db:
        if corpora.find(db, name):
            raise _corpus_name_taken(name)
        corpus = corpora.ensure(db, name, parser, credit, parse_version)
    try:
        for batch in batches:
            with workspace.write() as db:
                corpora.add_batch(db, corpus.id, batch.admissions, batch.parsed)
    except BaseException:
        delete_corpus(workspace, corpus)
        raise
    return find_corpus(workspace, corpus.id)


def delete_corpus(workspace: Workspace, corpus: CorpusRow) -> None:
    if users := projects_on(workspace, corpus.id):
        names = ", ".join(project.name for project in users)
        raise UserError(f"{corpus.name} is in use. Delete its projects first: {names}.")
    for unfinished in unfinished_imports(workspace, corpus.id):
        cancel_import(workspace, unfinished.id)
    with workspace.write() as db:
        housekeeping.delete_corpus(db, corpus.id)


def _corpus_name_taken(name: str) -> UserError:
    return UserError(f'There is already a corpus called "{name}". Choose another name.')
