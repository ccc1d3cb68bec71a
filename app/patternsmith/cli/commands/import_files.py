from contextlib import nullcontext
from typing import Annotated

from typer import Argument

from patternsmith.cli.options import Parser, Paths, Scheduler, with_column_options
from patternsmith.cli.output import say
from patternsmith.errors import UserError
from patternsmith.intake.documents import GUESS, Columns


@with_column_options
def import_files(
    corpus: Annotated[str, Argument(metavar="CORPUS", help="A corpus, new or not.")],
    paths: Paths,
    parser: Parser = None,
    scheduler: Scheduler = None,
    columns: Columns = GUESS,
) -> None:
    """Parse files, folders and archives into a corpus."""
    from patternsmith.cli.progress import showing_progress
    from patternsmith.language.pool import parsing_pool
    from patternsmith.workflows.corpora.finding import find_corpus
    from patternsmith.workflows.imports.importing import import_now, import_report
    from patternsmith.workflows.wording import counted, import_outcome
    from patternsmith.workflows.workspace import Workspace

    cluster = parsing_pool(scheduler=scheduler) if scheduler else nullcontext()
    with Workspace() as workspace:
        try:
            with cluster as executor, showing_progress() as watch:
                row = import_now(workspace, corpus, paths, columns, parser, watch, executor)
        except KeyboardInterrupt:
            say("Cancelled. What was stored stays: run the same command to carry on.")
            raise
        for problem in import_report(workspace, row, 0, row.problem_count):
            say(problem)
        held = find_corpus(workspace, row.corpus_id)
    say(f'{import_outcome(row)}. "{held.name}" has {counted(held.document_count, "document")}.')
    if row.status != "done":
        raise UserError(row.error or "The import was cancelled.")
    if not row.documents_read:
        raise UserError("No documents were found.")
