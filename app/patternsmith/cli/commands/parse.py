from patternsmith.cli.options import IdColumn, Output, Parser, Paths, TextColumn, TitleColumn
from patternsmith.cli.output import open_output, say, write_json_lines


def parse(
    paths: Paths,
    output: Output = None,
    text_column: TextColumn = None,
    id_column: IdColumn = None,
    title_column: TitleColumn = None,
    parser: Parser = None,
) -> None:
    """Write the frames of files as JSON Lines. Needs no database."""
    from patternsmith.intake.documents import Columns
    from patternsmith.language.pipeline import DEFAULT_PARSER
    from patternsmith.workflows.imports.streaming import frame_record, parse_files

    columns = Columns(text_column, id_column, title_column)
    with open_output(output, paths) as stream:
        for document in parse_files(paths, columns, parser or DEFAULT_PARSER, say):
            write_json_lines(stream, (frame_record(document, f) for f in document.parse.frames))
