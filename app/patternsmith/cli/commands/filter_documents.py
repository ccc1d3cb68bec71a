from patternsmith.cli import options
from patternsmith.cli.output import open_output, say, write_json_lines
from patternsmith.intake.documents import GUESS, Columns


@options.with_column_options
def filter_documents(
    base: options.Base,
    paths: options.Paths,
    output: options.Output = None,
    parser: options.BaseParser = None,
    scheduler: options.Scheduler = None,
    columns: Columns = GUESS,
) -> None:
    """Score the documents in files for relevance with a pattern base. Needs no database."""
    import patternsmith

    extractor = patternsmith.load(base, parser=parser)
    with open_output(output, [base, *paths]) as stream:
        verdicts = (
            {"doc": r.document.id, "relevance": round(r.relevance, 4), "relevant": r.relevant}
            for r in extractor.read_files(paths, columns, say, scheduler)
        )
        write_json_lines(stream, verdicts)
