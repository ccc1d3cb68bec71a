"""Say that two names are one thing, for the whole project."""

from collections import Counter

from patternsmith.errors import UserError
from patternsmith.project.corrections.entries import NameFreed, NamesJoined
from patternsmith.project.corrections.folding import name_key
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.corrections.events import record_one
from patternsmith.workflows.names import not_found
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.reports.table import table_of
from patternsmith.workflows.workspace import Workspace


def names_in_table(workspace: Workspace, project: ProjectRow) -> Counter[str]:
    """The fillers as the documents word them, with the number of rows for each."""
    events = table_of(workspace, project).events
    return Counter(" ".join(filler.text.split()) for event in events for filler in event.fillers)


def join_names(workspace: Workspace, project_id: int, name: str, others: list[str], by: str) -> int:
    """`name` can be any spelling. The others must be in the table, which catches a slip."""
    name, others = " ".join(name.split()), [" ".join(other.split()) for other in others]
    if not name or not others or not all(others) or others == [name]:
        raise UserError("Give two names: the one to replace, and the one to write in its place.")

    def joining(project: ProjectRow) -> Action:
        known = [*names_in_table(workspace, project), *state_of(workspace, project).names.values()]
        keys = set(map(name_key, known))
        for other in others:
            if name_key(other) not in keys:
                raise UserError(f"Nothing was saved: no row of the table has the name “{other}”.")
        return NamesJoined(name=name, others=others)

    return record_one(workspace, project_id, joining, by)


def free_name(workspace: Workspace, project_id: int, name: str, by: str) -> int:
    def freeing(project: ProjectRow) -> Action:
        joined = state_of(workspace, project).names
        if name_key(name) not in map(name_key, joined):
            raise not_found("joined name", name, joined)
        return NameFreed(name=name)

    return record_one(workspace, project_id, freeing, by)
