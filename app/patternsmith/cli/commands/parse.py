from patternsmith.cli.options import Output, Parser, Paths, with_column_options
from patternsmith.cli.output import open_output, say, write_json_lines
from patternsmith.intake.documents import GUESS, Columns


@with_column_options
def parse(
    paths: Paths,
    output: Output = None,
    parser: Parser = None,
    columns: Columns = GUESS,
) -> None:
    """Write the frames of files as JSON Lines. Needs no database."""
    from patternsmith.language.pipeline import DEFAULT_PARSER
    from patternsmith.workflows.imports.streaming import frame_record, parse_files

    with open_output(output, paths) as stream:
        for document in parse_files(paths, columns, parser or DEFAULT_PARSER, say):
            write_json_lines(stream, (frame_record(document, f) for f in document.parse.frames))
