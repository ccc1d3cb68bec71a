"""Pattern bases that come from outside."""

import gzip
import zlib
from typing import IO

from patternsmith.errors import UserError
from patternsmith.intake.limits import MB
from patternsmith.intake.text import decode
from patternsmith.patterns.base import PatternBase, read_base
from patternsmith.patterns.scenario import Scenario
from patternsmith.project.log import BaseImported
from patternsmith.project.settings import METHODS, Settings
from patternsmith.store.corpora import CorpusRow
from patternsmith.store.projects import ProjectRow
from patternsmith.workflows.projects.lifecycle import create_project
from patternsmith.workflows.workspace import Workspace

MAX_BASE_BYTES = 64 * MB
BASE_SUFFIXES = (".json", ".gz")


def base_from(stream: IO[bytes], source: str) -> PatternBase:
    """Gzipped if the name of the source says so."""
    try:
        unpacked = (
            gzip.GzipFile(fileobj=stream, mode="rb") if source.lower().endswith(".gz") else stream
        )
        data = unpacked.read(MAX_BASE_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UserError(f"{source} is damaged: {error}.") from error
    if len(data) > MAX_BASE_BYTES:
        raise UserError(
            f"{source} is past the limit of {MAX_BASE_BYTES // MB} MB for a pattern base. "
            "Check that it is the right file."
        )
    return read_base(decode(data), source)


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
