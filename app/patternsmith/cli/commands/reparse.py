from contextlib import nullcontext
from typing import Annotated

from typer import Argument

from patternsmith.cli.options import Scheduler
from patternsmith.cli.output import say


def reparse(
    corpus: Annotated[
        str | None, Argument(metavar="[CORPUS]", help="Default: every corpus.")
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """After an upgrade, parse corpora again with the new rules. A worker does this by itself."""
    from patternsmith.cli.progress import showing_reparsing
    from patternsmith.language.pool import parsing_pool
    from patternsmith.workflows.corpora.finding import find_corpus, list_corpora
    from patternsmith.workflows.imports.reparsing import reparse_now
    from patternsmith.workflows.workspace import Workspace

    cluster = parsing_pool(scheduler=scheduler) if scheduler else nullcontext()
    with Workspace() as workspace, cluster as executor:
        rows = [find_corpus(workspace, corpus)] if corpus else list_corpora(workspace)
        for row in rows:
            with showing_reparsing() as watch:
                reparse_now(workspace, row.id, watch, executor)
            say(f'"{row.name}" is parsed with the current rules.')
    if not rows:
        say("There is no corpus yet.")
