"""Rename, copy and delete projects and corpora."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic_core import to_json
from sqlalchemy import Connection

from patternsmith.errors import UserError
from patternsmith.evaluation.key import KeyedDocument
from patternsmith.project.log import SettingsChanged
from patternsmith.store import corpora, housekeeping, jobs, keys, parses, projects
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.housekeeping import Parsing, StoredBatch, StoredEntry
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.corpora.filling import fill, hidden_corpus
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import cancel_import, unfinished_imports
from patternsmith.workflows.index_files import forget_indexes
from patternsmith.workflows.names import tidy_name
from patternsmith.workflows.projects.lifecycle import (
    name_taken,
    projects_on,
    record_latest,
    state_of,
)
from patternsmith.workflows.reports.kept_extractions import forget_extractions
from patternsmith.workflows.reports.progress import stored_key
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
    name, key = tidy_name(name, "project"), stored_key(workspace, project)
    with workspace.write() as db:
        return project_from_log(db, name, project.corpus_id, log, keys.name_of(db, project.id), key)


def project_from_log(
    db: Connection,
    name: str,
    corpus_id: int,
    log: list[StoredEntry],
    key_name: str | None,
    key: dict[str, KeyedDocument],
) -> ProjectRow:
    if (project := projects.create(db, name, corpus_id)) is None:
        raise name_taken(name)
    housekeeping.write_log(db, project.id, log)
    if key_name:
        keys.save(db, project.id, key_name, to_json(key).decode())
    jobs.request(db, "step", project.id)
    return replace(project, revision=len(log))


def delete_project(workspace: Workspace, project: ProjectRow, by: str) -> None:
    with workspace.write() as db:
        housekeeping.delete_project(db, project.id)
    forget_extractions(workspace, project.id)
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
        if name != corpus.name:
            _check_free(db, name)
        housekeeping.rename_corpus(db, corpus.id, name)


def copy_corpus(workspace: Workspace, corpus: CorpusRow, name: str) -> CorpusRow:
    name = tidy_name(name, "corpus")
    with workspace.read() as db:
        _check_free(db, name)
    with hidden_corpus(workspace) as lease:
        parsing = Parsing(corpus.parser, corpus.parse_version)
        fill(workspace, lease, parsing, batches_of(workspace, corpus))
        with workspace.write() as db:
            _check_free(db, name)
            housekeeping.reveal_corpus(db, lease.subject_id, name, corpus.credit)
    return find_corpus(workspace, lease.subject_id)


def batches_of(workspace: Workspace, corpus: CorpusRow) -> Iterator[StoredBatch]:
    with workspace.read() as db:
        for batch in parses.batches(db, corpus.edition, corpus.document_count):
            yield housekeeping.read_batch(db, corpus.edition, batch)


def delete_corpus(workspace: Workspace, corpus: CorpusRow) -> None:
    if users := projects_on(workspace, corpus.id):
        names = ", ".join(project.name for project in users)
        raise UserError(f"{corpus.name} is in use. Delete its projects first: {names}.")
    for unfinished in unfinished_imports(workspace, corpus.id):
        cancel_import(workspace, unfinished.id)
    with workspace.write() as db:
        housekeeping.delete_corpus(db, corpus.id)
    forget_indexes(workspace.home, corpus.id)


def _check_free(db: Connection, name: str) -> None:
    if corpora.find(db, name):
        raise UserError(f'There is already a corpus called "{name}". Choose another name.')
