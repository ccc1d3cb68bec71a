"""Cancel an import, and take back whatever was made only for it."""

from patternsmith.project.log import BaseImported, ProjectStarted
from patternsmith.store import imports
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import cancel_import, find_import, imports_of
from patternsmith.workflows.projects.housekeeping import delete_corpus, delete_project
from patternsmith.workflows.projects.lifecycle import projects_on
from patternsmith.workflows.workspace import Workspace


def withdraw_import(workspace: Workspace, import_id: int, by: str) -> None:
    """An import that has stored documents keeps them, and its report. Any other leaves no trace.

    Its corpus goes too if that is then empty, unless somebody has worked in a project on it.
    """
    cancel_import(workspace, import_id)
    row = find_import(workspace, import_id)
    if row.status != "cancelled" or row.added:
        return
    with workspace.write() as db:
        imports.delete(db, import_id)
    corpus = find_corpus(workspace, row.corpus_id)
    if corpus.document_count or imports_of(workspace, corpus.id):
        return
    projects = projects_on(workspace, corpus.id)
    if all(_is_untouched(workspace, project) for project in projects):
        for project in projects:
            delete_project(workspace, project, by)
        delete_corpus(workspace, corpus)


def _is_untouched(workspace: Workspace, project: ProjectRow) -> bool:
    """Whether its log holds only what the New project form put there."""
    actions = (entry.action for entry in workspace.log(project))
    return all(isinstance(action, ProjectStarted | BaseImported) for action in actions)
