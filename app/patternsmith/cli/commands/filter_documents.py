from patternsmith.cli import options
from patternsmith.cli.output import open_output, say, write_json_lines


def filter_documents(
    base: options.Base,
    paths: options.Paths,
    output: options.Output = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    title_column: options.TitleColumn = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Score the documents in files for relevance with a pattern base. Needs no database."""
    import patternsmith
    from patternsmith.intake.documents import Columns

    extractor, columns = patternsmith.load(base), Columns(text_column, id_column, title_column)
    with open_output(output, [base, *paths]) as stream:
        verdicts = (
            {"doc": r.document.id, "relevance": round(r.relevance, 4), "relevant": r.relevant}
            for r in extractor.read_files(paths, columns, say, scheduler)
        )
        write_json_lines(stream, verdicts)
