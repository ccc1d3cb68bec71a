"""A first look at an import, so that the user can check the columns before it starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from patternsmith.intake.documents import GUESS, Columns, Problem
from patternsmith.intake.files import File, walk
from patternsmith.intake.reading import Layout, read_file
from patternsmith.intake.records import TABLE_READERS
from patternsmith.patterns.documents import Document

_SHOWN = 5
_ITEMS_A_FILE = 50
_FILES = 200


@dataclass(frozen=True)
class Preview:
    """`column_names` and `columns` describe the first table, and are empty if there is none."""

    documents: list[Document]
    problems: list[Problem]
    column_names: list[str]
    columns: Columns

    @property
    def needs_text_column(self) -> bool:
        return bool(self.column_names) and self.columns.text is None


def preview(paths: Sequence[Path], columns: Columns = GUESS) -> Preview:
    """The first few documents and problems. A doubt about the columns is one of the problems."""
    documents: list[Document] = []
    problems: list[Problem] = []
    layouts: list[Layout] = []
    for file in islice(walk(paths), _FILES):
        if len(documents) >= _SHOWN and not (
            isinstance(file, File) and file.suffix in TABLE_READERS
        ):
            continue
        for item in islice(read_file(file, columns), _ITEMS_A_FILE):
            if isinstance(item, Document):
                documents.append(item)
            elif isinstance(item, Problem):
                problems.append(item)
            else:
                layouts.append(item)
        if layouts and len(documents) >= _SHOWN:
            break
    problems = [layout.doubt for layout in layouts if layout.doubt] + problems
    # A workbook's cover sheet should not stand for the sheet that holds the documents.
    shown = min(layouts, key=lambda layout: bool(layout.doubt), default=Layout([], GUESS, None))
    return Preview(documents[:_SHOWN], problems[:_SHOWN], shown.names, shown.columns)
