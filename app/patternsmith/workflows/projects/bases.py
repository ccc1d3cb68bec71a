"""Pattern bases that come from outside."""

from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.scenario import Scenario
from patternsmith.project.log import BaseImported
from patternsmith.project.settings import METHODS, Settings
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.projects.lifecycle import create_project
from patternsmith.workflows.workspace import Workspace


def project_from_base(
    workspace: Workspace,
    name: str,
    corpus: CorpusRow,
    base: PatternBase,
    by: str,
    settings: Settings | None = None,
) -> ProjectRow:
    """With the base's method, unless one is set. Its weights stand until the first decision."""
    method = next((method for method in METHODS if method == base.method), Settings().method)
    scenario = Scenario(name=base.name.strip()[:200] or name)
    chosen = settings.model_dump(exclude_unset=True) if settings else {}
    settings = Settings.model_validate({"method": method} | chosen)
    return create_project(workspace, name, corpus, scenario, settings, by, BaseImported(base=base))
