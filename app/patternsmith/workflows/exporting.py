"""A project's results as files."""

from collections.abc import Callable
from dataclasses import dataclass

from patternsmith.patterns.base import write_base
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.names import not_found
from patternsmith.workflows.stepping import pattern_base
from patternsmith.workflows.workspace import Workspace


@dataclass(frozen=True)
class Export:
    suffix: str
    """What follows the project's name in a download's."""
    media_type: str
    data: bytes


def _base(workspace: Workspace, project: ProjectRow) -> Export:
    text = write_base(pattern_base(workspace, project.id))
    return Export(".base.json", "application/json", text.encode())


FORMATS: dict[str, Callable[[Workspace, ProjectRow], Export]] = {"base": _base}


def export_project(workspace: Workspace, project: ProjectRow, format_name: str) -> Export:
    if format_name not in FORMATS:
        raise not_found("format", format_name, FORMATS)
    return FORMATS[format_name](workspace, project)
